"""A lobby's screens, its calls, and the list of tables."""

from dataclasses import replace

from okeybot.chat.ui.options import OptionsPage
from okeybot.features.lobby.screens import calls
from okeybot.features.lobby.screens.gathering import TABLES_A_PAGE, Listed, tables_screen
from okeybot.features.lobby.screens.lobby import lobby_screen, waiting_screen
from okeybot.features.lobby.screens.options import change_game_screen, draft_screen, options_screen
from okeybot.features.lobby.service.gathering import Call
from okeybot.paging import page_of
from okeybot.tables import Options, Person, lobby
from testkit.scenes import ADA, BORA, CAN, DENIZ, ECE, new_lobby, started

URL = "https://discord.com/channels/900/800"


def samples(_):
    alone, full = new_lobby(ADA).info, new_lobby(ADA, BORA, CAN, DENIZ).info
    invited = lobby.invite(new_lobby(ADA, BORA), [CAN]).info
    rematch = lobby.as_rematch(new_lobby(ADA), new_lobby(ADA, BORA, CAN, DENIZ)).info
    unusual = new_lobby(ADA, BORA, game="101", partners=True, rising=True, timer=86400).info
    presets = {f"Cuma gecesi {number}": unusual.options for number in range(10)}
    tables = [invited, new_lobby(CAN).info, unusual, started(ADA, BORA, DENIZ, ECE).info] * 2

    def listing(infos, called):
        page = page_of([Listed(info, URL) for info in infos], 0, TABLES_A_PAGE)
        return tables_screen(page, Person(CAN.id), called, _)

    lobbies = {"alone": alone, "full": full, "rematch": rematch, "by the day": unusual}
    lobbies["private"] = replace(invited, private=True)
    return {
        **{f"lobby {name}": lobby_screen(info, _, clocks=True) for name, info in lobbies.items()},
        "lobby with a list of presets": lobby_screen(alone, _, presets, clocks=True),
        "waiting host": waiting_screen(full, ADA.id, "", _),
        "waiting guest": waiting_screen(full, BORA.id, "", _),
        **{
            f"options {info.options.game} {page}": options_screen(info, page, True, _)
            for info in (full, unusual)
            for page in OptionsPage
        },
        "change game": change_game_screen(7, Options(), _),
        **{f"draft {page}": draft_screen(7, Options(game="101"), page, _) for page in OptionsPage},
        "invitation": calls.invitation_notice(invited, ADA.id, [CAN.id], _),
        "rematch call": calls.invitation_notice(rematch, ADA.id, [BORA.id, CAN.id], _),
        "call": calls.call_notice(Call(alone, ADA.id, 5, [BORA.id, CAN.id]), URL, _),
        "warning": calls.warning_notice(unusual, 3600, _),
        "thread": calls.thread_notice(alone, _, join=True),
        "tables": listing(tables, called=True),
        "no tables": listing([], called=False),
    }
