from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from okeybot.db import migrate
from okeybot.db.backends import backend_for
from okeybot.db.columns import metadata
from okeybot.db.errors import StoreError
from okeybot.features.scores.model.records import WinCount
from okeybot.hosting.database import inspect_database
from okeybot.rules import parse_entry, replay
from okeybot.tables.info import Address
from okeybot.tables.person import Person
from testkit.store.databases import sql, sqlite_only
from testkit.store.faults import no_room
from testkit.store.releases import NEWEST
from testkit.store.samples import AYSE, BORA, CHANNEL, SERVER, play
from testkit.store.snapshots import MOVES, RELEASED, restore
from testkit.store.stores import Store


async def test_the_revisions_build_the_schema_that_the_code_uses(store, database_url):
    def differences(connection):
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        return compare_metadata(context, metadata)

    with backend_for(database_url).migrator().connect() as connection:
        assert differences(connection) == []


@pytest.mark.parametrize("revision", RELEASED)
async def test_a_filled_database_of_each_released_revision_opens_whole(database_url, revision):
    await restore(database_url, revision)
    store = Store(database_url)
    await store.open()

    assert await store.people.get(AYSE.id) == Person(AYSE.id, "tr", dm_rack=True)
    assert (await store.servers.get(SERVER)).options.game == "101"
    for person in (AYSE, BORA):
        (table_id,) = await store.tables.tables_of(person.id)
        assert table_id in await store.tables.running()
        assert await store.tables.addresses(table_id) == {0: Address(CHANNEL, 1)}
        info, lines = await store.tables.load(table_id)
        *_, match = replay(info.options.rules, map(parse_entry, lines))
        assert (info.participants, len(lines)) == ((person,), 1 + MOVES)
        assert match.view(match.turn).moves
        await store.tables.save(table_id, lines=[(len(lines), "one more")])
    (past,) = (await store.records.history(BORA.id, SERVER)).items
    assert len(await store.records.score_sheet(past.table_id)) == 1
    assert (await store.records.stats(AYSE.id, None)).levels == {"hard": WinCount(1, 1)}

    before = await store.records.rating_changes(past.table_id)
    _, changes = await play(store, AYSE, BORA)
    assert [change.before for change in changes] == [change.after for change in before]
    top = (await store.records.leaderboard(SERVER, "classic")).items[0]
    assert (top.name, top.wins) == (AYSE.name, 2)
    await store.close()


async def test_an_upgrade_keeps_a_copy_of_a_sqlite_database(database_url, next_release):
    await restore(database_url, RELEASED[-1])
    await migrate.migrate(backend_for(database_url))
    next_release("op.execute(\"UPDATE people SET hat = 'fez'\")")
    assert "will be upgraded" in await inspect_database(database_url)
    store = Store(database_url)
    await store.open()
    await store.close()
    assert await sql(database_url, "SELECT hat FROM people") == [("fez",)]
    if database_url.startswith("sqlite"):
        assert Path(f"{store.location}-before-9000").exists()
        copy = f"{database_url}-before-9000"
        assert await sql(copy, "SELECT * FROM alembic_version") == [(NEWEST,)]
        assert await sql(copy, "SELECT id FROM people") == [(AYSE.id,)]


@sqlite_only
async def test_an_upgrade_with_no_room_for_its_copy_leaves_no_draft(database_url, tmp_path):
    await restore(database_url, RELEASED[0])
    await sql(database_url, "CREATE TABLE kept AS SELECT zeroblob(3000000)")
    (tmp_path / "okeybot.db-before-0007.0123abcd.okeybot.part").touch()  # from a killed start
    with no_room(1_000_000), pytest.raises(StoreError):
        await Store(database_url).open()
    assert not list(tmp_path.glob("*before*"))
    assert await sql(database_url, "SELECT * FROM alembic_version") == [(RELEASED[0],)]


async def test_an_upgrade_that_fails_changes_nothing(database_url, next_release):
    await restore(database_url, RELEASED[-1])
    await migrate.migrate(backend_for(database_url))
    before = await sql(database_url, "SELECT * FROM people, alembic_version")
    next_release("op.execute('DELETE FROM no_such_table')")
    with pytest.raises(StoreError, match="no_such_table"):
        await Store(database_url).open()
    assert await sql(database_url, "SELECT * FROM people, alembic_version") == before
