import json
from dataclasses import replace
from pathlib import Path

from okeybot.store.backends import SQLite
from okeybot.store.schema import metadata
from okeybot.tables.info import Address
from okeybot.tables.preferences import Person
from okeybot.tables.records import PastParticipant
from tests.store.databases import sql, sqlite_only
from tests.store.samples import AYSE, BORA, CEM, SERVER, info, left, play

DM = 600_000_000_000_000_123


async def fill(store):
    """Ayşe leaves a trace in every place that can hold one."""
    await store.people.save(Person(AYSE.id, "tr", dm_channel_id=DM))
    together, _ = await play(store, AYSE, BORA, CEM)
    await play(store, AYSE)
    await play(store, AYSE, BORA, server=5)
    alone, _ = await play(store, AYSE, server=None, channel=DM)
    await store.tables.remember(alone, 0, Address(DM, 1))
    running = info(left(AYSE), BORA)
    await store.tables.save(running.id, info=running, entries=[(0, "deal 0 secret R1")])
    await store.tables.remember(running.id, AYSE.id, Address(DM, 2))
    return together, running


async def tables_with(url, *traces):
    rows = {name: repr(await sql(url, f"SELECT * FROM {name}")) for name in metadata.tables}
    return {name for name in rows if any(str(trace) in rows[name] for trace in traces)}


def in_files(store, person):
    path = Path(store.location)
    data = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
    return person.name.encode() in data or person.id.to_bytes(8) in data


async def test_an_export_has_their_data_and_no_wall_or_other_name(store):
    await fill(store)
    data = await store.records.export(AYSE.id)
    text = json.dumps(data, ensure_ascii=False)
    assert all(data.values())
    assert data["settings"][0]["dm_channel_id"] == str(DM)
    assert [one["scores"] for one in data["matches"]] == [[5, 3, 2, 1]] * 4
    assert len(data["hands"]) == 4
    assert AYSE.name in text and CEM.name not in text and "secret" not in text


async def test_forgetting_leaves_no_trace_in_any_column(store, database_url):
    await fill(store)
    never_personal = {"entries", "servers", "hands", "matches"}
    traces = (AYSE.id, AYSE.name, DM)
    assert await tables_with(database_url, *traces) == set(metadata.tables) - never_personal
    await store.records.forget(AYSE.id)
    assert await tables_with(database_url, *traces) == set()
    assert await store.people.get(AYSE.id) == Person(AYSE.id)


async def test_forgetting_leaves_other_peoples_results_whole(store):
    together, running = await fill(store)
    stats = await store.records.stats(BORA.id, SERVER)
    past, hands = await store.records.match(together), await store.records.score_sheet(together)
    await store.records.forget(AYSE.id)

    assert await store.records.stats(BORA.id, SERVER) == stats
    (hand,) = hands
    others = {seat: name for seat, name in hand.names.items() if seat != AYSE.seat}
    assert BORA.name in others.values()
    assert await store.records.score_sheet(together) == (replace(hand, names=others),)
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


@sqlite_only
async def test_forgetting_leaves_no_trace_in_the_files(store, database_url):
    await fill(store)
    await leave_stray_copy(database_url, AYSE)
    await store.records.forget(AYSE.id)
    assert in_files(store, BORA) and not in_files(store, AYSE)


@sqlite_only
async def test_a_large_file_is_rebuilt_at_the_next_clean_stop(store, database_url, monkeypatch):
    monkeypatch.setattr(SQLite, "QUICK_TO_VACUUM", 0)
    await fill(store)
    await leave_stray_copy(database_url, AYSE)
    await store.records.forget(AYSE.id)
    assert in_files(store, AYSE)
    await store.close()
    assert in_files(store, BORA) and not in_files(store, AYSE)
