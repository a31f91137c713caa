from dataclasses import replace
from datetime import timedelta, timezone

import pytest

from okeybot.db.errors import StoreError, Unreadable
from okeybot.tables.info import Address, Role, Stage
from testkit.store.databases import sql, sqlite_only
from testkit.store.samples import AYSE, BORA, CEM, CHANNEL, NOW, SERVER, hand, info, left, match
from testkit.store.stores import Store


async def saved(store, *sitters, **more):
    table = info(*sitters, **more)
    await store.tables.save(table.id, info=table)
    return table


async def test_a_table_comes_back_whole_after_a_restart(store, database_url):
    busy = replace(BORA, role=Role.PROMISED, late=True, timeouts=2, ready=True, wants_end=True)
    istanbul = NOW.astimezone(timezone(timedelta(hours=3)))
    table = info(CEM, left(BORA), AYSE, busy, since=istanbul, timer=30, partners=True)
    await store.tables.save(table.id, info=table, lines=[(0, "first"), (1, "second")])
    await store.tables.save(table.id, lines=[(2, "third")])
    await store.close()

    again = Store(database_url)
    await again.open()
    assert await again.tables.load(table.id) == (table, ["first", "second", "third"])
    assert await again.tables.load(table.id + 1000) is None
    closed = replace(table, stage=Stage.CLOSED, participants=(), closed_because="ended")
    await again.tables.save(table.id, info=closed)
    assert await again.tables.load(table.id) == (closed, ["first", "second", "third"])
    await again.close()


async def test_a_save_is_all_or_nothing_and_nothing_is_stored_twice(store, database_url):
    table = info(AYSE, BORA)
    results = [hand(table), match(table)]
    await store.tables.save(table.id, info=table, lines=[(0, "first")], results=results)
    paused = replace(table, stage=Stage.PAUSED)
    for repeated in (
        {"lines": [(1, "new"), (0, "again")], "results": [hand(table, 2)]},
        {"lines": [(1, "new")], "results": [hand(table)]},
        {"lines": [(1, "new")], "results": [hand(table, 2), match(table)]},
    ):
        with pytest.raises(StoreError, match="stored already"):
            await store.tables.save(table.id, info=paused, **repeated)
    assert await store.tables.load(table.id) == (table, ["first"])
    assert await sql(database_url, "SELECT DISTINCT hands, matches FROM totals") == [(1, 1)]


async def test_tables_are_found_by_stage_and_place(store):
    ago = [NOW - timedelta(days=days) for days in range(10)]
    lobby = await saved(store, stage=Stage.LOBBY, since=ago[1])
    playing = await saved(store, channel=7)
    old = await saved(store, stage=Stage.PAUSED, since=ago[8], server=None, channel=8)
    older = await saved(store, stage=Stage.PAUSED, since=ago[9], server=5, channel=9)
    recent = await saved(store, stage=Stage.PAUSED, since=ago[2])
    await saved(store, stage=Stage.CLOSED, since=ago[9])

    assert await store.tables.running() == [lobby.id, playing.id]
    assert await store.tables.paused_before(ago[7], 5) == [older.id, old.id]
    assert await store.tables.paused_before(ago[7], 1) == [older.id]
    assert await store.tables.unclosed(server_id=SERVER) == [recent.id, lobby.id, playing.id]
    assert await store.tables.unclosed(channel_id=CHANNEL) == [recent.id, lobby.id]
    assert len(await store.tables.unclosed()) == 5


async def test_a_person_is_at_a_table_until_they_leave_or_it_closes(store):
    table = await saved(store, AYSE, stage=Stage.PAUSED)
    for role in Role:
        changed = replace(table, participants=(replace(AYSE, role=role),))
        await store.tables.save(table.id, info=changed)
        gone = role in (Role.LEFT, Role.REMOVED, Role.INVITED)
        assert await store.tables.tables_of(AYSE.id) == ([] if gone else [table.id])
    await store.tables.save(table.id, info=replace(table, stage=Stage.CLOSED))
    assert await store.tables.tables_of(AYSE.id) == []


async def test_addresses_are_remembered_replaced_and_dropped(store):
    table = await saved(store, AYSE, BORA)
    for owner, address in [
        (0, Address(1, 2)),
        (AYSE.id, Address(3, 4)),
        (BORA.id, Address(5, 6)),
        (0, Address(1, 2**62)),
        (BORA.id, None),
    ]:
        await store.tables.remember(table.id, owner, address)
    assert await store.tables.addresses(table.id) == {0: Address(1, 2**62), AYSE.id: Address(3, 4)}


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET format = 2",
        "UPDATE tables SET stage = 'dancing'",
        "UPDATE tables SET options = '[]'",
        """UPDATE tables SET options = '{"format": 2}'""",
        """UPDATE tables SET options = '{"format": 1, "game": "chess"}'""",
        """UPDATE tables SET options = '{"format": 1, "colour": "red"}'""",
        "UPDATE sitters SET role = 'king'",
        "DELETE FROM entries WHERE number = 0",
    ],
)
async def test_an_unreadable_table_can_be_set_aside(store, database_url, damage):
    table = await saved(store, AYSE)
    await store.tables.save(table.id, lines=[(0, "first"), (1, "second")])
    await sql(database_url, damage)
    with pytest.raises(Unreadable, match=str(table.id)):
        await store.tables.load(table.id)

    await store.tables.set_aside(table.id)
    assert await store.tables.load(table.id) is None
    assert await store.tables.unclosed() == []
    assert await store.tables.tables_of(AYSE.id) == []
    assert await sql(database_url, "SELECT line FROM entries WHERE number = 1") == [("second",)]


@sqlite_only
@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET line = line || CAST(x'ff' AS TEXT)",
        "UPDATE tables SET options = '{'",
        "UPDATE tables SET since = 'soon'",
    ],
)
async def test_what_only_sqlite_would_hold_is_unreadable_too(store, database_url, damage):
    table = await saved(store, AYSE)
    await store.tables.save(table.id, lines=[(0, "deal R1 R2")])
    await sql(database_url, damage)
    with pytest.raises(Unreadable) as raised:
        await store.tables.load(table.id)
    assert "R1" not in str(raised.value)
