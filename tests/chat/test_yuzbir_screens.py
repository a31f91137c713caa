"""101's screens as functions of a view, at more moments than tapping has time for."""

from dataclasses import astuple
from datetime import UTC, datetime
from itertools import islice
from random import Random

import discord
import pytest
from simcord.components import walk_components

from okeybot.chat.actions import Look, Panel
from okeybot.chat.codec import decode
from okeybot.chat.emojis import EMOJI_NAMES, TileEmojis
from okeybot.chat.screens.context import RackContext, Viewing
from okeybot.chat.screens.rack import rack_screen
from okeybot.chat.screens.table import table_screen
from okeybot.chat.screens.yuzbir.opening import pack, unpack
from okeybot.rules import SEATS, Open, Yuzbir
from okeybot.rules.yuzbir import offers
from okeybot.solver.yuzbir import every_meld, every_pair
from okeybot.tables.info import Participant, Stage, TableInfo
from okeybot.tables.options import Options
from okeybot.tables.table import Scene
from okeybot.tables.yuzbir import available_plays
from okeybot.text import translator
from okeybot.tiles import Tile, parse_tiles
from tests.chat.world import GALLERY, MENU, TEXT
from tests.rules.positions import midhand, reshuffled
from tests.rules.random_play import random_match

INFO = TableInfo(
    2**63 - 1,
    1,
    1,
    "en",
    Options.of(game="101", hints=True),
    Stage.PLAYING,
    datetime.now(UTC),
    tuple(Participant(seat, "_" * 32, seat) for seat in SEATS),
)
EMOJIS = TileEmojis()
EMOJIS._emojis = {k: discord.PartialEmoji(name=name, id=2**63) for k, name in EMOJI_NAMES.items()}

# Two okeys and a run make more melds than a menu holds.
RICH = "R6 R7 R8 R9 R10 K7 K8 B7 B8 Y1 Y6 Y6"
# As many melds as three racks can lay.
FULLEST = ", ".join([f"{c}{n} {c}{n + 1} {c}{n + 2}" for c in "RKB" for n in (2, 6, 10)] * 2)
FULLEST += ", Y10 Y11 Y12, Y10 Y11 Y12"
BESIDE_FULLEST = "R1 R5 R9 R13 K1 K5 K9 K13 B1 B5 B9 B13 Y1 Y2 Y3 Y4 Y7 Y8 Y9 Y13 Y6 Y6"


def screen_of(view, *panel):
    scene = Scene(INFO, view, 9999)
    opened = Look(INFO.id, "hint") if panel == ("hint",) else panel and Panel(INFO.id, 9999, *panel)
    return rack_screen(RackContext(scene, EMOJIS, translator(), Viewing(panel=opened)))


def content(screen):
    message = screen.to_send()
    return message["view"].to_components(), [file.fp.read() for file in message["files"]]


def parts_of(view, *panel):
    return list(walk_components(content(screen_of(view, *panel))[0]))


def check_limits(parts):
    menus = [part["options"] for part in parts if part["type"] == MENU]
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(parts) <= 40
    assert sum(len(part["content"]) for part in parts if part["type"] == TEXT) <= 4000
    assert all(1 <= len(menu) <= 25 for menu in menus)
    for words in (ids, *([option["value"] for option in menu] for menu in menus)):
        assert len(set(words)) == len(words)
        assert max(map(len, words)) <= 100
    assert all(len({option["label"] for option in menu}) == len(menu) for menu in menus)


def every_page(view, name, *panel):
    """The values in a menu, gathered by following its pages until they come round."""
    values, seen = set(), set()
    while panel not in seen:
        seen.add(panel)
        parts = parts_of(view, *panel)
        check_limits(parts)
        menus = (part for part in parts if part.get("custom_id") == f"menu:{name}")
        for option in (option for menu in menus for option in menu["options"]):
            if option["label"].startswith("More choices"):
                panel = astuple(decode(option["value"]))[2:]
            else:
                values.add(option["value"].split(":", 3)[3])
    return values


def moments(rules, seed):
    return (match for _entry, match in random_match(rules, seed) if not match.ending)


@pytest.mark.parametrize(("rack", "table"), [(RICH, "K1 K2 K3"), (BESIDE_FULLEST, FULLEST)])
def test_no_choice_is_dropped_from_the_lay_panel(rack, table):
    view = midhand(rack, table=table, opened={0: 104, 1: 5}).view(0)

    melds, lay_offs = (every_page(view, name, "lay") for name in ("melds", "lay-offs"))

    assert melds == set(map(str, offers.new_melds(view)))
    assert lay_offs == set(map(str, offers.lay_offs(view)))
    assert len(melds) > 25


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


def test_every_panel_of_a_random_match_keeps_to_discords_limits():
    panels = set()
    for match in moments(Yuzbir(hands=3, rising=True), seed=0):
        view = match.view(match.turn)
        plays = available_plays(view)
        if panel := "open" if plays.openings else "lay" if plays.can_lay else None:
            check_limits(parts_of(view, panel))
            panels.add(panel)
        if view.owed:  # no tile can be thrown, so there must be something else to tap
            assert panel
    assert panels == {"open", "lay"}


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
    assert available_plays(match.view(0)).finish_pays == pays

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
