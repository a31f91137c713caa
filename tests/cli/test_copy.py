"""With .ci/postgres, `database_url` is each kind of database in turn."""

import asyncio
import shutil
import threading

import pytest
from sqlalchemy import MetaData

from okeybot.cli import main
from okeybot.db import copying, migrate
from okeybot.db.backends import backend_for
from okeybot.db.columns import metadata
from testkit.store.databases import run, sql
from testkit.store.rival import rival_for
from testkit.store.snapshots import RELEASED, restore
from testkit.store.stores import Store


@pytest.fixture
def file(tmp_path):
    return f"sqlite:///{tmp_path / 'yeni' / 'okey.db'}"


@pytest.fixture(scope="module")
def filled_once(tmp_path_factory):
    path = tmp_path_factory.mktemp("filled") / "filled.db"
    run(restore(f"sqlite:///{path}", RELEASED[-1]))
    run(migrate.migrate(backend_for(f"sqlite:///{path}")))
    return path


@pytest.fixture
def filled(filled_once, tmp_path):
    return f"sqlite:///{shutil.copy(filled_once, tmp_path)}"


@pytest.fixture
def copy(capsys):
    async def copy(source, target):
        code = await asyncio.to_thread(main, ["copy", source, target])
        return code, "".join(capsys.readouterr())

    return copy


async def contents(url):
    def read(connection):
        found = MetaData()
        found.reflect(connection)
        return {
            name: sorted(map(repr, connection.execute(table.select())))
            for name, table in found.tables.items()
        }

    with backend_for(url).migrator().begin() as connection:
        return read(connection)


@pytest.mark.parametrize("revision", [RELEASED[0], migrate.revisions()[-1]])
async def test_there_and_back_keeps_every_row(
    copy, database_url, tmp_path, file, revision, monkeypatch
):
    monkeypatch.setattr(copying, "BATCH", 7)
    source = f"sqlite:///{tmp_path / 'old.db'}"
    await restore(source, RELEASED[0])
    await migrate.migrate(backend_for(source), revision)
    await sql(source, """UPDATE servers SET options = '{"format": 99}'""")  # the bot cannot read it
    before = await contents(source)

    for pair in ((source, database_url), (database_url, file)):
        code, said = await copy(*pair)
        assert code == 0 and "(matches: 2)" in said

    for url in (source, database_url, file):
        assert await contents(url) == before


async def test_running_matches_go_on_in_a_database_that_a_bot_had_set_up(
    copy, filled, database_url
):
    old, new = Store(filled), Store(database_url)
    await new.open()
    await new.close()
    assert (await copy(filled, database_url))[0] == 0
    await old.open()
    await new.open()
    running = await new.tables.running()
    assert len(running) == 2
    for table_id in running:
        info, lines = await old.tables.load(table_id)
        await new.tables.save(table_id, lines=[(len(lines), "draw")])
        assert await new.tables.load(table_id) == (info, [*lines, "draw"])
    await old.close()
    await new.close()


@pytest.mark.parametrize("ours", [True, False])
async def test_a_target_that_is_not_empty_is_left_alone(copy, filled, database_url, ours):
    if ours:
        await restore(database_url, RELEASED[-1])
    else:
        await sql(database_url, "CREATE TABLE people (id INTEGER)")
    before = await contents(database_url)
    code, said = await copy(filled, database_url)
    assert code == 2 and "is not empty" in said
    assert await contents(database_url) == before


async def test_a_database_in_use_is_refused_at_either_end(copy, filled, database_url, file):
    async with rival_for(database_url) as bot:
        assert await bot.open() == "open"
        answers = [await copy(database_url, file), await copy(filled, database_url)]
    assert all(code == 2 and "Another okeybot is using" in said for code, said in answers)
    assert not backend_for(file).path.exists()


async def test_an_interrupted_copy_leaves_nothing_and_can_be_run_again(
    filled, database_url, tmp_path
):
    loop, heard = asyncio.get_running_loop(), threading.Event()

    def cancel():
        interrupted.cancel()
        loop.call_later(0.01, heard.set)

    def interrupt(done, total):  # in the copy's thread
        if done > total / 2 and not heard.is_set():
            loop.call_soon_threadsafe(cancel)
            heard.wait(30)

    interrupted = asyncio.create_task(copying.copy_database(filled, database_url, interrupt))
    with pytest.raises(asyncio.CancelledError):
        await interrupted
    assert not list(tmp_path.glob("okeybot.db*"))
    assert await contents(database_url) == {}

    steps = []
    counts = await copying.copy_database(filled, database_url, lambda *step: steps.append(step))
    assert steps[-1] == (2 * sum(counts.values()),) * 2


async def test_a_row_that_arrives_changed_undoes_the_copy(copy, filled, file, monkeypatch):
    def with_a_meddling_trigger(connection, revision):
        migrate.upgrade(connection, revision)
        meddle = "AFTER INSERT ON names BEGIN UPDATE names SET name = 'other'; END"
        connection.exec_driver_sql(f"CREATE TRIGGER meddle {meddle}")

    monkeypatch.setattr(copying, "upgrade", with_a_meddling_trigger)
    assert await copy(filled, file) == (2, "The table names did not arrive as it was sent.\n")
    assert not backend_for(file).path.exists()


async def test_what_cannot_be_copied_gets_one_line(copy, filled, file, tmp_path):
    (tmp_path / "empty.db").touch()
    (tmp_path / "notes.txt").write_text("some notes\n" * 100)
    await sql(filled, "UPDATE entries SET line = 'secret' || CAST(x'ff' AS TEXT)")
    for source, target, cause in [
        ("okey.db", file, "FROM is wrong"),
        (filled, "postgres://me:a@secret@localhost/okey", "TO is wrong"),
        (file, filled, "There is no database"),
        (filled, filled, "named twice"),
        (f"sqlite:///{tmp_path / 'empty.db'}", file, "holds nothing"),
        (f"sqlite:///{tmp_path / 'notes.txt'}", file, "notes.txt cannot be opened"),
        (filled, file, "not text"),
    ]:
        code, said = await copy(source, target)
        assert (code, said.count("\n")) == (2, 1)
        assert cause in said and "secret" not in said
    assert not backend_for(file).path.exists()


def test_no_key_comes_from_a_sequence_which_a_copy_would_leave_behind():
    assert [t.name for t in metadata.sorted_tables if t.autoincrement_column is not None] == []
