"""What this feature's buttons and menus ask for."""

from okeybot.chat.codec import Action


class SetMine(Action, word="my"):
    name: str
    value: str


class ServerLanguage(Action, word="server-language"):
    language: str


class ServerOption(Action, word="server-option"):
    name: str
    value: str


class ServerReset(Action, word="server-reset"): ...
