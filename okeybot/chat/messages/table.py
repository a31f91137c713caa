"""All of one table's messages."""

from collections.abc import Hashable
from dataclasses import replace

from okeybot.chat.messages.channel import TableChannel
from okeybot.chat.messages.live import Shared
from okeybot.chat.messages.public import PublicMessage
from okeybot.chat.messages.rack import RackMessage
from okeybot.tables import Stage, Table


def _moment(table: Table) -> Hashable:
    """Screens follow by themselves when this changes: once a turn, not once a move."""
    people = tuple(replace(each, timeouts=each.away) for each in table.info.participants)
    return replace(table.info, participants=people), table.turn, table.deadline


class TableMessages:
    def __init__(self, shared: Shared, table: Table) -> None:
        self.table = table
        self.channel = TableChannel(shared, table.info.channel_id, self._channel_changed)
        self.public = PublicMessage(shared, table, self.channel, after=None)
        self.racks: dict[int, RackMessage] = {}
        self._shared = shared
        self._shown: Hashable = None

    def rack(self, who: int) -> RackMessage:
        if who not in self.racks:
            self.racks[who] = RackMessage(
                self._shared, self.table, who, self.channel, lambda: self.public.settled(0.5)
            )
        return self.racks[who]

    def show(self, table: Table) -> None:
        before = self.table
        for person in table.info.people():
            self.rack(person.id)
        self.table = table
        if before.match and table.hand_number != before.hand_number:
            if before.info.stage is Stage.PAUSED:  # the result that stays behind says so no more
                self.public.table = before.with_stage(Stage.PLAYING)
                self.public.refresh()
            self.public.newest = False
            self.public = PublicMessage(self._shared, table, self.channel, after=self.public)
        self.public.table = table
        for rack in self.racks.values():
            rack.move_on(table)
        if (moment := _moment(table)) != self._shown:
            self._shown = moment
            self.public.follow()
            for rack in self.racks.values():
                rack.follow(before)

    def _channel_changed(self) -> None:
        if self.channel.can_post:
            self.public.refresh()
        elif not self.table.closed:
            for rack in self.racks.values():
                rack.refresh()
