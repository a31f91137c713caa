"""Onlookers across time, restarts, bars and erasure."""

import json

import pytest

from okeybot.features.moderation.model import ModAction
from okeybot.features.moderation.service import BARRED
from okeybot.tables import play, queueing, watching
from testkit.refusals import refused
from testkit.scenes import ADA, BORA, CAN, DENIZ, ECE, SERVER


@pytest.fixture
async def table_id(evening, app):
    """A full table whose queue is Can and Deniz. Can watches Ada."""
    table = await evening.seat(ADA, BORA, seats=2, hints=True, timer=120)
    for person in (CAN, DENIZ):
        await app.onlookers.join_queue(table.id, person)
    await app.onlookers.ask_to_watch(table.id, CAN, ADA.id)
    await app.core.tables.change(table.id, lambda t: watching.answer(t, ADA.id, CAN.id, yes=True))
    return table.id


async def info(evening, table_id):
    return (await evening.app.core.tables.get(table_id)).info


async def test_an_offer_lapses_on_time_across_a_restart(evening, app, table_id):
    await app.matches.leave(table_id, BORA.id, sure=True)
    before = await info(evening, table_id)
    await evening.wait(100)
    await evening.restart()
    assert await info(evening, table_id) == before

    await evening.wait(80)

    assert [each.id for each in queueing.offered(await info(evening, table_id))] == [DENIZ.id]


@pytest.mark.parametrize("paused", [False, True])
async def test_a_bar_ends_watching_and_waiting(evening, app, table_id, paused):
    if paused:
        await app.core.tables.change(table_id, play.pause)
    await app.moderation.rule(SERVER, ECE, ModAction.BAR, CAN.id, 0)

    after = await info(evening, table_id)
    assert (after.watchers, [each.id for each in after.queue]) == ((), [DENIZ.id])
    with refused(BARRED):
        await app.onlookers.join_queue(table_id, CAN)
    with refused(BARRED):
        await app.onlookers.ask_to_watch(table_id, CAN, ADA.id)


@pytest.mark.parametrize("paused", [False, True])
async def test_an_onlooker_is_exported_and_erased(evening, app, table_id, paused):
    if paused:
        await app.core.tables.change(table_id, play.pause)
    (row,) = json.loads(await app.privacy.export(CAN.id))["queues_and_watching"]
    assert (row["name"], row["queued"], row["beside"]) == ("Can", True, 0)

    await app.privacy.forget(CAN.id)
    await app.matches.mark_active(table_id, ADA.id)
    await app.onlookers.leave_queue(table_id, DENIZ.id)  # which writes the table's people again

    assert (await info(evening, table_id)).onlookers == ()
    assert b"Can" not in await app.privacy.export(CAN.id)
