import asyncio
from datetime import timedelta
from random import Random

import pytest

from okeybot.features.scores.model.records import BoardQuery, Period, Ranking
from okeybot.features.scores.store import voiding
from testkit.store.databases import sql
from testkit.store.samples import AYSE, BORA, CEM, DENIZ, NOW, SERVER, play, void
from testkit.store.stores import Store

PEOPLE = (AYSE, BORA, CEM, DENIZ)
OTHER = 5  # a server where the void matches were never played


async def figures(store, server):
    records = store.records
    boards = [
        await records.leaderboard(
            server, "classic", period=period, by=by, now=NOW + timedelta(days)
        )
        for period in Period
        for by in Ranking
        for days in (0, 7)
    ]
    stats = [await records.stats(person.id, server) for person in PEOPLE]
    awards = [await store.app.records.awards.of(server, person.id) for person in PEOPLE]
    return boards, stats, awards, await records.head_to_head(AYSE.id, BORA.id, server)


@pytest.fixture
async def voided(store, monkeypatch):
    """Two of twelve matches have been voided, and most later ratings are still to be redone."""
    monkeypatch.setattr(voiding, "MATCHES_AT_ONCE", 2)
    random, tables = Random(1), []
    for number in range(12):
        people = PEOPLE if number % 3 else PEOPLE[:2]
        match = {"scores": tuple(random.sample(range(6), 4)), "at": NOW + timedelta(number // 2)}
        table_id, _ = await play(store, *people, **match)
        if number in (2, 11):
            tables.append(table_id)
        else:
            await play(store, *people, **match, server=OTHER)
    for table_id in tables:
        await void(store, table_id)
    assert await store.records.servers_to_rate_again() == {SERVER}
    return tables


async def test_a_void_survives_a_crash_and_leaves_figures_as_if_it_was_never_played(
    store, voided, database_url
):
    for server in (SERVER, OTHER):  # on ratings that are not final yet
        await play(store, *PEOPLE, server=server, at=NOW + timedelta(7))
    assert await figures(store, SERVER) != await figures(store, OTHER)
    await store.close()

    again = Store(database_url)
    await again.open()
    await again.app.records.resume()
    while await again.records.servers_to_rate_again():
        await asyncio.sleep(0.02)

    assert await figures(again, SERVER) == await figures(again, OTHER)
    assert (await again.records.match(voided[0])).void
    assert (await play(again, *PEOPLE))[1] == (await play(again, *PEOPLE, server=OTHER))[1]
    await again.close()


async def test_a_season_closes_on_the_final_ratings(store, voided, database_url):
    for server in (SERVER, OTHER):
        await store.records.close_season(server, 1, NOW + timedelta(7))
    here, there = [(await store.records.seasons(server, 0)).items for server in (SERVER, OTHER)]
    assert here == there and here[0].podiums[BoardQuery("classic", by=Ranking.RATING)]
    assert await sql(database_url, "SELECT * FROM standings") == []
