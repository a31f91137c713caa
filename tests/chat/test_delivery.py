"""The limit on calls, on a clock that the test turns. tests/socket checks it on the wire."""

import asyncio
from bisect import bisect_left
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from okeybot.chat.transport.api import MessageApi
from okeybot.core.lag import LoopLag
from testkit.internals import selector


@pytest.fixture
async def hurried(monkeypatch):
    """Makes the loop skip to its next timer instead of waiting for it."""
    loop = asyncio.get_running_loop()
    now, select = [loop.time()], selector(loop).select

    def skip(timeout):
        now[0] += (timeout or 0) + 1e-9
        return select(0)

    monkeypatch.setattr(loop, "time", lambda: now[0])
    monkeypatch.setattr(selector(loop), "select", skip)
    monkeypatch.setattr(loop, "stall", lambda seconds: now.append(now.pop() + seconds), False)
    return loop


def busiest_second(calls):
    made = sorted(at for _asked, at in calls)
    return max(bisect_left(made, at + 1) - n for n, at in enumerate(made))


async def call(api, *, urgent, at=0):
    await asyncio.sleep(at)
    asked = asyncio.get_running_loop().time()
    async with api.call(urgent=urgent):
        return asked, asyncio.get_running_loop().time()


async def test_no_second_holds_fifty_calls_and_racks_go_ahead_of_pictures(hurried):
    api = MessageApi(None, None)
    pictures = [call(api, urgent=False) for _ in range(300)]
    racks = [call(api, urgent=True, at=1 + n / 10) for n in range(30)]

    calls = await asyncio.gather(*pictures, *racks)

    assert busiest_second(calls) < 50
    assert max(at - asked for asked, at in calls[300:]) < 0.6
    assert max(at - asked for asked, at in calls[:300]) > 6


async def test_calls_that_a_stalled_loop_held_back_do_not_come_all_at_once(hurried):
    api = MessageApi(None, None)
    hurried.call_later(1, hurried.stall, 0.7)

    calls = await asyncio.gather(*(call(api, urgent=True) for _ in range(200)))

    assert busiest_second(calls) < 50


@pytest.fixture
async def drain(hurried, monkeypatch):
    """Gives the loop one thread, and a wait for it in which the loop's clock stands still."""
    thread = ThreadPoolExecutor(1)
    hurried.set_default_executor(thread)

    async def drain():
        thread.submit(int).result()
        await asyncio.sleep(0)  # the results reach the loop
        await asyncio.sleep(0)  # and their callbacks run

    yield drain
    monkeypatch.undo()  # the loop waits for its thread as it closes, by the real clock


async def test_the_lag_follows_the_loop_and_fades(hurried, drain):
    lag = LoopLag()
    for _ in range(200):
        lag.probe()
    hurried.stall(0.1)
    await drain()
    assert lag.seconds == pytest.approx(0.1)

    await asyncio.sleep(30)

    assert lag.seconds < 0.001


async def test_the_lag_counts_the_wait_for_a_thread_while_the_loop_is_idle(hurried, drain):
    lag, drawn = LoopLag(), Event()
    hurried.run_in_executor(None, drawn.wait)
    for _ in range(200):
        lag.probe()

    await asyncio.sleep(2)
    drawn.set()
    await drain()

    assert lag.seconds == pytest.approx(2)


async def test_a_lagging_bot_turns_new_tables_away_while_games_go_on(world, ada, bora, monkeypatch):
    await world.seat(ada)
    monkeypatch.setattr("okeybot.core.admission.FEW_TABLES", 1)
    monkeypatch.setattr(LoopLag, "seconds", 0.1)

    await bora.command("start")
    await ada.turn()

    assert "try again in a few minutes" in bora.last.text
    assert ada.rack.button("Draw")


async def test_a_tap_that_came_in_time_is_played_however_slow_the_bot_is(
    world, ada, bora, monkeypatch
):
    await world.seat(ada, bora, timer=15)
    seen = world.bot.core.presence.seen

    async def slowly(*facts):
        await asyncio.sleep(2)  # as behind a long write, while the last second runs out
        await seen(*facts)

    await world.wait(14.5)
    monkeypatch.setattr(world.bot.core.presence, "seen", slowly)
    await ada.turn()
    log = await world.bot.core.tables.log_of(world.table.id)
    assert not log[1].by_computer
