import asyncio
import json
import logging
import os
import sqlite3
import time
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import BigInteger, Boolean, Date, Float, Integer, Text

from okeybot.db import scrubbing
from okeybot.db.columns import Moment, StoredOptions, metadata
from okeybot.db.personal import declared
from okeybot.features.moderation.model import ModAction
from okeybot.features.scores.model.records import PastParticipant
from okeybot.hosting.database import back_up
from okeybot.tables import Options
from okeybot.tables.info import Address
from okeybot.tables.person import Person
from testkit.standin.process import until
from testkit.store.databases import sql, sqlite_only
from testkit.store.samples import AYSE, BORA, CEM, NOW, SERVER, info, left, play, rule
from testkit.store.stores import Store

DM = 600_000_000_000_000_123


async def fill(store):
    """Ayşe plays in two servers and alone, and both moderates and is barred."""
    await store.people.save(Person(AYSE.id, "tr", dm_channel_id=DM))
    together, _ = await play(store, AYSE, BORA, CEM)
    await play(store, AYSE)
    await play(store, AYSE, BORA, server=5)
    alone, _ = await play(store, AYSE, server=None, channel=DM)
    await store.tables.remember(alone, 0, Address(DM, 1))
    running = info(left(AYSE), BORA)
    await store.tables.save(running.id, info=running, lines=[(0, "deal 0 secret R1")])
    await store.tables.remember(running.id, AYSE.id, Address(DM, 2))
    await store.callers.set(SERVER, AYSE.id, True)
    await store.records.close_season(5, 1, NOW)
    await rule(store, ModAction.BAR, AYSE, by=BORA)
    await rule(store, ModAction.BAR, CEM, by=AYSE)
    return together, running


async def tables_with(url, *traces):
    rows = {name: repr(await sql(url, f"SELECT * FROM {name}")) for name in metadata.tables}
    return {name for name in rows if any(str(trace) in rows[name] for trace in traces)}


def in_files(store, person):
    path, data = Path(store.location), b""
    for file in path.parent.glob(f"{path.name}*"):
        with suppress(FileNotFoundError):
            data += file.read_bytes()
    return person.name.encode() in data or person.id.to_bytes(8) in data


async def test_an_export_has_their_data_and_no_wall_or_other_name(store):
    await fill(store)
    text = (await store.export(AYSE.id)).decode()
    data = json.loads(text)
    assert data["settings"][0]["dm_channel_id"] == str(DM)
    assert [one["scores"] for one in data["matches"]] == [[5, 3, 2, 1]] * 4
    assert len(data["hands"]) == 4
    assert AYSE.name in text and CEM.name not in text and "secret" not in text


def test_every_id_is_declared_as_a_persons_or_is_known_to_be_something_elses():
    things = "server channel dm_channel message table tournament contest day discord"
    others = {"id", "number", "scope", "role", "games_channel", "sent_in", "posted_in"}
    others |= {f"{each}_id" for each in things.split()}
    columns = (column for table in metadata.tables.values() for column in table.c)
    ids = {str(c) for c in columns if isinstance(c.type, BigInteger) and c.name not in others}
    assert ids and ids <= {str(each.column) for each in declared()}


def a_value(column):
    """Ayşe's id or name where it can stand, and else any value that the column takes."""
    if "personal" in column.info:
        return AYSE.id
    if column.name == "name" and "person_id" in column.table.c:
        return AYSE.name
    kinds = {Boolean: False, Integer: 1, Float: 1, Text: "x", Date: NOW.date(), Moment: NOW}
    kinds[StoredOptions] = Options()
    return next((value for kind, value in kinds.items() if isinstance(column.type, kind)), [])


async def test_every_declared_column_is_exported_and_erased(store, database_url):
    def fill_every_table(connection):
        for table in metadata.sorted_tables:
            connection.execute(table.insert(), {each.name: a_value(each) for each in table.c})

    await store.database.write(fill_every_table)
    holders = {each.column.table.name for each in declared()}
    assert await tables_with(database_url, AYSE.id, AYSE.name) == holders

    data = json.loads(await store.export(AYSE.id))
    assert [each.heading for each in declared() if each.heading and not data[each.heading]] == []
    await store.forget(AYSE.id)
    assert await tables_with(database_url, AYSE.id, AYSE.name) == set()


async def test_erasing_lifts_no_bar(store):
    await fill(store)
    await store.forget(AYSE.id)
    assert await store.rulings.is_barred(SERVER, AYSE.id)
    await rule(store, ModAction.LIFT, AYSE, by=BORA)
    assert not await store.rulings.is_barred(SERVER, AYSE.id)


async def test_forgetting_leaves_no_trace_in_any_column(store, database_url):
    await fill(store)
    traces = (AYSE.id, AYSE.name, DM)
    assert await tables_with(database_url, *traces) >= {"people", "tables", "addresses", "duels"}
    await store.forget(AYSE.id)
    assert await tables_with(database_url, *traces) == set()
    assert await store.people.get(AYSE.id) == Person(AYSE.id)


async def test_forgetting_leaves_other_peoples_results_whole(store):
    together, running = await fill(store)
    stats = await store.records.stats(BORA.id, SERVER)
    past, hands = await store.records.match(together), await store.records.score_sheet(together)
    await store.forget(AYSE.id)

    assert await store.records.stats(BORA.id, SERVER) == stats
    (hand,) = hands
    others = {seat: who for seat, who in hand.people.items() if seat != AYSE.seat}
    assert BORA.id in others.values()
    assert await store.records.score_sheet(together) == (replace(hand, people=others),)
    nobody = PastParticipant(None, None, AYSE.seat, won=True, left=False)
    history = await store.records.history(BORA.id, SERVER)
    assert history.items == (replace(past, participants=(nobody, *past.participants[1:])),)
    loaded = await store.tables.load(running.id)
    assert loaded == (replace(running, participants=(BORA,)), ["deal 0 secret R1"])
    _, (afresh, _bora) = await play(store, AYSE, BORA)
    assert afresh.before == 1000


