"""A sample of each screen of a table in play."""

from dataclasses import replace
from datetime import timedelta

from okeybot.chat.ui.emojis import TileEmojis
from okeybot.features.play.actions import Arrange, Look, PlayMove
from okeybot.features.play.screens.endings import all_racks_screen
from okeybot.features.play.screens.fair_deal import fair_deal_screen
from okeybot.features.play.screens.private import private_screen
from okeybot.features.play.screens.public import public_screen
from okeybot.features.play.screens.rack_context import Viewing
from okeybot.features.play.screens.reminder import reminder_screen
from okeybot.features.play.screens.table_picker import closing_screen, racks_screen
from okeybot.features.play.screens.yuzbir.actions import Panel
from okeybot.features.play.service.racks import WallProof
from okeybot.rules import Draw, Finish, Throw
from okeybot.tables import Person, rack_order, seats, votes
from okeybot.tables.clock import run_due
from okeybot.tables.person import RackPlace, Tip
from okeybot.tables.votes import Vote
from okeybot.tables.yuzbir import available_plays
from okeybot.tiles import Tile
from testkit.chat.yuzbir import OPENS, RICH
from testkit.dealer import JUNK, WINNING
from testkit.positions import midhand
from testkit.scenes import ADA, BORA, CAN, DENIZ, ECE, NOW, PACE, move, started, turn

FOUR = ADA, BORA, CAN, DENIZ
EMOJIS = TileEmojis()
MELDS = "R4 R5 R6, K1 Y6=K2 K3, B7 B8 B9 B10, Y11 R11 B11"


def voted(table, about, *people):
    for person in people:
        table = run_due(votes.vote(table, person.id, about, yes=True), PACE)
    return table


def yuzbir(rack, **position):
    table = started(*FOUR, game="101", hints=True)
    return replace(table, match=midhand(rack, rules=table.info.options.rules, **position))


def samples(_):
    def timed(table):
        deadline = None if table.closed else NOW + timedelta(seconds=45)
        return replace(table, deadline=deadline).with_info(language=_.language)

    def rack(table, who=ADA, **viewing):
        return private_screen(timed(table), who.id, Viewing(**viewing), EMOJIS, _)

    def public(table):
        return public_screen(timed(table), EMOJIS)

    def asks(table, tile):
        return rack(table, panel=PlayMove(table.id, table.log_length, Throw(tile)))

    def panel(table, *which):
        return rack(table, draft=Panel(table.id, table.log_length, *which))

    table = started(*FOUR, racks=[JUNK + " K2"], hints=True)
    for _seat in range(4):
        table = turn(table)
    drawn = move(table, Draw()).with_layout(0, drawn=True)
    own = rack_order.keep(replace(table, settings={ADA.id: Person(ADA.id, keep_order=True)}))
    winning = started(*FOUR, racks=[WINNING], scoring="countdown-20")
    ended = move(winning, Finish())
    over = move(started(*FOUR, racks=[WINNING], scoring="single"), Finish())
    asked_for = seats.ask_for_seat(started(ADA, BORA, CAN), ECE)
    unaided = started(*FOUR, racks=[WINNING], scoring="countdown-20", assist=False)
    in_dms = started(ADA, racks=[JUNK + " K2"]).with_info(server_id=None, solo=True)
    slow = turn(started(*FOUR, timer=86400)).with_info(id=8)
    opens = yuzbir(OPENS + " Y3", table=MELDS, opened={1: 104, 2: 111})
    lays = yuzbir(RICH, table=MELDS, opened={0: 104, 1: 111})
    pairs = yuzbir("R1 R1 K4 K4 B9 B9 Y12 Y12 R7 R7 K13 B2 Y9")
    last = yuzbir("R7 B1 B2 B3 K9", table=MELDS, opened={0: 104, 1: 111})
    gone_out = move(last, *available_plays(last.dealt.view(0)).finish)
    return {
        "rack: draw or take": rack(table),
        "rack: hint": rack(drawn, panel=Look(table.id, "hint")),
        "rack: discards": rack(table, panel=Look(table.id, "discards")),
        "rack: tip of Quick draw": rack(drawn, tip=Tip.QUICK_DRAW),
        "rack: tip of Throw next": rack(table, BORA, tip=Tip.THROW_NEXT),
        "rack: finish": rack(winning),
        "rack: question": asks(winning, Tile.R1),
        "rack: without help": rack(unaided),
        "rack: first turn in DMs": rack(in_dms, place=RackPlace.DMS),
        "rack: by the day": rack(slow, BORA, place=RackPlace.DMS),
        "rack: vote": rack(voted(table, Vote.BREAK, ADA, CAN), BORA),
        "rack: tea break": rack(voted(table, Vote.BREAK, *FOUR)),
        "rack: My tiles": rack(table, panel=Look(table.id, "tiles"), place=RackPlace.DMS),
        "rack: The table": rack(asked_for, panel=Look(table.id, "votes")),
        "rack: first sorted": rack(rack_order.sort(own, ADA.id)),
        "rack: arranging": rack(own, panel=Arrange(table.id, own.rack_layout(0).tiles[2], 2)),
        "scrolls: 101 rack": rack(opens),
        "scrolls: 101 hint": rack(opens, panel=Look(opens.id, "hint")),
        "scrolls: 101 question": asks(opens, Tile.R7),
        "scrolls: 101 Open": panel(opens, "open"),
        "scrolls: 101 Open with pairs": panel(pairs, "open"),
        "scrolls: 101 Open cleared": panel(opens, "open", "melds"),
        "scrolls: 101 Lay list": panel(lays, "lay"),
        "table": public(voted(table, Vote.LAST_HAND, ADA)),
        "table: request for a seat": public(asked_for),
        "table: 101": public(opens),
        "ending": rack(ended),
        "ending: vote": rack(voted(ended, Vote.LAST_HAND, BORA)),
        "ending: The table": rack(ended, panel=Look(table.id, "votes")),
        "ending: public": public(ended),
        "ending: 101": rack(gone_out),
        "ending: podium": rack(over),
        "ending: stopped": public(voted(table, Vote.STOP, *FOUR)),
        "all racks": all_racks_screen(over.public_scene(), _),
        "fair: deal": fair_deal_screen(table.id, 2, WallProof(table.fingerprint, True), _),
        "reminder": reminder_screen(timed(table).public_scene(), ADA.id, NOW, _),
        "own tables": racks_screen([timed(table), timed(slow)], ADA.id, _),
        "closing list": closing_screen([table.info, slow.info], _),
    }
