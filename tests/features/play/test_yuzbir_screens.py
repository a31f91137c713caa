"""101's screens as functions of a view, at more moments than tapping has time for."""

import re
from dataclasses import asdict, astuple, replace
from datetime import UTC, datetime
from itertools import islice
from random import Random

import pytest
from simcord.components import walk_components

from okeybot.chat.codec import decode
from okeybot.features.play.actions import Look, PlayMove
from okeybot.features.play.screens.endings import public_ending
from okeybot.features.play.screens.games import rack_context
from okeybot.features.play.screens.rack import rack_screen
from okeybot.features.play.screens.rack_context import Viewing
from okeybot.features.play.screens.table import table_screen
from okeybot.features.play.screens.yuzbir.actions import Panel
from okeybot.features.play.screens.yuzbir.moves import check_panel, pack, unpack
from okeybot.rules import Open, Refusal, Take, Throw, Yuzbir
from okeybot.rules.yuzbir import offers
from okeybot.solver.yuzbir import every_meld, every_pair
from okeybot.tables.info import Participant, Stage, TableInfo
from okeybot.tables.options import Options
from okeybot.tables.table import Scene
from okeybot.tables.yuzbir import available_plays
from okeybot.text import translator
from okeybot.tiles import Tile, parse_tiles
from testkit.chat.limits import check_limits
from testkit.chat.tables import EMOJIS, LONGEST_ID
from testkit.chat.world import GALLERY, MENU
from testkit.chat.yuzbir import BESIDE_FULLEST, FULLEST, RICH
from testkit.positions import midhand, play, reshuffled
from testkit.random_play import EVERY_HOUSE_RULE, random_match

INFO = TableInfo(
    LONGEST_ID,
    1,
    1,
    "en",
    Options.of(game="101", hints=True),
    Stage.PLAYING,
    datetime.now(UTC),
    tuple(Participant(seat, "_" * 32, seat) for seat in range(4)),
)


def screen_of(view, *panel, **options):
    options = INFO.options.changed(**asdict(view.rules), **options)
    people = INFO.participants[: view.rules.seats]
    scene = Scene(replace(INFO, options=options, participants=people), view, 9999)
    opened = Look(INFO.id, "hint") if panel == ("hint",) else panel and Panel(INFO.id, 9999, *panel)
    return rack_screen(
        rack_context(scene, EMOJIS, translator(), Viewing(panel=opened, draft=opened))
    )


def content(screen):
    message = screen.to_send()
    return message["view"].to_components(), [file.fp.read() for file in message["files"]]


def parts_of(view, *panel, **options):
    components = content(screen_of(view, *panel, **options))[0]
    check_limits(components)
    parts = list(walk_components(components))
    for menu in (part["options"] for part in parts if part["type"] == MENU):
        assert len({option["label"] for option in menu}) == len(menu)
    return parts


def every_page(view, name, *panel):
    """The values in a menu, gathered by following Next to the last page."""
    values = set()
    while panel:
        parts = parts_of(view, *panel)
        menus = (part for part in parts if part.get("custom_id") == f"menu:{name}")
        values |= {each["value"].split(":", 3)[3] for menu in menus for each in menu["options"]}
        onward = [part for part in parts if part.get("label") == "Next" and not part["disabled"]]
        panel = onward and astuple(decode(onward[0]["custom_id"]))[2:]
    return values


def moments(rules, seed):
    return (match for _entry, match in random_match(rules, seed) if not match.ending)


@pytest.mark.parametrize(("rack", "table"), [(RICH, "K1 K2 K3"), ("R5 R5 K5 B5 Y1 Y6", FULLEST)])
def test_no_choice_is_dropped_from_the_lay_panel(rack, table):
    view = midhand(rack, table=table, opened={0: 104, 1: 5}).view(0)

    melds, lay_offs = (every_page(view, name, "lay") for name in ("melds", "lay-offs"))

    assert melds == set(map(str, offers.new_melds(view)))
    assert lay_offs == set(map(str, offers.lay_offs(view)))
    assert max(len(melds), len(lay_offs)) > 25


def test_no_choice_is_dropped_from_the_open_panel():
    view = midhand("R8 R9 R10 R11 R12 R13 K11 K12 K13 B11 B12 B13 Y6 Y1").view(0)

    values = every_page(view, "add", "open", "melds")

    added = {unpack(value.split(":")[2], view.okey) for value in values}
    assert added == {(meld,) for meld in offers.opening_choices(view, (), pairs=False)}
    assert len(added) > 25


