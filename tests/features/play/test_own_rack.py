"""Quick draw, Throw next, one's own order and playing without help, through the buttons."""

import re

from okeybot.tables.person import Tip
from okeybot.text import translator
from okeybot.tiles import Tile, spell
from okeybot.tiles.names import tile_name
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


async def test_quick_draw_is_on_for_new_people_and_each_tip_lasts_one_hand(
    world, dealer, ada, bora
):
    dealer.stack(WINNING.replace("Y13", "K13"), BORAS, pile="K12 B13", seats=2)
    await world.seat(ada, bora, seats=2, quick_draw=None)
    assert "Tap a tile while you wait" in bora.rack.text and "**My tiles**" in ada.rack.text

    await ada.throw("K13")
    await ada.tap("Throw anyway")

    assert "Drawn for you: black 12, as the left tile was of no use." in bora.rack.text
    await bora.throw("K12")
    await ada.tap("Take")
    await ada.tap("Finish")
    assert (await world.bot.core.preferences.of(bora.id)).tips == Tip.QUICK_DRAW | Tip.THROW_NEXT


async def test_a_tap_marks_a_tile_and_another_unmarks_it(world, dealer, ada, bora):
    await seat_two(world, dealer, ada, bora)
    before, since = bora.rack, len(world.env.http_requests)

    await mark(bora, "B2")
    assert "Next turn: draw, throw blue 2" in bora.rack.text
    assert bora.rack.does("^unmark:.*B2")["style"] == 1 and bora.rack.files != before.files
    await mark(bora, "B2")

    assert (bora.rack.files, bora.rack.buttons) == (before.files, before.buttons)
    assert not world.calls("PATCH", "^/channels", since)


async def test_a_mark_outlives_a_restart_and_looks_like_any_throw(world, dealer, ada, bora):
    await seat_two(world, dealer, ada, bora)
    await mark(bora, "B2")
    await world.restart()

    await ada.throw("K13")

    for screen in (ada.rack, world.board):
        assert re.search(r"Bora threw <:okey_blue:\d+>2$", screen.text, re.MULTILINE)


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


async def test_a_sort_that_wipes_my_order_can_be_undone(world, dealer, ada, bora):
    await seat_two(world, dealer, ada, bora)
    await bora.choose("Arrange")
    await bora.press(bora.rack.buttons[3 + 13], bora.rack)
    await bora.press(bora.rack.buttons[3], bora.rack)
    await bora.tap("Done")
    mine = bora.rack.tiles

    for wipes in ("Sort pairs", "Keep my order"):
        await bora.choose(wipes)
        assert bora.rack.tiles != mine
        await bora.tap("Undo sort")
        assert bora.rack.tiles == mine and not bora.rack.button("Undo sort")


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
    dealer.stack(WINNING, BORAS.replace("K4", "Y6"))
    await world.seat(ada, bora, start=False)
    await world.set_options(assist=False)
    await ada.tap("Start", world.board)
    assert "You can finish" not in ada.rack.text
    assert {"By colour", "By number"} < set(ada.rack.labels)
    assert not {"Sort runs", "Sort pairs", "Quick draw"} & {*ada.rack.labels, *ada.rack.choices}
    assert not bora.rack.does("^mark")

    await ada.throw("R3")
    await bora.tap("Take")

    assert 3 not in [button["style"] for button in bora.rack.buttons]  # green
    await bora.tap("Finish")
    assert "does not finish yet" in bora.rack.text and world.table.dealt.scores == (0, 0, 0, 0)
    await bora.throw("Y6")
    assert Tile.Y6 not in world.table.dealt.hand.racks[1]
