"""A sample of each screen of the queue, of watching, and of coming back to a seat."""

from okeybot.chat.ui.emojis import TileEmojis
from okeybot.features.lobby.screens.lobby import lobby_screen, waiting_screen
from okeybot.features.onlookers.screens import offer_notice, queue_screen, whom_to_watch_screen
from okeybot.features.play.actions import Look
from okeybot.features.play.screens.private import private_screen
from okeybot.features.play.screens.public import public_screen
from okeybot.features.play.screens.rack_context import Viewing
from okeybot.rules import Finish
from okeybot.tables import Member, lobby, seats
from okeybot.tables.clock import run_due
from testkit.company import asked, queued, watched
from testkit.dealer import WINNING
from testkit.scenes import ADA, BORA, CAN, DENIZ, ECE, PACE, move, new_lobby, started

FOUR, FATMA = (ADA, BORA, CAN, DENIZ), Member(6, "Fatma")


def samples(_):
    def rack(table, who, **viewing):
        return private_screen(table, who.id, Viewing(**viewing), TileEmojis(), _)

    def public(table):
        return public_screen(table.with_info(language=_.language), TileEmojis())

    table = started(*FOUR, racks=[WINNING], scoring="countdown-20", hints=True)
    yuzbir = started(*FOUR, game="101")
    unaided = started(*FOUR, assist=False, scoring="countdown-20")
    busy = queued(watched(table, ECE, BORA), ECE, FATMA)
    left = run_due(seats.leave(busy, DENIZ.id), PACE)
    rematch = lobby.as_rematch(new_lobby(BORA), move(busy, Finish())).info
    return {
        "table: full": public(busy),
        "table: a seat is kept": public(left),
        "rack: asked": rack(asked(table, ECE, ADA), ADA),
        "rack: asked at the first throw": rack(asked(unaided, ECE, ADA), ADA),
        "scrolls: 101 asked on turn": rack(asked(yuzbir, ECE, ADA), ADA),
        "scrolls: 101 asked off turn": rack(asked(yuzbir, ECE, BORA), BORA),
        "rack: The table": rack(busy, BORA, panel=Look(table.id, "votes")),
        "leaver": rack(left, DENIZ),
        "watcher: whom": whom_to_watch_screen(table.info, table.info.people(), _),
        "watcher: asked": rack(asked(table, ECE, ADA), ECE),
        "watcher": rack(busy, ECE),
        "watcher: ending": rack(move(busy, Finish()), ECE),
        "queue": queue_screen(busy.info, FATMA.id, _),
        "offer": offer_notice(left.info, [ECE.id], _),
        "rematch": lobby_screen(rematch, _, clocks=True),
        "rematch: host": waiting_screen(rematch, BORA.id, "", _),
    }
