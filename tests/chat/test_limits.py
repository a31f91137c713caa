"""Every screen of a table keeps to Discord's limits, in each language and with long names."""

from dataclasses import replace
from random import Random

import pytest
from simcord.components import walk_components

from okeybot.chat.codec import decode
from okeybot.chat.ui.options import OptionsPage
from okeybot.features.learning.actions import Practise
from okeybot.features.learning.screens.rules.screen import rules_screen
from okeybot.features.learning.screens.tutorial.screen import SCRIPTS, tutorial_screen
from okeybot.features.lobby.screens.lobby import lobby_screen, waiting_screen
from okeybot.features.lobby.screens.options import options_screen
from okeybot.features.play.actions import OnRack
from okeybot.features.play.screens.endings import last_screen, public_ending
from okeybot.features.play.screens.private import private_screen
from okeybot.features.play.screens.rack_context import Viewing
from okeybot.features.play.screens.table import table_screen
from okeybot.tables import lobby, play, seats
from okeybot.text import LANGUAGES, translator
from testkit.chat.limits import check_limits
from testkit.chat.tables import EMOJIS, PEOPLE, bulky_lobby, components_of
from testkit.chat.yuzbir import BESIDE_FULLEST, FULLEST, OPENS, RICH
from testkit.positions import midhand
from testkit.random_play import EVERY_HOUSE_RULE, any_move

EVERYTHING_101 = {"game": "101", "rising": True, "partners": True, **EVERY_HOUSE_RULE}
in_each_language = pytest.mark.parametrize("_", [*map(translator, LANGUAGES)], ids=LANGUAGES)


def checked(screen):
    components = components_of(screen)
    check_limits(components)
    return components


def taps_in(components):
    for part in walk_components(components):
        if "custom_id" in part and not part.get("disabled"):
            yield decode(part["custom_id"])
        yield from (decode(option["value"]) for option in part.get("options", ()))


def check_rack(table, person, _):
    """And all that a tap on it opens: a panel, a hint, the discards, a question."""

    def rack(tap=None):
        return checked(private_screen(table, person.id, Viewing(panel=tap, draft=tap), EMOJIS, _))

    taps = (tap for tap in taps_in(rack()) if isinstance(tap, OnRack))
    kinds = {(tap.word, getattr(tap, "at", getattr(tap, "which", ""))): tap for tap in taps}
    for tap in kinds.values():
        rack(tap)
    return {kind for _word, kind in kinds}


def check_public(table, _):
    scene = table.public_scene()
    if table.closed:
        return checked(last_screen(scene, _))
    return checked(public_ending(scene, _) if scene.view.ending else table_screen(scene, EMOJIS, _))


def moments(table, random):
    while not table.closed:
        yield table
        match = table.dealt
        if match.ending:
            table = play.deal(table)
        else:
            move = any_move(match.view(match.turn), random)
            table = play.move(table, table.info.in_seat(match.turn).id, move)
    yield table


@in_each_language
@pytest.mark.parametrize(
    "options",
    [
        {"scoring": "countdown-10", "coloured": True, "partners": True},
        {"scoring": "single", "seats": 2},
        {"hands": 3, **EVERYTHING_101},
        {"game": "101", "hands": 1, "seats": 3},
    ],
    ids=["classic", "classic-2", "101", "101-3"],
)
def test_every_screen_of_a_random_match(options, _):
    table, random = bulky_lobby(hints=True, **options), Random(_.language)
    checked(lobby_screen(table.info, _, clocks=True))
    for page in OptionsPage:
        checked(options_screen(table.info, page, True, _))
    checked(rules_screen(table.info.options.game, 0, table.info, _))
    for person in table.info.people():
        checked(waiting_screen(table.info, person.id, "", _))

    played = list(moments(lobby.start(table, PEOPLE[0].id), random))

    endings = [place for place, each in enumerate(played) if each.dealt.ending]
    # A hand is at its fullest just before it ends.
    places = {*endings, *(place - 1 for place in endings), *random.sample(range(len(played)), 4)}
    for moment in (played[place] for place in places):
        check_public(moment, _)
        check_rack(moment, moment.info.in_seat(moment.dealt.turn), _)
    assert played[-1].dealt.winners


@in_each_language
@pytest.mark.parametrize(
    ("rack", "laid", "panel"),
    [
        (BESIDE_FULLEST, FULLEST, "lay"),
        (RICH + " K2 B12", "K1 Y6=K2 K3, B11 Y6=B12 B13, R3 R4 R5", "lay"),
        (OPENS + " Y6", FULLEST, "open"),
        ("R8 R9 R10 R11 R12 R13 K11 K12 K13 B11 B12 B13 Y6 Y6 Y1 Y2 K1 K2 B4 B5 R1 R2", "", "open"),
    ],
    ids=["lay-offs", "swaps", "opening", "okeys"],
)
def test_the_fullest_racks_of_101(rack, laid, panel, _):
    table = lobby.start(bulky_lobby(hints=True, **EVERYTHING_101), PEOPLE[0].id)
    opened = {0: 104 * (panel == "lay") or None, 1: 5, 2: 104, 3: 5}
    match = midhand(rack, table=laid, opened=opened, rules=table.info.options.rules)
    table = replace(table, match=match, deadline=table.now)

    assert panel in check_rack(table, PEOPLE[0], _)
    check_public(table, _)


@in_each_language
@pytest.mark.parametrize("people", [1, 4])
@pytest.mark.parametrize("name", ["🎲" * 32, "🎲🎲🎲a🎲🎲🎲 " * 4], ids=["run", "words"])
def test_the_bulkiest_names_all_speaking_at_once(people, name, _):
    """An emoji takes twelve bytes. A game by the day names its people, and so do their votes."""
    table = bulky_lobby(people, hints=True, timer=43200, **EVERYTHING_101)
    table = lobby.start(table, PEOPLE[0].id)
    for asker in PEOPLE[people:]:
        table = seats.ask_for_seat(table, asker)
    for person in table.info.participants:
        votes = dict.fromkeys(("wants_end", "wants_last"), person.seat > 0)
        table = table.with_person(person, name=name, **votes)
    opened = {0: 104, 1: 5, 2: 104, 3: 5}
    match = midhand(BESIDE_FULLEST, table=FULLEST, opened=opened, rules=table.info.options.rules)
    table = replace(table, match=match, deadline=table.now)

    assert "lay" in check_rack(table, PEOPLE[0], _)
    check_public(table, _)


@in_each_language
def test_every_step_of_the_tutorials(_):
    for script in SCRIPTS.values():
        for step in range(len(script.steps)):
            screen = checked(tutorial_screen(script.tap(step), PEOPLE[0].name, EMOJIS, _))
            assert any(isinstance(tap, Practise) for tap in taps_in(screen))
