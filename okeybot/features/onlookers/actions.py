"""What this feature's own buttons ask for. Those on a table are among play's."""

from okeybot.chat.actions import BesideTable


class LeaveQueue(BesideTable, word="unqueue"): ...
