"""Quick draw, Throw next, one's own order and playing without help, through the buttons."""

import re

from okeybot.text import translator
from okeybot.tiles import Tile, spell
from okeybot.tiles.names import tile_name
from testkit.chat.results import win_a_hand
from testkit.dealer import BORAS, JUNK, WINNING


async def seat_two(world, dealer, *people, **options):
    dealer.stack(JUNK + " R3", BORAS, pile="K12 B13 Y2 K11", seats=2)
    await world.seat(*people, seats=2, **options)


async def mark(person, tile):
    await person.press(person.rack.does(f"mark:.*:throw {tile}:"), person.rack)


def agree(rack):
    """The alt text has the tiles in the picture's order."""
    pictured = re.match(r"Your rack: (.*?)\.( New tile: (.*?)\.)?", rack.alt)
    names = [*re.split("[,;] ", pictured[1]), *filter(None, [pictured[3]])]
    return names == [tile_name(tile, translator("en"), Tile.Y6) for tile in rack.tiles]


async def test_quick_draw_says_what_it_drew_and_the_others_see_a_plain_draw(
    world, dealer, ada, bora
):
    await seat_two(world, dealer, ada, bora)
    await bora.choose("Quick draw")

    await ada.throw("K13")

    assert "Drawn for you: black 12" in bora.rack.text
    await bora.throw("K12")
    assert "Bora drew, threw" in ada.rack.text


async def test_quick_draw_is_offered_once_after_the_first_match(world, dealer, ada):
    await win_a_hand(world, dealer, ada)
    await ada.tap("Quick draw")
    assert "Quick draw is on" in ada.last.text

    await win_a_hand(world, dealer, ada)

    assert "Quick draw" not in ada.last.text + "".join(ada.last.labels)


async def test_a_tap_marks_a_tile_and_another_unmarks_it(world, dealer, ada, bora):
    await seat_two(world, dealer, ada, bora)
    before, since = bora.rack, len(world.env.http_requests)

    await mark(bora, "B2")
    assert "Next turn: draw, throw blue 2" in bora.rack.text
    assert bora.rack.does("^unmark:.*B2")["style"] == 1 and bora.rack.files != before.files
    await mark(bora, "B2")

    assert (bora.rack.text, bora.rack.buttons) == (before.text, before.buttons)
    assert not world.calls("PATCH", "^/channels", since)


async def test_a_mark_outlives_a_restart_and_looks_like_any_throw(world, dealer, ada, bora):
    await seat_two(world, dealer, ada, bora)
    await mark(bora, "B2")
    await world.restart()

    await ada.throw("K13")

    for screen in (ada.rack, world.board):
        assert re.search(r"Bora drew, threw <:okey_blue:\d+>2$", screen.text, re.MULTILINE)


async def test_the_status_says_why_the_bot_stopped(world, dealer, ada, bora):
    await seat_two(world, dealer, ada, bora)
    await mark(bora, "B2")

    await ada.throw("R3")

    assert "The red 3 on your left helps: your choice" in bora.rack.text
    assert bora.rack.button("Take")


async def test_an_arranged_rack_stays_so_across_turns_and_a_restart(world, dealer, ada, bora):
    await seat_two(world, dealer, ada, bora)
    tiles = bora.rack.tiles
    await bora.choose("Arrange")
    await bora.press(bora.rack.buttons[3 + 13], bora.rack)
    await bora.press(bora.rack.buttons[3], bora.rack)
    await bora.press(bora.rack.buttons[3 + 1], bora.rack)
    await bora.tap("Gap")
    await bora.tap("Done")
    arranged = [tiles[13], *tiles[:13]]
    assert bora.rack.tiles == arranged and agree(bora.rack)
    assert re.match(r"Your rack: \w+ \d+; ", bora.rack.alt)

    await world.restart()
    await ada.throw("K13")
    await bora.tap("My rack", world.board)
    await bora.tap("Draw")
    assert bora.rack.tiles == [*arranged, Tile.K12] and agree(bora.rack)
    await bora.throw("K5")

    assert spell(bora.rack.tiles) == spell(arranged).replace("K5", "K12") and agree(bora.rack)


async def test_arranging_gives_way_when_my_turn_comes(world, dealer, ada, bora):
    await seat_two(world, dealer, ada, bora)
    await bora.choose("Arrange")
    await ada.throw("K13")

    assert bora.rack.button("Draw") and not bora.rack.button("Done")


async def test_a_plain_sort_is_remembered(world, dealer, ada, bora):
    await seat_two(world, dealer, ada, bora)
    await bora.choose("By number")
    await ada.throw("K13")

    numbers = [tile.number for tile in bora.rack.tiles]
    assert numbers == sorted(numbers) and agree(bora.rack)


async def test_without_help_nothing_is_found_marked_or_asked(world, dealer, ada, bora):
    dealer.stack(WINNING, BORAS)
    await world.seat(ada, bora, start=False)
    with world.env._bot_scope():
        await world.bot.app.lobbies.set_option(world.table.id, ada.id, "assist", False)
    await ada.tap("Start", world.board)
    assert "You can finish" not in ada.rack.text
    assert {"By colour", "By number"} < set(ada.rack.labels)
    assert not {"Sort runs", "Sort pairs", "Quick draw"} & {*ada.rack.labels, *ada.rack.choices}
    assert not bora.rack.does("^mark")

    await ada.throw("R3")
    await bora.tap("Take")

    assert 3 not in [button["style"] for button in bora.rack.buttons]  # green
