"""The tutorial, followed as its own text says."""

import re

from okeybot.features.learning.screens.tutorial import classic, yuzbir
from okeybot.features.scores.store.records import ScoreStore
from okeybot.rules import Draw
from okeybot.rules.yuzbir import offers
from okeybot.solver import arrange
from okeybot.tables import Stage
from okeybot.tables.person import Sorting
from okeybot.tiles import parse_tile, spell
from testkit.chat.yuzbir import pick

LETTERS = {"red": "R", "black": "K", "blue": "B", "yellow": "Y"}


async def obey(person):
    """Do what the line after the pointing finger asks."""
    screen = person.last
    task = screen.text.split("👉")[1]
    if throw := re.search(r"throw the spare (\w+) (\d+)", task):
        await person.press(screen.does(f":throw {LETTERS[throw[1]]}{throw[2]}:"), screen)
    else:
        await person.tap(task.split("**")[1], screen)


async def test_it_teaches_each_topic_survives_a_restart_and_counts_for_nothing(world, ada):
    await ada.command("tutorial", dm=True)
    taught = ""
    for step in range(1, len(classic.STEPS) + 1):
        assert f"step {step} of" in ada.last.text
        taught += ada.last.text
        if step == 6:
            await world.restart()
        await obey(ada)

    for topic in ("indicator", "okey", "false joker", "run", "12-13-1", "set", "pair", "Take 11"):
        assert f"**{topic}**" in taught
    assert "result.png" in ada.last.files
    assert len(ada.sees()) == 1
    assert await ScoreStore(world.bot.core.database).last_hands(ada.id, 1) == []
    await ada.tap("Play", ada.last)
    assert (world.table.info.options.game, world.table.info.stage) == ("classic", Stage.PLAYING)


async def test_other_taps_work_or_nudge_and_leave_a_real_table_alone(world, ada):
    await world.seat(ada)
    rack, table = ada.rack, world.table
    await ada.choose("How to play")
    await ada.tap("Tutorial")
    first = ada.last
    assert first.ephemeral
    assert all(button["custom_id"].startswith("lesson:") for button in first.buttons)

    await ada.press(first.does(":throw Y7:"), first)
    assert "no harm done" in ada.last.text
    assert ada.last.tiles == first.tiles
    await ada.tap("Sort pairs", ada.last)
    assert ada.last.tiles != first.tiles
    assert "step 1 of" in ada.last.text
    await obey(ada)
    await ada.tap("Discards", ada.last)
    assert "Ada: yellow 1." in ada.last.alt
    await obey(ada)
    assert ada.last.tiles[-1] is parse_tile("Y6")
    await ada.press(ada.last.does(":throw Y6:"), ada.last)
    assert "Keep the okey" in ada.last.text

    assert (world.table.log_length, world.table.info) == (table.log_length, table.info)
    assert (ada.rack.id, ada.rack.tiles) == (rack.id, rack.tiles)
    assert (await world.bot.core.preferences.of(ada.id)).sorting is Sorting.RUNS


def test_the_rack_is_arranged_as_the_lessons_say():
    def melds(step, **how):
        view = classic.SCRIPT.view(step)
        return {spell(g.tiles) for g in arrange(view.rack, view.okey, **how) if g.complete}

    assert melds(0) == {"Y7 Y8 Y9"}
    assert melds(3) == {"Y7 Y8 Y9", "R2 R3 Y6 R5"}
    assert melds(5) - melds(3) == {"R11 B11 Y11"}
    assert len(melds(6, pairs=True)) == 2
    assert melds(9) - melds(5) == {"F Y7 Y8 Y9"}
    assert melds(10) - melds(9) == {"K12 K13 K1"}


async def test_the_pages_of_101_lead_to_its_own_hand_which_forgives_every_detour(world, ada):
    await ada.command("rules", game="101")
    await ada.tap("Tutorial")
    taught = ""
    for step in range(1, len(yuzbir.STEPS) + 1):
        assert f"step {step} of" in ada.last.text
        taught += ada.last.text
        if step == 3:
            await ada.press(ada.last.does(":throw K8:"), ada.last)
            assert "would have cost you 101" in ada.last.text
        if step == 6:
            await pick(ada, "leave-out", "blue 1–4")
            assert "105 of 101" in ada.last.text
            await ada.tap("Open with 105 points", ada.last)
            assert "That opens too" in ada.last.text
            continue
        if step == 8:
            await pick(ada, "lay-offs", "black 8")
            assert "Tap **Lay everything**" in ada.last.text
            assert "black 8" not in ada.last.alt.split(".")[0]  # it has left the rack
            await pick(ada, "lay-offs", "black 4")
            continue
        await obey(ada)

    topics = ["opening", "indicator", "okey", "false joker", "penalty", "laying off", "Finishing"]
    assert sorted(topics, key=lambda topic: taught.index(f"**{topic}**")) == topics
    assert "no harm done" not in taught
    assert "result.png" in ada.last.files
    assert not world.bot.core.tables.running
    await ada.tap("Play", ada.last)
    assert (world.table.info.options.game, world.table.info.stage) == ("101", Stage.LOBBY)


async def test_play_deals_101_in_a_dm(world, ada):
    await ada.command("tutorial", game="101", dm=True)
    last = yuzbir.SCRIPT.tap(len(yuzbir.STEPS) - 1, action=yuzbir.STEPS[-1].task)
    await ada.press_stale({"custom_id": str(last)}, ada.last)

    await ada.tap("Play", ada.last)

    assert (world.table.info.options.game, world.table.info.stage) == ("101", Stage.PLAYING)


def test_the_hand_of_101_has_the_figures_that_its_lessons_name():
    views = [yuzbir.SCRIPT.view(step) for step in range(len(yuzbir.STEPS) + 1)]

    assert [offers.progress(view).points for view in views[:5]] == [88, 88, 88, 88, 115]
    assert spell(sorted(offers.penalised_throws(views[2]))) == "K4 K8"
    assert views[1].moves == views[9].moves == (Draw(),)
    assert [offers.rack_cost(view) for view in views[9:11]] == [17, 118]
    assert views[-1].scores[0] == -101
    assert not any(line.tile for line in views[-1].points)  # nobody threw a tile that fitted
