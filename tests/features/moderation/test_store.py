from datetime import timedelta
from random import Random

from okeybot.features.moderation.model import ModAction
from okeybot.features.scores.model.records import Period, Ranking
from okeybot.features.scores.store import ratings
from testkit.store.databases import sql
from testkit.store.samples import AYSE, BORA, CEM, DENIZ, NOW, SERVER, play, rule

PEOPLE = (AYSE, BORA, CEM, DENIZ)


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
    return boards, stats, await records.head_to_head(AYSE.id, BORA.id, server)


async def test_a_void_match_leaves_every_figure_as_if_it_was_never_played(store, monkeypatch):
    monkeypatch.setattr(ratings, "MATCHES_AT_ONCE", 3)
    random, other, voided = Random(1), 5, []
    for number in range(12):
        people = PEOPLE if number % 3 else PEOPLE[:2]
        match = {"scores": tuple(random.sample(range(6), 4)), "at": NOW + timedelta(number // 2)}
        table_id, _ = await play(store, *people, **match)
        if number in (2, 11):
            voided.append(table_id)
        else:
            await play(store, *people, **match, server=other)
    assert await figures(store, SERVER) != await figures(store, other)

    for table_id in voided:
        await rule(store, ModAction.VOID, AYSE, table=table_id)

    assert await figures(store, SERVER) == await figures(store, other)
    assert (await store.records.match(voided[0])).void
    assert (await play(store, *PEOPLE))[1] == (await play(store, *PEOPLE, server=other))[1]


async def test_a_rating_without_its_duels_keeps_its_change(store, database_url):
    first, _ = await play(store, AYSE, BORA)
    second, (ayse, _bora) = await play(store, AYSE, BORA)
    await sql(database_url, "DELETE FROM duels", "UPDATE ratings SET serial = 0")
    await rule(store, ModAction.VOID, AYSE, table=first)
    now, _bora = await store.records.rating_changes(second)
    assert (now.before, now.after) == (1000, 1000 + ayse.after - ayse.before)
