"""Clocks that run for hours outlive restarts, and the bot's own trouble costs nobody a turn."""

import pytest

from testkit.scenes import ADA, BORA

HOUR, DAY = 3600, 86400


async def left(evening, table):
    deadline = (await evening.app.core.tables.get(table.id)).deadline
    return (deadline - evening.now()).total_seconds()


async def test_an_outage_gives_back_only_the_time_that_it_took(evening):
    table = await evening.seat(ADA, BORA, timer=DAY)
    await evening.wait(10 * HOUR)
    await evening.close()
    evening.app, evening.passed = None, evening.passed + 5 * HOUR
    await evening.restart()
    assert await left(evening, table) == pytest.approx(14 * HOUR, abs=2)


async def test_a_crash_gives_back_a_few_minutes_more_at_most(evening):
    table = await evening.seat(ADA, BORA, timer=DAY)
    await evening.wait(HOUR + 200)
    await evening.app.core.scheduler.drain(0)
    await evening.app.core.close()
    evening.app = None
    await evening.restart()
    assert await left(evening, table) == pytest.approx(23 * HOUR, abs=2)


async def test_a_turn_runs_out_and_a_lobby_closes_despite_restarts(evening):
    playing = await evening.seat(ADA, BORA, timer=DAY)
    lobby = await evening.seat(ADA, start=False, timer=DAY)
    for _restart in range(2):
        await evening.wait(12 * HOUR + 10)
        await evening.restart()
    tables = evening.app.core.tables
    assert (await tables.get(playing.id)).info.person(ADA.id).timeouts == 1
    assert (await tables.get(lobby.id)).closed


async def test_a_live_clock_starts_afresh_and_can_be_extended(evening):
    table = await evening.seat(ADA, BORA, timer=30)
    await evening.wait(20)
    await evening.restart()
    assert await left(evening, table) == pytest.approx(30, abs=2)
    evening.app.core.tables.extend_clock(table.id, 7)
    assert await left(evening, table) == pytest.approx(37, abs=2)
