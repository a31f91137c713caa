import asyncio
from datetime import UTC, datetime, timedelta

from okeybot.chat import club
from okeybot.chat.demo import LONGEST_CLICK, open_demo
from okeybot.settings import Settings


async def test_time_passes_and_no_click_waits_for_a_timer(tmp_path, monkeypatch):
    monkeypatch.setattr(club, "LINGER", LONGEST_CLICK + 2)
    settings = Settings(database_url=f"sqlite:///{tmp_path / 'demo.db'}")
    async with open_demo(settings, dm=False, port=0) as page:
        env, ada = page.env, page.viewers[0]
        await ada.slash(page.channel, "okey start")
        await ada.slash(page.channel, "okey end")
        closed = env.now()

        await asyncio.sleep(2.5)
        await ada.slash(page.channel, "okey rules")

        assert env.bot.club.rooms, "the click waited until the closed table's room was cleared"
        assert datetime.now(UTC) - timedelta(hours=1) < closed < env.now()
