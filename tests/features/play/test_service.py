import asyncio
import subprocess
import sys
import threading

from okeybot.core.admission import CHANNEL_FULL, TOO_QUICK
from okeybot.core.tasks import BackgroundTasks
from okeybot.players import computer
from okeybot.rules import Refusal, Throw
from okeybot.tables import Stage, play
from okeybot.tables.refusals import OUT_OF_DATE
from okeybot.text import translator
from okeybot.tiles import Tile, parse_tiles
from testkit.dealer import JUNK, WINNING
from testkit.evening import open_evening
from testkit.refusals import refused
from testkit.scenes import ADA, BORA, CAN, SERVER

DAY = 24 * 3600


async def test_two_people_play_a_whole_match_and_read_the_leaderboard(evening, app):
    lobby = await evening.seat(ADA, BORA, scoring="race-2")

    table = await evening.play_out(lobby.id)

    board = await app.records.store.leaderboard(
        SERVER, "classic", person_id=ADA.id, now=app.core.now()
    )
    wins = {ADA.name: 0 in table.dealt.winners, BORA.name: 1 in table.dealt.winners}
    assert {each.name: (each.matches, each.wins) for each in board.items} == {
        name: (1, won) for name, won in wins.items()
    }
    assert [each.after > each.before for each in table.ratings] == [True]  # a first fall is untold
    assert (await app.reviews.last_hand(ADA, translator())).number == table.hand_number
    again, _opened = await app.lobbies.rematch(table.id, BORA, "en")
    assert (await app.lobbies.rematch(table.id, ADA, "en"))[0].id == again.id


def test_the_use_cases_need_no_discord():
    script = "import sys, okeybot.features.play.service.racks; sys.exit('discord' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


async def test_a_given_deal_is_played(evening, dealer):
    dealer.stack(WINNING)
    table = await evening.seat(ADA)
    assert table.dealt.hand.racks[0] == tuple(sorted(parse_tiles(WINNING)))


async def test_a_slip_waits_until_they_are_sure(evening, app, dealer):
    dealer.stack(JUNK + " Y6")
    table = await evening.seat(ADA, BORA)

    asked = await app.matches.play(table.id, ADA.id, Throw(Tile.Y6), seen=1)
    thrown = await app.matches.play(table.id, ADA.id, Throw(Tile.Y6), seen=1, sure=True)

    assert (asked.log_length, thrown.log_length) == (1, 2)


async def test_of_two_taps_at_once_one_is_out_of_date(evening, app, dealer):
    dealer.stack(JUNK + " Y2")
    await app.core.preferences.change(BORA.id, quick_draw=False)
    table = await evening.seat(ADA, BORA)
    taps = (app.matches.play(table.id, ADA.id, Throw(tile), seen=1) for tile in (Tile.R1, Tile.R4))

    answers = await asyncio.gather(*taps, return_exceptions=True)

    assert [each.sentence for each in answers if isinstance(each, Refusal)] == [OUT_OF_DATE]
    assert len(await app.core.tables.log_of(table.id)) == 2


async def test_a_thinking_computer_holds_neither_the_loop_nor_its_table(
    new_database, dealer, monkeypatch
):
    thinking, done = threading.Event(), threading.Event()

    def slow(game, level):
        thinking.set()
        assert done.wait(10)
        return computer(game, level)

    async with open_evening(new_database, dealer, computer_delay=5) as evening:
        table = await evening.step((await evening.seat(ADA)).id)
        monkeypatch.setattr(play, "computer", slow)
        evening.passed += 5
        await asyncio.to_thread(thinking.wait, 10)

        left = await evening.app.matches.leave(table.id, ADA.id, sure=True)
        done.set()
        await evening.wait()

        assert left.closed  # and the move that answered an earlier state was dropped
        assert len(await evening.app.core.tables.log_of(table.id)) == table.log_length


async def test_two_quick_changes_of_settings_both_hold(evening, app):
    change = app.core.preferences.change
    await asyncio.gather(
        change(ADA.id, language="tr"),
        change(ADA.id, dm_rack=True),
        app.core.preferences.change_server(SERVER, lambda server: server.choosing(bots="hard")),
        app.core.preferences.set_server(SERVER, language="tr"),
    )
    await evening.restart()

    person = await evening.app.core.preferences.of(ADA.id)
    server = await evening.app.core.preferences.of_server(SERVER)
    assert (person.language, person.dm_rack) == ("tr", True)
    assert (server.language, server.options.bots) == ("tr", "hard")


async def test_a_failed_task_logs_no_word_of_its_error(expected_errors):
    async def fail(rack):
        raise KeyError(rack)

    tasks = BackgroundTasks()
    tasks.start(fail(JUNK))
    await tasks.drain(1)

    (record,) = expected_errors
    assert "KeyError" in record.getMessage()
    assert JUNK not in record.getMessage() and not record.exc_info


async def test_a_paused_table_resumes_for_seven_days_and_then_its_people_have_left(evening):
    first, second = await evening.seat(ADA), await evening.seat(BORA)
    await evening.wait(600)
    await evening.restart()
    assert not evening.app.core.tables.running
    await evening.wait(6 * DAY)

    resumed = await evening.app.matches.mark_active(first.id, ADA.id)
    await evening.wait(DAY + 7200)

    assert resumed.info.stage is Stage.PLAYING
    assert (await evening.app.core.tables.get(second.id)).info.closed_because == "expired"
    stats = await evening.app.records.store.stats(BORA.id, None)
    assert (stats.matches, stats.wins) == (1, 0)


async def test_a_channel_holds_five_running_tables_and_paused_ones_do_not_count(evening):
    await evening.seat(ADA)
    for number in range(4):
        await evening.seat(CAN._replace(id=100 + number), start=False)
    with refused(CHANNEL_FULL):
        await evening.seat(BORA)

    await evening.wait(600)

    assert (await evening.seat(BORA)).running


async def test_opening_tables_is_rate_limited_for_each_person(evening, app):
    for _ in range(6):
        await app.matches.leave((await evening.seat(ADA, start=False)).id, ADA.id)
    with refused(TOO_QUICK) as refusal:
        await evening.seat(ADA)

    await evening.seat(BORA)
    await evening.wait(refusal.value.values["seconds"])

    assert (await evening.seat(ADA)).running
