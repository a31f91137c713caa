"""The board's screens."""

from dataclasses import replace

from okeybot.features.board import screens
from okeybot.features.board.model import Board
from okeybot.features.daily import screens as daily
from okeybot.features.scores.model.records import Standing
from okeybot.features.tournaments.screens import home
from okeybot.tables import Options, Participant, Stage, TableInfo
from testkit.scenes import CHANNEL, NOW, SERVER
from testkit.screens.daily import sample_board
from testkit.screens.tournaments import FRIDAY
from testkit.tournaments import signed_up

NAMES = "Ada", "Bora", "Can"


def table(people, stage=Stage.LOBBY):
    seated = (Participant(n + 1, NAMES[n], n, host=not n) for n in range(people))
    return TableInfo(
        id=2**52 + people,
        server_id=SERVER,
        channel_id=CHANNEL,
        language="en",
        options=Options(),
        stage=stage,
        since=NOW,
        participants=tuple(seated),
    )


def samples(_):
    tables = [table(3), table(2), table(1), table(3, Stage.PLAYING)]
    sections = [
        daily.board_section(sample_board().page.items[:2], NOW, _),
        home.board_section(signed_up(5, name="Cuma gecesi", starts_at=FRIDAY), _),
    ]
    leaders = [Standing(n, n, name, 9 - n, 12, 30, 80, None) for n, name in enumerate(NAMES, 1)]
    up = Board(SERVER, True, CHANNEL, "en", NOW, NOW.date(), CHANNEL, 1)
    return {
        "empty": screens.board_screen([], [], [], _),
        "busy": screens.board_screen(tables, sections, leaders, _),
        "set-up, off": screens.set_up_screen(None, CHANNEL, _),
        "set-up, on": screens.set_up_screen(up, CHANNEL, _),
        "set-up, deleted": screens.set_up_screen(replace(up, message_id=None), CHANNEL, _),
        "hello": screens.hello_screen(_),
    }
