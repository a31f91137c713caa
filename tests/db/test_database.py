import asyncio
import logging
import os
import socket
import sys
import threading
import traceback
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from sqlalchemy import event, text

from okeybot.db import backends, claim
from okeybot.db.backends import backend_for
from okeybot.db.errors import Permanent, StoreError, Unreadable
from okeybot.hosting.database import inspect_database
from testkit.store.databases import postgres_only, sql, sqlite_only
from testkit.store.rival import rival_for
from testkit.store.samples import AYSE, BORA, info, play
from testkit.store.stores import Store

WALL = "deal 0 secret-salt R1 K5"


@pytest.fixture
async def table(store):
    table = info(AYSE)
    await store.tables.save(table.id, info=table)
    return table


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(backends, "LOCK_WAIT", 0.1)


def lines(store, table, numbers, line="draw"):
    saves = [store.tables.save(table.id, lines=[(number, line)]) for number in numbers]
    return asyncio.gather(*saves, return_exceptions=True)


async def log_of(store, table):
    return (await store.tables.load(table.id))[1]


async def writers_engine(store):
    return await store.database.write(lambda connection: connection.engine)


async def watch_transactions(store):
    """A list that grows by one with each transaction that the writer begins."""
    begun = []
    event.listen(await writers_engine(store), "engine_connect", begun.append)
    return begun


async def test_saves_that_wait_together_share_one_commit_and_leave_no_task(store, table):
    count = 400
    commits = await watch_transactions(store)
    tasks = asyncio.all_tasks()
    assert await lines(store, table, range(count)) == [None] * count
    assert len(commits) == 1
    assert asyncio.all_tasks() == tasks
    assert await log_of(store, table) == ["draw"] * count


async def test_a_transaction_is_committed_without_the_event_loops_help(store, table):
    committed = threading.Event()
    event.listen(await writers_engine(store), "commit", lambda _connection: committed.set())
    saving = asyncio.create_task(store.tables.save(table.id, info=table, lines=[(0, "draw")]))
    for _ in range(2):  # to the queue, and on to the writer
        await asyncio.sleep(0)

    assert committed.wait(30)

    await saving
    assert await log_of(store, table) == ["draw"]


async def test_a_save_with_one_bad_line_stores_none_of_its_lines(store, table):
    with pytest.raises(StoreError, match="does not agree"):
        await store.tables.save(table.id, lines=[(0, "draw"), (1, "throw R1"), (1, "again")])
    assert await log_of(store, table) == []


async def test_a_bad_move_among_moves_fails_alone(store, table):
    answers = await lines(store, table, [0, 1, 1, 2])
    assert [isinstance(answer, StoreError) for answer in answers] == [False, False, True, False]
    assert await log_of(store, table) == ["draw"] * 3


async def test_moves_are_saved_after_the_writer_has_lost_its_connection(store, table):
    with pytest.raises(StoreError):
        await store.database.write(lambda connection: connection.invalidate())
    for number in range(2):
        assert await lines(store, table, [number]) == [None]
    assert await log_of(store, table) == ["draw"] * 2


@sqlite_only
async def test_a_refused_commit_leaves_no_transaction_open_under_the_next_move(store, table):
    def refused_only_at_the_commit(connection):
        connection.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
        connection.exec_driver_sql(f"INSERT INTO entries VALUES ({info().id}, 0, 'no info')")

    with pytest.raises(StoreError, match="does not agree"):
        await store.database.write(refused_only_at_the_commit)
    assert await lines(store, table, [0]) == [None]
    assert await log_of(store, table) == ["draw"]


async def test_bad_saves_fail_alone(store, table):
    unknown, too_far = info(), replace(info(), channel_id=2**64)
    answers = await asyncio.gather(
        store.tables.save(table.id, lines=[(0, "first")]),
        store.tables.save(table.id, lines=[(0, "again")]),
        store.tables.save(unknown.id, lines=[(0, "no info")]),
        play(store, AYSE, BORA),
        store.tables.save(too_far.id, info=too_far),
        store.tables.save(table.id, lines=[(1, "second")]),
        return_exceptions=True,
    )
    assert [at for at, answer in enumerate(answers) if isinstance(answer, StoreError)] == [1, 2, 4]
    assert await log_of(store, table) == ["first", "second"]
    assert (await store.records.stats(AYSE.id, None)).wins == 1


async def test_a_caller_who_gives_up_harms_nobody(store, table):
    impatient = asyncio.create_task(store.tables.save(table.id, lines=[(0, "draw")]))
    patient = lines(store, table, [1])
    await asyncio.sleep(0)
    impatient.cancel()
    assert await patient == [None]
    assert await log_of(store, table) == ["draw"] * 2


