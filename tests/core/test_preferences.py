import asyncio

import pytest

from okeybot.core.server import Server
from okeybot.core.store import preferences
from okeybot.db.errors import StoreError
from okeybot.tables.options import Options
from okeybot.tables.person import Person, Sorting
from testkit.store.databases import sql
from testkit.store.samples import AYSE, SERVER
from testkit.store.snapshots import restore
from testkit.store.stores import Store


async def test_settings_have_defaults_and_outlive_a_restart(store, database_url):
    assert await store.people.get(AYSE.id) == Person(AYSE.id)
    assert await store.servers.get(SERVER) == Server(SERVER)
    person = Person(AYSE.id, "tr", "tr", True, False, Sorting.PAIRS, 2**62)
    server = Server(SERVER, "tr", Options.of(game="101", hands=3, timer=120, hints=False))
    await store.people.save(Person(AYSE.id, "en"))
    await store.people.save(person)
    await store.servers.save(server)
    assert await store.people.get(AYSE.id) == person

    again = Store(database_url)
    await again.open()
    assert (await again.people.get(AYSE.id), await again.servers.get(SERVER)) == (person, server)
    await again.close()


async def test_only_those_seen_lately_are_kept_in_memory(store, database_url, monkeypatch):
    monkeypatch.setattr(preferences, "CACHED_PEOPLE", 2)
    people = preferences.PersonStore(store.database, store.peers)
    await people.save(Person(1))
    await people.save(Person(2))
    await people.get(1)
    await people.save(Person(3))
    await sql(database_url, "UPDATE people SET language = 'tr'")
    assert [(await people.get(each)).language for each in (1, 3, 2)] == [None, None, "tr"]


async def test_those_who_have_gone_leave_memory(store, database_url, monkeypatch):
    monkeypatch.setattr(preferences, "CACHED_FOR", 0.01)
    people = preferences.PersonStore(store.database, store.peers)
    await people.save(Person(1))
    await sql(database_url, "UPDATE people SET language = 'tr'")
    await asyncio.sleep(0.02)
    assert (await people.get(1)).language == "tr"


async def test_a_slow_read_does_not_undo_a_save(store, monkeypatch):
    rows, read, saved = store.database.rows, asyncio.Event(), asyncio.Event()

    async def slowly(query):
        answer = await rows(query)
        read.set()
        await saved.wait()
        return answer

    monkeypatch.setattr(store.database, "rows", slowly)
    reading = asyncio.create_task(store.people.get(1))
    await read.wait()
    await store.people.save(Person(1, "tr"))
    saved.set()
    await reading
    assert await store.people.get(1) == Person(1, "tr")


async def test_a_refused_save_is_not_remembered(store):
    with pytest.raises(StoreError):
        await store.people.save(Person(1, "tr", dm_channel_id=2**64))
    assert await store.people.get(1) == Person(1)


async def test_an_old_default_preset_still_holds_and_leaves_no_options_behind(database_url):
    await restore(database_url, "0006")
    await sql(
        database_url,
        """UPDATE servers SET default_preset = 'a', presets = '{"a": {"game": "101"}}',"""
        """ chosen = '["game", "hands"]'""",
    )
    store = Store(database_url)
    await store.open()
    server = await store.servers.get(SERVER)
    await store.close()

    assert server.options == Options.of(game="101")
    assert not server.without_preset("a").has_options
