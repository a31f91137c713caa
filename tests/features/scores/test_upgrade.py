"""What the released databases hold, as this release reads it."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from okeybot.features.scores.model.records import Period
from okeybot.pictures import Badge
from okeybot.rules.points import totals
from testkit.store.databases import sql
from testkit.store.samples import AYSE, BORA, NOW, SERVER, void
from testkit.store.snapshots import restore
from testkit.store.stores import Store

FIRST_RELEASE = Path(__file__).parents[2] / "released" / "database.sql"


@pytest.mark.parametrize("revision", ["0001", "0006"])  # which gave the hand to its finisher
async def test_a_stored_hand_of_101_goes_to_its_lowest_score(database_url, revision):
    await restore(database_url, revision)
    await sql(
        database_url,
        """UPDATE matches SET options = '{"format": 1, "game": "101"}' WHERE with_people""",
        "UPDATE hands SET changes = '[101, 8, 202, 202]' WHERE with_people",  # Ayşe finished
        "UPDATE standings SET game = '101'",
    )
    store = Store(database_url)
    await store.open()
    for period in Period:
        board = await store.records.leaderboard(SERVER, "101", period=period, now=NOW)
        assert {one.person_id: one.hands_won for one in board.items} == {AYSE.id: 0, BORA.id: 1}
    for person, here, everywhere in ((AYSE, 0, 1), (BORA, 1, 1)):
        won = [(await store.records.stats(person.id, scope)).hands_won for scope in (SERVER, None)]
        assert won == [here, everywhere]
    await store.close()


async def test_a_stopped_match_of_the_first_release_is_in_history(database_url):
    await restore(database_url, "0001")
    await sql(
        database_url,
        "DELETE FROM match_seats WHERE server_id IS NOT NULL",
        "DELETE FROM matches WHERE server_id IS NOT NULL",
        "UPDATE totals SET listed = listed - 1",
    )
    store = Store(database_url)
    await store.open()
    page = await store.records.history(BORA.id, SERVER)
    (stopped,) = page.items
    assert (page.total, stopped.winners, stopped.scores) == (1, (), (1, 0, 0, 0))
    assert [one.name for one in stopped.participants] == [AYSE.name, BORA.name]
    assert (await store.records.history(AYSE.id, None)).total == 2
    counted = await sql(database_url, "SELECT server_id FROM match_seats WHERE counted")
    assert counted == [(None,)]
    await store.close()


async def test_the_first_releases_play_has_reasons_opponents_and_badges(tmp_path):
    server, ada, bora, can = (1456074448175104000 + n for n in (0, 4, 6, 7))
    classic, yuzbir = 2097002550349503, 2840496373257125
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(FIRST_RELEASE.read_text(encoding="utf-8"))
    url = f"sqlite:///{tmp_path}/old.db"
    store = Store(url)
    await store.open()

    hands = [*await store.records.score_sheet(classic), *await store.records.score_sheet(yuzbir)]
    assert len(hands) == 5 and all(totals(one.points, 4) == one.changes for one in hands)
    duels = await sql(url, "SELECT person_id, rival_id, score FROM duels WHERE game = 'classic'")
    assert {(ada, bora, 1), (bora, ada, 0), (bora, can, 1), (can, bora, 0)} < set(duels)
    awards = store.app.records.awards
    assert await awards.best(server, [ada, bora]) == {ada: Badge.PAIRS_AND_OKEY, bora: Badge.ELDEN}
    assert Badge.CLEAN_SWEEP in (await awards.of(server, bora)).badges

    await void(store, yuzbir, server)
    assert not (await awards.of(server, bora)).badges
    assert list((await store.records.stats(bora, server)).ratings) == ["classic"]
    await store.close()
