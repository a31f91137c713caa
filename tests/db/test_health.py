"""Whatever refuses moves also fails `ping` and `inspect_database`, which name it."""

import asyncio
import shutil
from pathlib import Path

import pytest

from okeybot.db import backends
from okeybot.db.backends import backend_for
from okeybot.db.errors import Damaged, Misconfigured, StoreError, Unreadable
from okeybot.hosting.database import back_up, inspect_database
from testkit.store.databases import postgres_only, sql, sqlite_only
from testkit.store.faults import PAGE, no_room, zero_page
from testkit.store.samples import AYSE, BORA, info
from testkit.store.stores import Store


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(backends, "LOCK_WAIT", 0.05)


async def both_fail(store, url, cause, kind=StoreError):
    for check in (store.ping, lambda: inspect_database(url)):
        with pytest.raises(kind, match=cause) as raised:
            await check()
        assert isinstance(raised.value, Unreadable) == (kind is Damaged)


async def seat(store, person, lines=("draw",)):
    table = info(person)
    await store.tables.save(table.id, info=table, lines=list(enumerate(lines)))
    return table.id


async def damage(store, *table, **place):
    await store.close()
    zero_page(store.location, *table, **place)
    await store.open()


async def test_a_lock_is_named_while_it_lasts(store, database_url):
    with backend_for(database_url).migrator().begin() as other:
        if database_url.startswith("postgres"):
            other.exec_driver_sql("LOCK entries IN EXCLUSIVE MODE")
        await both_fail(store, database_url, "locked")
    await store.ping()


@sqlite_only
async def test_a_full_disk_is_named_while_it_lasts(store, database_url, monkeypatch):
    usage = shutil.disk_usage(store.location)._replace(free=0)
    with no_room(), monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _folder: usage)
        await both_fail(store, database_url, "the disk is full")
    await store.ping()


@sqlite_only
async def test_a_ping_writes_next_to_nothing(store):
    with no_room(10 * PAGE):
        await store.ping()


@postgres_only
async def test_a_read_only_server_is_named(store, database_url):
    name = database_url.rpartition("/")[2]
    await sql(database_url, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    await both_fail(store, database_url, "read-only")


@sqlite_only
@pytest.mark.parametrize("table", ["entries", "people"])
async def test_a_zeroed_page_is_named(store, database_url, table):
    await damage(store, table)
    await both_fail(store, database_url, "damaged", Damaged)


@sqlite_only
async def test_damage_deep_in_a_file_fails_ping_once_met(store, database_url):
    table_id = await seat(store, AYSE, [f"line {number}." * 20 for number in range(200)])
    await damage(store, holding=b"line 100.")
    await store.ping()
    with pytest.raises(Damaged):
        await store.tables.load(table_id)
    await both_fail(store, database_url, "damaged", Damaged)


@sqlite_only
async def test_a_table_with_a_damaged_log_can_be_set_aside_and_stops_no_other_save(store):
    table_id = await seat(store, AYSE)
    await damage(store, "entries")
    with pytest.raises(Unreadable):
        await store.tables.load(table_id)

    move, _, lobby = await asyncio.gather(
        store.tables.save(table_id, lines=[(1, "throw R1")]),
        store.tables.set_aside(table_id),
        seat(store, BORA, ()),
        return_exceptions=True,
    )

    assert isinstance(move, Damaged)
    assert await store.tables.tables_of(AYSE.id) == []
    assert await store.tables.running() == [lobby]


@sqlite_only
async def test_inspecting_leaves_a_restored_backup_byte_for_byte(store, database_url, tmp_path):
    await seat(store, AYSE)
    copy = Path(tmp_path, "restored", "okey.db")
    copy.parent.mkdir()
    backend_for(database_url).copy_to(copy)
    before = copy.read_bytes()
    assert "open tables: 1" in await inspect_database(f"sqlite:///{copy}")
    assert {file: file.read_bytes() for file in copy.parent.iterdir()} == {copy: before}


@sqlite_only
async def test_a_backup_beside_an_old_log_is_refused_unharmed(store, database_url, tmp_path):
    copy = tmp_path / "restored.db"
    back_up(database_url, copy)
    await seat(store, AYSE)
    old_log = Path(shutil.copy(f"{store.location}-wal", f"{copy}-wal"))
    url, before = f"sqlite:///{copy}", copy.read_bytes()
    for attempt in (Store(url).open, lambda: inspect_database(url)):
        with pytest.raises(Misconfigured, match=r"restored\.db-wal is left from"):
            await attempt()
    assert copy.read_bytes() == before
    old_log.unlink()
    assert "open tables: 0" in await inspect_database(url)