def test_every_meld_and_pair_survives_the_ride_in_a_button():
    rack = parse_tiles("R1 R2 R3 K3 B3 Y5 F F Y7 Y13 Y12 Y6 Y6")
    melds = (*every_meld(rack, Tile.Y6), *every_pair(rack, Tile.Y6))
    assert unpack(pack(melds, Tile.Y6), Tile.Y6) == melds


def test_alt_text_names_every_meld_of_the_fullest_table():
    view = midhand(BESIDE_FULLEST, table=FULLEST, opened={1: 104, 2: 104, 3: 104}).view(0)
    (gallery,) = (part for part in parts_of(view) if part["type"] == GALLERY)
    assert "20: yellow 10–12." in gallery["items"][0]["description"]


def status_and_buttons(view, *panel, **options):
    parts = parts_of(view, *panel, **options)
    lit = [part["label"] for part in parts if "label" in part and not part["disabled"]]
    return parts[0]["content"], lit


@pytest.mark.parametrize(
    ("rules", "seed"),  # hands in which the hint comes to name each button
    [(Yuzbir(hands=1, rising=True), 3), (Yuzbir(hands=1, seats=2, **EVERY_HOUSE_RULE), 4)],
)
def test_hint_status_and_buttons_agree_throughout_a_random_hand(rules, seed):
    named = set()
    for match in moments(rules, seed):
        view = match.view(match.turn)
        plays = available_plays(view)
        if not (plays.openings or plays.can_lay or Take() in view.moves):
            continue
        status, lit = status_and_buttons(view, "hint")
        lit = {label.split()[0] for label in lit}
        advice = status.split("💡 ")[1]
        button = "Finish" if "Finish" in advice else advice.split()[0].strip(":")
        named.add(button)

        assert {"Swap": "Lay"}.get(button, button) in {*lit, "Throw"}
        assert ("You can finish!" in status) == ("Finish" in lit) == (button == "Finish")
        assert not view.owed or lit & {"Open", "Lay"}  # as no tile can be thrown
        if plays.openings:
            _status, lit = status_and_buttons(view, "open")
            worth, unit = next(each for each in lit if each.startswith("Open with")).split()[2:]
            assert int(worth) == getattr(offers.progress(view), unit)
            assert button != "Open" or re.search(rf"\b{worth} {unit}|pairs", advice)
    assert named >= {"Take", "Open", "Lay"}


@pytest.mark.parametrize(
    ("position", "moves", "why"),
    [
        ({"left": "K1"}, "draw", "You may take the left tile only to open with it"),
        ({"left": "B4"}, "take", "**Put back** is final for this turn"),
    ],
)
def test_the_status_says_why_take_is_grey(position, moves, why):
    match = midhand("R11 R12 R13 K10 K11 K12 R9 B9 Y9 B2 B3 Y1", **position)
    status, lit = status_and_buttons(play(match, moves).view(0))

    assert why in status
    assert not any(label.startswith("Take") for label in lit)


@pytest.mark.parametrize(
    ("rule", "opened", "moves", "why"),
    [
        ("lay_off_limit", {0: 104}, "layoff B8 0; layoff B9 0", "has had its two tiles"),
        ("wait_to_lay_off", {}, "open R11 R12 R13, K11 K12 K13, Y11 Y12 Y13", "just opened"),
    ],
)
def test_the_status_says_why_a_house_rule_withholds_a_lay_off(rule, opened, moves, why):
    rack = "B8 B9 B10 K2 R1" + " R11 R12 R13 K11 K12 K13 Y11 Y12 Y13" * (not opened)
    rack = rack if opened else rack.replace("B9 B10", "")

    def shown(**rules):
        match = midhand(rack, table="B5 B6 B7", opened={1: 104, **opened}, rules=Yuzbir(**rules))
        return status_and_buttons(play(match, moves).view(0))

    (status, lit), (usual_status, usually_lit) = shown(**{rule: True}), shown()
    assert why in status and "Lay" not in lit
    assert why not in usual_status and "Lay" in usually_lit


