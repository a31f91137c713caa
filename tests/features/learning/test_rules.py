"""The pages of How to play."""

import pytest

from okeybot.features.learning.screens.rules.pages import OKEY
from okeybot.features.learning.screens.rules.screen import RULEBOOKS, rules_screen
from okeybot.text import translator
from okeybot.tiles import is_meld
from testkit.scenes import ADA, new_lobby


async def test_every_page_is_private_and_illustrated_and_turns_in_place(world, ada):
    game, name = "101", "101 Okey"
    await ada.command("rules", game=game)
    assert not ada.last.button("Previous")
    pages = [ada.last]
    while ada.last.button("Next"):
        await ada.tap("Next")
        pages.append(ada.last)

    assert len({page.files["rules.png"] for page in pages}) == len(RULEBOOKS[game])
    assert all(name in page.text and page.alt for page in pages)
    assert all(("†" in page.text) == ("okeybot's choice" in page.text) for page in pages)
    assert len(ada.sees()) == 1
    assert not world.public()
    await ada.tap("Previous")
    assert ada.last.text == pages[-2].text


async def test_how_to_play_leaves_the_lobby_and_the_rack_as_they_are(world, ada):
    await ada.command("start")
    await ada.tap("How to play", world.board)
    assert "The aim" in ada.last.text
    assert "Four seats · Race to 5 · No house rules" in ada.last.text
    await ada.tap("Start", world.board)
    rack = ada.rack

    await ada.choose("How to play")
    await ada.tap("101 Okey")

    assert ada.last.text.startswith("### 101 Okey · The aim")
    assert (ada.rack.id, ada.rack.tiles) == (rack.id, rack.tiles)


async def test_the_rules_open_on_the_game_being_played(world, ada, bora):
    await ada.command("start", game="101", hands=3)
    await ada.command("rules")
    await bora.command("rules", dm=True)

    assert ada.last.text.startswith("### At this table\nFour seats · 3 hands")
    assert "101 Okey · " in ada.last.text
    assert bora.last.text.startswith("### Classic Okey · ")


async def test_the_rules_are_those_of_this_channels_table(world, ada, bora):
    elsewhere = world.guild.create_text_channel("elsewhere")
    await ada.command("start", scoring="single", channel=elsewhere)
    await ada.command("start", scoring="race-2", seats=3, assist=False, timer=86400)

    for person in (ada, bora):  # one who sits there beside a live table, and an onlooker
        await person.command("rules")
        assert "Three seats · Race to 2 · Without help" in person.last.text


@pytest.mark.parametrize(
    ("options", "told"),
    [
        (
            {"game": "101", "seats": 2, "swap_penalty": True, "coloured": True},
            "Two seats · 5 hands\n- **Swap penalty** (okey çaldırma): "
            "An opponent who takes an okey out of your meld costs you 101.",
        ),
        (
            {"scoring": "countdown-10", "showing": False, "partners": True},
            "Partners · Four seats · Countdown from 10\n"
            "- **No showing** (gösterge): Switched off at this table.",
        ),
        ({"scoring": "hands-3"}, "Four seats · 3 hands · No house rules"),
    ],
)
def test_a_tables_own_rules_come_first(options, told):
    info = new_lobby(ADA, **options).info

    screen = rules_screen(info.options.game, 0, info, translator())

    assert screen.parts[0] == f"### At this table\n{told}"


@pytest.mark.parametrize("game", RULEBOOKS)
def test_the_rules_agree_with_the_ticks_and_crosses_on_the_pages_about_melds(game):
    pages = [page for page in RULEBOOKS[game] if page.title in ("Melds", "The okey")]
    examples = [figure.example(translator()) for page in pages for figure in page.figures]
    judged = [(group, each.good) for each in examples for group in each.groups if len(group) > 1]

    assert len(judged) >= 10
    assert [(tiles, is_meld(tiles, OKEY, wrap=game == "classic")) for tiles, _ in judged] == judged


@pytest.mark.parametrize(
    ("game", "promises"),
    [
        ("classic", ["lights up", "Sort pairs", "Quick draw", "Off turn"]),
        ("101", ["adds up for you", "asks before", "draws for you"]),
    ],
)
@pytest.mark.parametrize("assist", [True, False])
def test_a_table_without_help_is_promised_none(game, promises, assist):
    info = new_lobby(ADA, game=game, assist=assist).info

    screens = [rules_screen(game, n, info, translator()) for n in range(len(RULEBOOKS[game]))]

    text = " ".join(part for each in screens for part in each.parts if isinstance(part, str))
    assert [each for each in promises if each in text] == promises * assist
    assert ("A wrong **Finish** is refused, and costs nothing" in text) is not assist
    assert "Between hands, one more is dealt" in text
