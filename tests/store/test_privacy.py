import asyncio
import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from okeybot.store import Address, PastSitter, Person, Sitter
from okeybot.store.schema import metadata
from tests.store.databases import sql
from tests.store.samples import AYSE, BORA, CEM, SERVER, left, play, sheet

DM = 600_000_000_000_000_123


async def fill(store):
    """Ayşe leaves a trace in every place that can hold one."""
    await store.people.save(Person(AYSE.id, "tr", dm_channel_id=DM))
    together, _ = await play(store, AYSE, BORA, CEM)
    await play(store, AYSE)
    await play(store, AYSE, BORA, server=5)
    alone, _ = await play(store, AYSE, server=None, channel=DM)
    await store.tables.remember(alone, 0, Address(DM, 1))
    running = sheet(left(AYSE), BORA)
    await store.tables.save(running.id, sheet=running, entries=[(0, "deal 0 secret R1")])
    await store.tables.remember(running.id, AYSE.id, Address(DM, 2))
    return together, running


async def tables_with(url, *traces):
    rows = {name: repr(await sql(url, f"SELECT * FROM {name}")) for name in metadata.tables}
    return {name for name in rows if any(str(trace) in rows[name] for trace in traces)}


def in_files(store, sitter):
    path = Path(store.location)
    data = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
    return sitter.name.encode() in data or sitter.id.to_bytes(8) in data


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
    assert await store.records.score_sheet(together) == hands
    nobody = PastSitter(None, None, AYSE.seat, won=True, left=False)
    history = await store.records.history(BORA.id, SERVER)
    assert history.items == (replace(past, sitters=(nobody, *past.sitters[1:])),)
    loaded = await store.tables.load(running.id)
    assert loaded == (replace(running, sitters=(BORA,)), ["deal 0 secret R1"])
    _, (afresh, _bora) = await play(store, AYSE, BORA)
    assert afresh.before == 1000


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_forgetting_leaves_no_trace_in_the_files(store):
    """With enough rows that SQLite has moved them from page to page."""
    random = Random(1)
    crowd = [Sitter(random.getrandbits(62), f"Person {number:03}", 0) for number in range(30)]
    pairs = [random.sample(crowd, 2) for _ in range(150)]
    await asyncio.gather(*(play(store, one, replace(other, seat=1)) for one, other in pairs))
    for sitter in crowd:
        assert in_files(store, sitter)
        await store.records.forget(sitter.id)
        assert not in_files(store, sitter)