def test_the_status_says_that_a_held_okey_counts_101():
    status, _lit = status_and_buttons(midhand("K9 B9 Y6", opened={0: 104}).view(0))
    assert "Your rack counts **119**, with 101 for a held okey" in status


def test_a_question_marks_only_the_twin_that_was_tapped():
    view = midhand("R7 R7 K9 B1", table="R4 R5 R6", opened={1: 104}).view(0)
    tiles = rack_context(Scene(INFO, view), EMOJIS, translator()).tiles
    for place in (at for at, tile in enumerate(tiles) if tile is Tile.R7):
        viewing = Viewing(panel=PlayMove(INFO.id, 0, Throw(Tile.R7), place))
        assert rack_context(Scene(INFO, view), EMOJIS, translator(), viewing).asked_place == place


def test_a_grey_take_names_the_tile_that_was_taken_and_off_turn_none():
    match = midhand("R7 K9 K12 B1", left="R3", table="R4 R5 R6", opened={0: 104})
    match = play(match, "take; layoff R3 0")
    assert "Take 3" in [part.get("label") for part in parts_of(match.view(0))]
    assert "Take" in [part.get("label") for part in parts_of(play(match, "throw K9").view(0))]


def test_when_the_pile_runs_out_the_lowest_score_wins_the_hand():
    match = play(midhand("K9 B1", pile="", opened={1: 104}, others=["Y1"]), "throw K9")
    people = (Participant(1, "Ada", 0), Participant(2, "Bora", 1))
    screen = public_ending(
        Scene(replace(INFO, participants=people), match.public_view()), translator()
    )
    assert screen.parts[0] == "### The pile ran out: Bora wins the hand"


@pytest.mark.parametrize(
    ("opened", "claim", "why"), [({}, "Open", "not open yet"), ({0: 104}, "Lay", "nothing to lay")]
)
def test_without_help_a_wrong_claim_is_offered_and_refused(opened, claim, why):
    view = midhand("K9 B1 R13", opened=opened).view(0)
    assert {claim, "Finish"} <= set(status_and_buttons(view, assist=False)[1])
    with pytest.raises(Refusal, match=why):
        check_panel(Panel(INFO.id, 0, claim.lower()), view)


def test_a_swap_penalty_is_told_for_one_round():
    rules, position = Yuzbir(seats=2, swap_penalty=True), {"opened": {0: 104, 1: 104}}
    match = play(midhand("R6 K9 K12", table="R5 Y6=R6 R7", rules=rules, **position), "swap R6 0")
    match = play(match, "throw K9; draw")
    assert "**+101**" in status_and_buttons(match.view(1))[0]

    assert "+101" not in status_and_buttons(play(match, "throw K1; draw").view(1))[0]


@pytest.mark.parametrize(
    ("rack", "opened", "pays"),
    [
        ("K5", {0: 104}, -101),
        ("B1 B1 K5", {0: 5, 1: 104}, -202),
        ("R11 R12 R13 K11 K12 K13 B11 B12 B13 K5", {1: 104}, -101),
        ("R1 R1 K4 K4 B9 B9 Y12 Y12 R7 R7 Y6", {}, -808),
    ],
)
def test_finish_pays_what_its_button_says(rack, opened, pays):
    match = midhand(rack, opened=opened)
    assert f"Finish −{-pays}" in [part.get("label") for part in parts_of(match.view(0))]

    for move in available_plays(match.view(0)).finish:
        match = match.play(0, move)

    assert match.scores[0] == pays


def test_reshuffling_what_a_seat_cannot_see_leaves_its_message_the_same():
    random, played = Random(0), list(moments(Yuzbir(hands=1), seed=1))
    assert any(isinstance(event.move, Open) for event in played[-1].hand.events)
    for match in islice(played, 0, None, 4):
        on_turn, waiting = match.turn, (match.turn + 1) % 4
        panel = random.choice(["open", "lay", "hint"])
        for seat in (on_turn, waiting):
            seen = content(screen_of(match.view(seat), panel))
            assert content(screen_of(reshuffled(match, seat, random).view(seat), panel)) == seen
        assert content(screen_of(reshuffled(match, on_turn, random).view(waiting), panel)) != seen
        public = [
            content(table_screen(Scene(INFO, each.public_view()), EMOJIS, translator()))
            for each in (match, reshuffled(match, None, random))
        ]
        assert public[0] == public[1]
