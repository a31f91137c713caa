from datetime import timedelta

from okeybot.core.scheduler import RETRY_AFTER
from okeybot.db.errors import StoreError


async def test_a_new_job_replaces_the_one_under_its_key(evening, app):
    done = []
    app.core.scheduler.after("key", 5, lambda: done.append("first"))
    app.core.scheduler.at(
        "key", evening.now() + timedelta(seconds=10), lambda: done.append("second")
    )
    await evening.wait(9)
    assert done == []
    await evening.wait(2)
    assert done == ["second"]


async def test_a_job_is_tried_again_until_the_database_is_back(evening, app):
    tries = []

    async def job():
        tries.append(evening.passed)
        if len(tries) < 3:
            raise StoreError("away")

    await app.core.scheduler.run("key", job)
    await evening.wait(10 * RETRY_AFTER)
    assert [each - tries[0] for each in tries] == [0, RETRY_AFTER, 2 * RETRY_AFTER]
