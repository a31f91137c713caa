"""The board's screens."""

from dataclasses import replace

from okeybot.chat.ui.parts import button
from okeybot.features.board import screens
from okeybot.features.board.model import Board
from okeybot.features.board.section import Section
from okeybot.features.lobby.actions import ShowTables
from okeybot.features.scores.model.records import Standing
from okeybot.tables import Options, Participant, Stage, TableInfo
from testkit.scenes import CHANNEL, NOW, SERVER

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
        Section(text, button(_("Play"), ShowTables()))
        for text in ("📅 **Günün eli**\n🥇 Ada 🥈 Bora 🥉 Can", "🏆 **Cuma akşamı**\n21:00")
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
