"""What the buttons and menus of the settings ask for."""

from okeybot.chat.codec import Action
from okeybot.chat.ui.options import OptionsPage


class SetMine(Action, word="my"):
    name: str
    value: str


class ShowServer(Action, word="server"): ...


class ServerLanguage(Action, word="server-language"):
    language: str


class ServerOptions(Action, word="server-options"):
    page: OptionsPage = OptionsPage.MAIN


class ServerOption(Action, word="server-option"):
    name: str
    value: str


class ServerReset(Action, word="server-reset"): ...


class ShowGathering(Action, word="server-gathering"): ...


class SetChannel(Action, word="server-channel"): ...


class SetThreads(Action, word="server-threads"):
    wanted: bool


class SetRole(Action, word="server-role"): ...


class ChooseZone(Action, word="choose-zone"):
    """Ask a manager for the server's time zone, and `then` go on."""

    then: Action | None


class TypeZone(Action, word="ask-zone"):
    then: Action | None


class SetZone(Action, word="zone"):
    zone: str  # empty if it comes in a form
    then: Action | None


class ShowPresets(Action, word="presets"): ...


class NamePreset(Action, word="name-preset"):
    table: int = 0  # whose options it gets; by default, the server's


class SavePreset(NamePreset, word="save-preset"): ...


class OnPreset(Action):
    key: int


class ReplacePreset(OnPreset, word="replace-preset"):
    table: int = 0


class EditPreset(OnPreset, word="preset"):
    page: OptionsPage = OptionsPage.MAIN


class PresetOption(OnPreset, word="preset-option"):
    name: str
    value: str


class MakeDefault(OnPreset, word="default-preset"):
    wanted: bool = True


class DeletePreset(OnPreset, word="delete-preset"): ...
