"""Stores that share one PostgreSQL database, as processes do."""

import asyncio
import threading
from dataclasses import replace
from datetime import timedelta

import pytest

from okeybot.cluster import peers
from okeybot.core.admission import SEATED_ELSEWHERE
from okeybot.db import claim
from okeybot.db.backends import backend_for
from okeybot.db.copying import copy_database
from okeybot.db.errors import Conflict, InUse, Lost, StoreError
from okeybot.db.shards import ShardSet, WrongProcess
from okeybot.features.lobby.service.lobbies import NewTable
from okeybot.rules import Refusal
from okeybot.tables import Member, Options, Person, Place, Stage
from testkit.standin.process import until
from testkit.store.databases import postgres_only, sql
from testkit.store.rival import rival_for
from testkit.store.samples import AYSE, BORA, info, left
from testkit.store.stores import Store

SERVERS = (2 << 22, 3 << 22)  # on shards 0 and 1 of two
CUT_OFF = (
    "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
    " WHERE datname = current_database() AND pid <> pg_backend_pid()"
)


@pytest.fixture
async def stores(database_url):
    """Both start at once, on an empty database."""
    both = [Store(database_url, ShardSet(2, (n,))) for n in (0, 1)]
    await asyncio.gather(*(store.open() for store in both))
    yield both
    for store in both:
        await store.app.core.tables.close()
        await store.close()


@pytest.fixture
def apps(stores):
    return [store.app for store in stores]


async def seat(store, *people, **table):
    table = info(*people, **table)
    await store.tables.save(table.id, info=table)
    return table


def open_lobby(app, person):
    place = Place(SERVERS[app.core.processes.shards.ids[0]], 7)
    return app.lobbies.open(NewTable(Member(person.id, person.name), place, Options(), "en"))


async def test_the_database_allows_a_person_one_live_seat_and_five_slow_ones(store):
    live = await seat(store, AYSE)
    slow = [await seat(store, AYSE, timer=86400) for _ in range(5)]
    for table in (live, *slow):
        await store.tables.save(table.id, info=replace(table, stage=Stage.PAUSED))
    for options in ({}, {"timer": 86400}):
        with pytest.raises(Conflict):
            await seat(store, BORA, AYSE, **options)
    assert await store.tables.tables_of(BORA.id) == []

    await store.tables.save(slow[2].id, info=replace(slow[2], participants=(left(AYSE),)))
    await store.tables.save(live.id, info=replace(live, options=slow[0].options))
    await seat(store, AYSE)
    assert len(await store.tables.tables_of(AYSE.id)) == 6


async def test_a_standby_opens_once_the_other_process_is_dead(database_url, monkeypatch):
    monkeypatch.setattr(claim, "HEAD_START", 0)
    standby = Store(database_url)
    async with rival_for(database_url) as other:
        assert await other.open() == "open"
        opening = asyncio.create_task(standby.open(standby=True))
        done, _waiting = await asyncio.wait([opening], timeout=0.4)
    await opening
    assert not done
    await seat(standby, AYSE)
    await standby.close()


@postgres_only
async def test_a_shard_has_one_process_and_all_agree_on_the_count(stores, database_url, tmp_path):
    await stores[0].close()
    for share, why in [
        (ShardSet(2, (0, 1)), "runs shard 1"),
        (ShardSet(3, (2,)), "OKEYBOT_SHARDS=2"),
        (ShardSet(), "is using"),
    ]:
        with pytest.raises(InUse, match=why):
            await Store(database_url, share).open()
    with pytest.raises(InUse):
        await copy_database(database_url, f"sqlite:///{tmp_path / 'copy.db'}", print)
    await stores[0].open()  # nobody who was refused has kept shard 0


@postgres_only
async def test_a_process_goes_on_after_an_outage_unless_another_had_its_shard(stores, database_url):
    tables = [await seat(store, server=SERVERS[n]) for n, store in enumerate(stores)]
    await sql(database_url, CUT_OFF)
    usurper = Store(database_url, ShardSet(2, (1,)))
    await usurper.open()
    await usurper.close()  # so the lock is free again, and is no proof of anything

    await stores[0].tables.save(tables[0].id, lines=[(0, "kept")])
    with pytest.raises(Lost):
        await stores[1].tables.save(tables[1].id, lines=[(0, "stale")])
    with pytest.raises(Lost):
        await stores[1].watch()
    assert await sql(database_url, "SELECT line FROM entries") == [("kept",)]
    await usurper.open()
    await usurper.close()


@postgres_only
async def test_one_process_commits_while_another_is_in_mid_transaction(stores):
    begun, over = threading.Event(), threading.Event()

    def dawdle(connection):
        connection.exec_driver_sql("INSERT INTO callers VALUES (1, 1)")
        begun.set()
        over.wait(30)

    slow = asyncio.create_task(stores[0].database.write(dawdle))
    await until(begun.is_set)
    table = await seat(stores[1], AYSE, server=SERVERS[1])
    over.set()
    await slow
    assert await stores[0].tables.tables_of(AYSE.id) == [table.id]