async def test_closing_finishes_waiting_saves_and_refuses_later_ones(store, table):
    waiting = lines(store, table, range(3))
    await asyncio.sleep(0)
    await store.close()
    await store.close()
    assert await waiting == [None] * 3
    for late in (store.ping(), store.tables.save(table.id, lines=[(3, "draw")])):
        with pytest.raises(StoreError, match="not open"):
            await late
    await store.open()
    assert await log_of(store, table) == ["draw"] * 3


async def test_a_locked_database_refuses_all_who_wait_in_one_try(
    impatient, store, table, database_url
):
    tries = await watch_transactions(store)
    with backend_for(database_url).migrator().begin() as other:
        if database_url.startswith("postgres"):
            other.exec_driver_sql("LOCK entries IN EXCLUSIVE MODE")
        refusals = await lines(store, table, range(100))
        assert await log_of(store, table) == []
    assert all(isinstance(each, StoreError) and "lock" in str(each) for each in refusals)
    assert len(tries) == 1
    assert await lines(store, table, [0]) == [None]


@sqlite_only
async def test_a_full_database_refuses_until_there_is_room(store, table):
    async def allow(pages):
        pragma = f"PRAGMA max_page_count = {pages}"
        await store.database.write(lambda connection: connection.exec_driver_sql(pragma).all())

    await allow(1)
    refusals = await lines(store, table, range(5), "x" * 9000)
    assert all(isinstance(each, StoreError) and "full" in str(each) for each in refusals)
    with pytest.raises(StoreError, match="full"):
        await store.ping()
    await allow(10_000)
    assert await lines(store, table, range(5), "x" * 9000) == [None] * 5
    await store.ping()


async def test_a_slow_read_holds_up_neither_the_event_loop_nor_other_reads(store, table):
    begun, let_go = threading.Event(), threading.Event()
    slow = asyncio.create_task(store.database.read(lambda _: begun.set() or let_go.wait(10)))
    await asyncio.to_thread(begun.wait)
    assert await log_of(store, table) == []
    let_go.set()
    assert await slow


async def test_no_error_or_log_holds_a_wall(store, table, caplog):
    caplog.set_level(logging.DEBUG)
    await store.tables.save(table.id, lines=[(0, WALL)])
    assert await log_of(store, table) == [WALL]
    for entry in [(0, WALL), (None, WALL), (1, {WALL}), (1, WALL + "\ud800"), (2**70, WALL)]:
        with pytest.raises(StoreError) as raised:
            await store.tables.save(table.id, lines=[entry])
        assert "secret" not in "".join(traceback.format_exception(raised.value))
        assert "\n" not in str(raised.value)
    assert "secret" not in caplog.text


@sqlite_only
async def test_bytes_that_are_not_text_are_no_outage_and_are_not_quoted(store, table, database_url):
    await store.tables.save(table.id, lines=[(0, WALL)])
    await sql(database_url, "UPDATE entries SET line = line || CAST(x'ff' AS TEXT)")
    with pytest.raises(Unreadable, match="not text") as raised:
        await store.tables.load(table.id)
    assert "secret" not in "".join(traceback.format_exception(raised.value))


@sqlite_only
async def test_sqlite_syncs_every_commit(store):
    def pragmas(connection):
        names = ("journal_mode", "synchronous")
        return [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]

    assert await store.database.write(pragmas) == ["wal", 2]


@pytest.mark.parametrize("killed", [True, False])
async def test_one_process_at_a_time_has_the_database(database_url, killed):
    first, second = Store(database_url), Store(database_url)
    async with rival_for(database_url) as other:
        await first.open()
        await second.open()  # the same process may, as after a restart that closed nothing
        await first.close()
        assert (await other.open()).startswith("Another okeybot is using")
        await second.close()
        assert await other.open() == "open"
        with pytest.raises(StoreError, match="Another okeybot"):
            await first.open()
        assert "open tables: 0" in await inspect_database(database_url)
        assert (await other.end(killed=killed) == 0) != killed
    await first.open()
    await first.close()


@postgres_only
async def test_a_lost_connection_is_made_again_with_its_lock(store, table, database_url):
    here = "datname = current_database() AND pid <> pg_backend_pid()"
    await store.ping()
    await sql(
        database_url, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {here}"
    )
    assert await lines(store, table, [0]) == [None]
    assert await log_of(store, table) == ["draw"]
    locks = (
        f"SELECT 1 FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE {here}"
        f" AND objsubid = 2 AND classid = {claim.ALONE}"
    )
    assert len(await sql(database_url, locks)) == 1


