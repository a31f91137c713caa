"""Who is let in when the bot has as many tables as it may."""

import asyncio

from okeybot.core import admission
from okeybot.core.admission import BUSY
from testkit.evening import open_evening
from testkit.refusals import refused
from testkit.scenes import ADA, BORA


async def test_games_by_the_day_take_no_room_and_need_none(new_database, dealer):
    async with open_evening(new_database, dealer, max_tables=1) as evening:
        await evening.seat(ADA, BORA, timer=86400)
        await evening.seat(ADA)
        await evening.seat(BORA, timer=86400)
        with refused(BUSY):
            await evening.seat(BORA)


async def test_a_contest_waits_for_room(new_database, dealer, monkeypatch):
    monkeypatch.setattr(admission, "LOOK_EVERY", 0)
    async with open_evening(new_database, dealer, max_tables=1) as evening:
        table = await evening.seat(ADA)
        waiting = asyncio.create_task(evening.app.core.admission.wait_for_room())
        await evening.app.matches.mark_active(table.id, ADA.id)
        assert not waiting.done()
        await evening.app.matches.leave(table.id, ADA.id, sure=True)
        await waiting