@postgres_only
async def test_no_migration_runs_under_an_older_release(stores, database_url, next_release):
    await stores[0].close()
    next_release("pass")
    newer = Store(database_url, ShardSet(2, (0,)))
    with pytest.raises(InUse, match="stop all its processes"):
        await newer.open()
    await sql(database_url, CUT_OFF)
    await newer.open()
    with pytest.raises(Lost):
        await seat(stores[1], server=SERVERS[1])
    await newer.close()


@postgres_only
async def test_changed_settings_are_seen_everywhere_and_undo_no_others(apps):
    here, there = (app.core.preferences for app in apps)

    async def both_see(person):
        async with asyncio.timeout(10):
            while (await here.of(AYSE.id), await there.of(AYSE.id)) != (person, person):
                await asyncio.sleep(0.01)

    await both_see(Person(AYSE.id))
    await both_see(await here.change(AYSE.id, locale="tr"))
    await asyncio.gather(here.change(AYSE.id, language="tr"), there.change(AYSE.id, dm_rack=True))
    await both_see(Person(AYSE.id, "tr", locale="tr", dm_rack=True))
    await apps[1].privacy.forget(AYSE.id)
    await both_see(Person(AYSE.id))


@postgres_only
async def test_two_processes_that_seat_someone_at_once_seat_them_once(apps):
    results = await asyncio.gather(*(open_lobby(app, AYSE) for app in apps), return_exceptions=True)
    (refusal,) = (each for each in results if isinstance(each, Refusal))
    assert refusal.sentence is SEATED_ELSEWHERE
    assert await apps[0].core.table_store.tables_of(AYSE.id) == [refusal.values["table"].id]


@postgres_only
async def test_anothers_table_can_be_read_but_is_never_run_or_changed(apps, monkeypatch):
    monkeypatch.setattr(peers, "FINISH_WITHIN", 0.1)
    mine, theirs = await open_lobby(apps[0], AYSE), await open_lobby(apps[1], BORA)
    assert await apps[0].core.table_store.running() == [mine.id]
    assert (await apps[0].core.tables.of(BORA.id)).info == theirs.info
    assert list(apps[0].core.tables.running) == [mine.id]
    with pytest.raises(WrongProcess):
        await apps[0].lobbies.join(theirs.id, Member(AYSE.id, AYSE.name), leaving=mine.id)
    assert (await apps[1].core.tables.of(AYSE.id)).id == mine.id

    await apps[1].core.close()
    with pytest.raises(Refusal, match="out of reach"):  # or its owner would write the name back
        await apps[0].privacy.forget(BORA.id)
    assert (await apps[0].core.tables.of(BORA.id)).info == theirs.info


@postgres_only
async def test_a_message_of_any_length_arrives_whole_or_is_refused(stores, monkeypatch):
    here, there = (store.peers for store in stores)
    heard, long = asyncio.Queue(), "şŞ🎲 '" * 4000
    there.on("note", heard.put)
    await here.hand_over(1, "note", long)
    assert await heard.get() == long
    monkeypatch.setattr(peers, "HEAR_WITHIN", 0.2)
    monkeypatch.setattr(peers, "TAKE_WITHIN", 0)
    with pytest.raises(StoreError, match="shard 1 did not answer"):
        await here.hand_over(1, "note", "too late")
    await here.ask(1, "note", "last")
    assert heard.get_nowait() == "last"


@postgres_only
async def test_without_the_secret_no_message_is_heard_or_taken(stores, database_url):
    here, there = (store.peers for store in stores)
    stranger = peers.Peers(backend_for(database_url, ShardSet(2, (1,))), secret="guessed")
    heard, overheard = asyncio.Queue(), asyncio.Queue()
    there.on("note", heard.put)
    stranger.on("note", overheard.put)
    await stranger.connect()

    await here.ask(1, "note", "private")
    await stranger.tell_all("note", "forged")
    await here.tell_all("note", "last")

    assert [await heard.get(), await heard.get()] == ["private", "last"]
    assert await overheard.get() == "forged"
    await stranger.close()


@postgres_only
async def test_logins_take_turns_within_a_bucket_and_not_across(stores, monkeypatch):
    monkeypatch.setattr(peers, "LOGIN_EVERY", timedelta(hours=1))
    here, there = (store.peers for store in stores)
    await here.wait_to_log_in(0)
    second = asyncio.create_task(there.wait_to_log_in(0))
    await there.wait_to_log_in(1)
    assert not (await asyncio.wait([second], timeout=0.3))[0]
    monkeypatch.setattr(peers, "LOGIN_EVERY", timedelta(seconds=0.3))
    await until(second.done)


async def test_the_processes_parts_add_up_to_the_whole_budget():
    assert ShardSet().part == ShardSet(4).part == 1
    assert [ShardSet(4, shards).part for shards in ((0,), (1, 2, 3))] == [0.25, 0.75]
