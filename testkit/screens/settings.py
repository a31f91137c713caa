"""A sample of each screen of the settings."""

from dataclasses import replace

from okeybot.chat.ui.options import OptionsPage
from okeybot.core.server import Server
from okeybot.features.settings.actions import ShowServer
from okeybot.features.settings.screens.personal import settings_screen
from okeybot.features.settings.screens.presets import preset_screen, presets_screen
from okeybot.features.settings.screens.server import (
    gathering_screen,
    server_options_screen,
    server_screen,
)
from okeybot.features.settings.screens.zone import zone_screen
from okeybot.tables import Options, Person
from testkit.store.samples import CHANNEL, NOW, SERVER

FRIDAY = Options.of(game="101", hands=3, partners=True, side_penalty=True, timer=30)


def samples(_):
    new = Server(SERVER)
    usual = replace(new, games_channel=CHANNEL, zone="Asia/Tokyo", zone_set=True, language="tr")
    for number in range(10):
        usual = usual.with_preset(f"Cuma akşamı {number}", FRIDAY)
    own, preset = usual.choosing(**FRIDAY.values), usual.defaulting_to("Cuma akşamı 1")
    return {
        "personal": settings_screen(Person(1), _),
        "personal, changed": settings_screen(Person(1, "tr", dm_rack=True, face=False), _),
        "new server, with a list of zones": server_screen(new, NOW, _),
        "server, with a list of zones": server_screen(preset, NOW, _),
        "list of zones": zone_screen(new, NOW, ShowServer(), _),
        "gathering": gathering_screen(usual, [], _),
        "no presets": presets_screen(new, _),
        "list of presets": presets_screen(preset, _),
        "classic options, with a list of lengths": server_options_screen(new, OptionsPage.MAIN, _),
        **{f"101 options, {page}": server_options_screen(own, page, _) for page in OptionsPage},
        **{
            f"preset, {page}": preset_screen(preset, "Cuma akşamı 1", page, _)
            for page in OptionsPage
        },
    }
