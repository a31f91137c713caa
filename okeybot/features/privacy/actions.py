"""What this feature's buttons and menus ask for."""

from okeybot.chat.codec import Action


class Forget(Action, word="forget"): ...
