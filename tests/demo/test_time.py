import asyncio
from datetime import UTC, datetime, timedelta

from okeybot.features.play.messages import all_tables
from okeybot.hosting.demo import LONGEST_CLICK, open_demo
from okeybot.settings import Settings
from testkit.chat.world import messages_of


async def test_time_passes_and_no_click_waits_for_a_timer(tmp_path, monkeypatch):
    monkeypatch.setattr(all_tables, "LINGER", LONGEST_CLICK + 1)
    settings = Settings(database_url=f"sqlite:///{tmp_path / 'demo.db'}")
    async with open_demo(settings, dm=False, port=0) as page:
        env, ada = page.env, page.viewers[0]
        await ada.slash(page.channel, "okey start")
        await ada.slash(page.channel, "okey end")
        closed = env.now()

        await asyncio.sleep(1.2)
        await ada.slash(page.channel, "okey rules")

        assert messages_of(env.bot), "the click waited for the closed table's timer"
        assert datetime.now(UTC) - timedelta(hours=1) < closed < env.now()
