"""The budget's arithmetic, on a clock that the test turns. tests/socket checks it on the wire."""

import asyncio
from bisect import bisect_left

import pytest

from okeybot.chat.delivery.budget import Budget
from okeybot.chat.delivery.strain import STRAINED, Strain
from tests.chat.world import open_world


@pytest.fixture
async def hurried(monkeypatch):
    """Makes the loop skip to its next timer instead of waiting for it."""
    loop = asyncio.get_running_loop()
    now, select = [loop.time()], loop._selector.select

    def skip(timeout):
        now[0] += timeout or 0
        return select(0)

    monkeypatch.setattr(loop, "time", lambda: now[0])
    monkeypatch.setattr(loop._selector, "select", skip)
    monkeypatch.setattr(loop, "stall", lambda seconds: now.append(now.pop() + seconds), False)
    return loop


def busiest_second(calls):
    made = sorted(at for _asked, at in calls)
    return max(bisect_left(made, at + 1) - n for n, at in enumerate(made))


async def call(budget, *, urgent, at=0):
    await asyncio.sleep(at)
    asked = asyncio.get_running_loop().time()
    await budget.spend(urgent=urgent)
    return asked, asyncio.get_running_loop().time()


async def test_no_second_holds_fifty_calls_and_racks_go_ahead_of_pictures(hurried):
    budget = Budget()
    pictures = [call(budget, urgent=False) for _ in range(300)]
    racks = [call(budget, urgent=True, at=1 + n / 10) for n in range(30)]

    calls = await asyncio.gather(*pictures, *racks)

    assert busiest_second(calls) < 50
    assert max(at - asked for asked, at in calls[300:]) < 0.6
    assert max(at - asked for asked, at in calls[:300]) > 6


async def test_calls_that_a_stalled_loop_held_back_do_not_come_all_at_once(hurried):
    budget = Budget()
    hurried.call_later(1, hurried.stall, 0.7)

    calls = await asyncio.gather(*(call(budget, urgent=True) for _ in range(200)))

    assert busiest_second(calls) < 50


async def test_a_backlog_of_pictures_turns_new_tables_away_while_games_go_on(
    world, ada, bora, monkeypatch
):
    await world.seat(ada)
    monkeypatch.setattr(Budget, "backlog", 60)

    await bora.command("start")
    await ada.turn()

    assert "try again in a few minutes" in bora.last.text
    assert ada.rack.button("Draw")


async def test_strain_follows_the_loops_lag_and_fades(hurried):
    strain = Strain()
    for _ in range(200):
        strain._note(hurried.time() - 0.1)
    assert strain.lag == pytest.approx(0.1)

    await asyncio.sleep(30)

    assert strain.lag < STRAINED


@pytest.mark.parametrize(("lag", "refused"), [(0.04, False), (0.1, True)])
async def test_under_strain_the_public_table_slows_before_tables_are_refused(
    world, ada, bora, monkeypatch, lag, refused
):
    await world.seat(ada)
    monkeypatch.setattr("okeybot.chat.club.FEW_TABLES", 1)
    monkeypatch.setattr("okeybot.chat.room.board.YIELD_FOR", 20)
    monkeypatch.setattr("okeybot.chat.room.board.LOOK_EVERY", 10)
    monkeypatch.setattr(Strain, "lag", lag)
    board = world.board
    await bora.command("start")
    assert len(world.bot.hall) == 2 - refused

    await ada.turn()

    assert ada.rack.button("Draw")
    assert world.public()[0].text == board.text
    await world.wait(20)
    assert world.public()[0].text != board.text


async def test_the_public_table_catches_up_as_soon_as_the_strain_passes(world, ada, monkeypatch):
    await world.seat(ada)
    monkeypatch.setattr("okeybot.chat.club.FEW_TABLES", 1)
    monkeypatch.setattr("okeybot.chat.room.board.YIELD_FOR", 100)
    monkeypatch.setattr("okeybot.chat.room.board.LOOK_EVERY", 10)
    monkeypatch.setattr(Strain, "lag", 0.04)
    board = world.board
    await ada.turn()
    assert world.public()[0].text == board.text

    monkeypatch.setattr(Strain, "lag", 0)
    await world.wait(10)

    assert world.public()[0].text != board.text


async def test_a_busy_bot_shows_a_rack_the_computers_turns_together(tmp_path, dealer, monkeypatch):
    monkeypatch.setattr("okeybot.chat.club.FEW_TABLES", 1)
    monkeypatch.setattr("okeybot.chat.club.BUSY", -1)
    async with open_world(f"sqlite:///{tmp_path}/okeybot.db", computer_delay=10) as world:
        ada = world.person("Ada")
        await world.seat(ada)
        await ada.turn()
        await world.wait(20)
        assert "Pamuk is playing" in ada.rack.text

        await world.wait(10)

        assert "Your turn" in ada.rack.text