@postgres_only
async def test_a_load_waits_for_a_commit_whose_outcome_is_unknown(store, table, database_url):
    def lose_connection(_connection):
        raise ConnectionResetError("connection lost")

    event.listen(await writers_engine(store), "commit", lose_connection, once=True)
    with pytest.raises(StoreError, match="connection lost"):
        await store.tables.save(table.id, lines=[(0, "draw")])
    # Stands in for the lost session, which the server has yet to finish.
    lost = backend_for(database_url).writer().engine
    with lost.begin() as connection:
        connection.exec_driver_sql(f"INSERT INTO entries VALUES ({table.id}, 0, 'draw')")
        loading = asyncio.create_task(log_of(store, table))
        await asyncio.sleep(0.1)
    assert await loading == ["draw"]
    lost.dispose()


async def refusals(url, permanent=True):
    """What opening and inspecting each say."""
    said = []
    for attempt in (Store(url).open, lambda: inspect_database(url)):
        with pytest.raises(StoreError) as raised:
            await attempt()
        assert isinstance(raised.value, Permanent) == permanent
        said.append(str(raised.value))
    return said


async def test_a_newer_releases_database_is_refused(store, database_url):
    await store.close()
    await sql(database_url, "UPDATE alembic_version SET version_num = '9999'")
    assert all("newer release" in line for line in await refusals(database_url))


async def test_a_file_that_cannot_be_a_database_is_named_and_left_alone(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("not a database\n" * 100)
    for path in (notes, notes / "okeybot.db", tmp_path):
        assert all(str(tmp_path) in line for line in await refusals(f"sqlite:///{path}"))
    assert notes.read_text() == "not a database\n" * 100


@sqlite_only
async def test_a_read_only_file_is_refused_at_the_start(store, database_url, monkeypatch):
    await store.close()
    # File modes do not bind root, who often runs the tests.
    monkeypatch.setattr(os, "access", lambda path, _mode: str(path) != store.location)
    assert all("cannot be written" in line for line in await refusals(database_url))


async def test_a_server_that_is_down_is_named_without_its_password():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{unheard.getsockname()[1]}/okey"
        for line in await refusals(
            f"postgres://okey:hunter2@{place}?password=hunter2", permanent=False
        ):
            assert place in line and "hunter2" not in line


async def test_missing_psycopg_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert all("okeybot[postgres]" in line for line in await refusals("postgres://127.0.0.1/okey"))


async def test_inspecting_creates_nothing_and_opening_creates_the_folders(tmp_path):
    path = tmp_path / "yeni klasör %20 @100%" / "okey #1.db"
    url = f"sqlite+aiosqlite:///{path}"
    store = Store(url)
    assert "will be created" in await inspect_database(url)
    assert not path.parent.exists()
    await store.open()
    await play(store, AYSE)
    assert await inspect_database(url) == f"{path} (open tables: 0, matches on record: 1)"
    await store.close()


@postgres_only
async def test_a_url_means_what_it_means_to_psql(database_url):
    query = "connect_timeout=10&keepalives=1&channel_binding=prefer&application_name=a+b"
    store = Store(f"{database_url}?{query}&options=-c%20work_mem%3D5MB")
    await store.open()
    asked = text("SELECT current_setting('application_name'), current_setting('work_mem')")
    assert await store.database.rows(asked) == [("a+b", "5MB")]
    await store.close()
    for line in await refusals(f"{database_url}?channel_binding=require", permanent=False):
        assert "channel binding required" in line  # this server has no TLS


@postgres_only
async def test_a_url_that_can_never_work_is_a_permanent_fault(database_url):
    for end, cause in [
        ("?sslmod=require", "sslmod"),
        ("?sslmode=yes", "sslmode"),
        ("?connect_timeout=soon", "connect_timeout"),
        ("?password=hunter2%", "URL is wrong"),
        ("_missing", "does not exist"),
    ]:
        for line in await refusals(database_url + end):
            assert cause in line and "hunter2" not in line


@postgres_only
async def test_a_server_that_falls_silent_refuses_the_move(database_url, monkeypatch):
    server, flowing, relays = urlsplit(database_url), asyncio.Event(), []

    async def pipe(reader, writer):
        while (data := await reader.read(2**16)) and await flowing.wait():
            writer.write(data)
        writer.close()

    async def relay(reader, writer):
        relays.append(asyncio.current_task())
        far_reader, far_writer = await asyncio.open_connection(server.hostname, server.port)
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

    monkeypatch.setattr(backends.PostgreSQL, "TIMEOUT", 0.5)
    flowing.set()
    async with await asyncio.start_server(relay, "127.0.0.1", 0) as proxy:
        port = proxy.sockets[0].getsockname()[1]
        store = Store(f"{database_url}?port={port}&connect_timeout=2")
        await store.open()
        flowing.clear()
        with pytest.raises(StoreError, match="cannot be written"):
            await asyncio.wait_for(play(store, AYSE), 30)
        flowing.set()
        await play(store, AYSE)
        await store.close()
        await asyncio.gather(*relays, return_exceptions=True)
