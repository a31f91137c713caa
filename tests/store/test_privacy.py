import json
from dataclasses import replace
from pathlib import Path

from okeybot.store.backends import SQLite
from okeybot.store.schema import metadata
from okeybot.store.schema.personal import declared
from okeybot.tables.info import Address
from okeybot.tables.moderation import Measure
from okeybot.tables.preferences import Person
from okeybot.tables.records import PastParticipant
from tests.store.databases import sql, sqlite_only
from tests.store.samples import AYSE, BORA, CEM, NOW, SERVER, info, left, play, rule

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
    await store.callers.set(SERVER, AYSE.id, True)
    await store.records.close_season(5, 1, NOW)
    await rule(store, Measure.BAR, AYSE, by=BORA)
    await rule(store, Measure.BAR, CEM, by=AYSE)
    return together, running


def of_a_contest(table):
    """These are filled and erased in their own tests."""
    return table.startswith(("daily", "tournament", "entrants", "fixtures"))


async def tables_with(url, *traces):
    rows = {name: repr(await sql(url, f"SELECT * FROM {name}")) for name in metadata.tables}
    return {name for name in rows if any(str(trace) in rows[name] for trace in traces)}


def in_files(store, person):
    path = Path(store.location)
    data = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
    return person.name.encode() in data or person.id.to_bytes(8) in data


async def test_an_export_has_their_data_and_no_wall_or_other_name(store):
    await fill(store)
    text = (await store.records.export(AYSE.id)).decode()
    data = json.loads(text)
    owners = [
        each for each in declared() if each.heading and not of_a_contest(each.column.table.name)
    ]
    assert all(data[each.heading] for each in owners)
    assert data["settings"][0]["dm_channel_id"] == str(DM)
    assert [one["scores"] for one in data["matches"]] == [[5, 3, 2, 1]] * 4
    assert len(data["hands"]) == 4
    assert AYSE.name in text and CEM.name not in text and "secret" not in text


def test_every_column_that_names_a_person_is_declared():
    columns = (column for table in metadata.tables.values() for column in table.c)
    words = ("person", "rival_id", "moderator", "organiser", "partner_id", "owner")
    named = {str(each) for each in columns if each.name.startswith(words)}
    assert named and named <= {str(each.column) for each in declared()}


async def test_erasing_lifts_no_bar(store):
    await fill(store)
    await store.records.forget(AYSE.id)
    assert await store.rulings.is_barred(SERVER, AYSE.id)
    await rule(store, Measure.LIFT, AYSE, by=BORA)
    assert not await store.rulings.is_barred(SERVER, AYSE.id)


async def test_forgetting_leaves_no_trace_in_any_column(store, database_url):
    await fill(store)
    never_personal = {"entries", "servers", "hands", "matches", "own_racks", "seasons"}
    never_personal |= {"holders", "logins"}
    holders = {name for name in metadata.tables if not of_a_contest(name)} - never_personal
    traces = (AYSE.id, AYSE.name, DM)
    assert await tables_with(database_url, *traces) == holders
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