async def leave_stray_copy(url, person):
    """A large database strews such copies as it moves rows; secure_delete never reaches them."""
    await sql(
        url,
        "PRAGMA secure_delete = OFF",
        f"CREATE TABLE stray AS SELECT zeroblob(40000), {person.id}",
        "DROP TABLE stray",
    )


@pytest.fixture
def rebuilds(monkeypatch, caplog):
    """Hurries the scrubber, and gives a function that counts its rebuilds."""
    monkeypatch.setattr(scrubbing, "LOOK_EVERY", 0.01)
    caplog.set_level(logging.INFO)
    return lambda: caplog.text.count("Rebuilt")


async def erase_with_a_stray_copy(store, url):
    await fill(store)
    await leave_stray_copy(url, AYSE)
    await store.forget(AYSE.id)


@sqlite_only
async def test_forgetting_leaves_no_trace_in_the_files(store, database_url, rebuilds, caplog):
    await play(store, AYSE)
    for name in ("-before-0006", "-before-0002.0123abcd.part"):
        back_up(database_url, Path(store.location + name))
    await erase_with_a_stray_copy(store, database_url)
    await until(rebuilds)
    assert in_files(store, BORA) and not in_files(store, AYSE)
    assert "-before-0006, which was kept from before an upgrade" in caplog.text


@sqlite_only
async def test_erasures_share_a_rebuild_and_the_stop_does_the_last(store, database_url, rebuilds):
    await erase_with_a_stray_copy(store, database_url)
    await until(rebuilds)
    await leave_stray_copy(database_url, CEM)
    await store.forget(CEM.id)
    await asyncio.sleep(0.1)
    assert rebuilds() == 1
    await store.close()
    assert in_files(store, BORA) and not in_files(store, CEM)


@sqlite_only
async def test_erasing_someone_with_no_data_writes_nothing(store, rebuilds):
    await play(store, BORA)
    log = Path(f"{store.location}-wal")
    before = log.read_bytes()
    await store.forget(AYSE.id)
    assert log.read_bytes() == before
    await store.close()
    assert not rebuilds()


@sqlite_only
@pytest.mark.parametrize("wait", ["QUIET", "OVERDUE"])
async def test_a_large_file_waits_for_a_lull_or_a_day(
    store, database_url, rebuilds, monkeypatch, wait
):
    monkeypatch.setattr(scrubbing, "SMALL", 0)
    await erase_with_a_stray_copy(store, database_url)
    await asyncio.sleep(0.1)
    assert not rebuilds()
    monkeypatch.setattr(scrubbing, wait, 0)
    await until(rebuilds)
    assert in_files(store, BORA) and not in_files(store, AYSE)


@sqlite_only
async def test_a_save_calls_off_a_large_rebuild(store, database_url, rebuilds, monkeypatch):
    scrubbers, note_save = set(), scrubbing.Scrubber.note_save
    monkeypatch.setattr(scrubbing.Scrubber, "note_save", lambda s: scrubbers.add(s) or note_save(s))
    monkeypatch.setattr(scrubbing, "SMALL", 0)
    rows = "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 100000) SELECT i FROM n"
    await sql(database_url, f"CREATE TABLE ballast AS {rows}")
    await erase_with_a_stray_copy(store, database_url)
    monkeypatch.setattr(scrubbing, "QUIET", 0)
    async with asyncio.timeout(30):
        while not any(each.rebuilding for each in scrubbers):
            await asyncio.sleep(0)
    await store.callers.set(SERVER, BORA.id, True)
    assert in_files(store, AYSE)
    await until(rebuilds)
    assert not in_files(store, AYSE)


@sqlite_only
async def test_the_log_is_emptied_once_a_long_read_is_over(store, database_url, rebuilds):
    await fill(store)
    with closing(sqlite3.connect(store.location)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM people").fetchall()
        await store.forget(AYSE.id)
        await until(rebuilds)
        assert in_files(store, AYSE)
    await until(lambda: not in_files(store, AYSE))


@sqlite_only
async def test_a_rebuild_that_is_owed_outlives_a_crash(store, database_url, rebuilds, monkeypatch):
    monkeypatch.setattr(scrubbing, "LOOK_EVERY", 1000)
    await erase_with_a_stray_copy(store, database_url)
    await asyncio.sleep(0)
    monkeypatch.setattr(scrubbing, "LOOK_EVERY", 0.01)
    restarted = Store(database_url)
    await restarted.open()
    await until(rebuilds)
    assert not in_files(store, AYSE)
    await restarted.close()


@sqlite_only
async def test_only_the_bots_own_copy_goes_after_two_weeks(store, rebuilds, caplog):
    await store.close()
    ages = {"-before-0002": 15, "-before-0006": 13, "-before-holiday": 15}
    old, *kept = files = [Path(store.location + name) for name in ages]
    for file, days in zip(files, ages.values(), strict=True):
        file.touch()
        os.utime(file, (time.time() - days * 86400,) * 2)
    await store.open()
    await until(lambda: "two weeks old" in caplog.text)
    await store.close()
    assert not old.exists() and all(file.exists() for file in kept)
