import asyncio
import sys
from asyncio.subprocess import PIPE

import pytest

from okeybot.cli import main
from okeybot.store import Store
from tests.store.databases import sql
from tests.store.faults import no_room, zero_page
from tests.store.samples import AYSE, SERVER

BUSY_BOT = """
import asyncio, sys
from okeybot.store import Store
from tests.store.samples import AYSE, BORA, play

async def main():
    store = Store(sys.argv[1])
    await store.open()
    while True:
        await play(store, AYSE, BORA)
        print(flush=True)

asyncio.run(main())
"""


@pytest.fixture
def url(tmp_path, monkeypatch):
    url = f"sqlite:///{tmp_path / 'okey #1.db'}"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OKEYBOT_DATABASE_URL", url)
    return url


async def test_a_copy_taken_while_games_run_restores_whole(url, tmp_path, pytestconfig):
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", BUSY_BOT, url, stdout=PIPE, cwd=pytestconfig.rootpath
    )
    try:
        for played in range(1, 6):
            assert await bot.stdout.readline()
            assert main(["backup", f"copy-{played}.db"]) == 0
        assert bot.returncode is None
    finally:
        bot.kill()
        await bot.wait()

    assert len(list(tmp_path.glob("copy-*"))) == 5
    for played in range(1, 6):
        for file in tmp_path.glob("okey #1.db*"):  # the restore of docs/storage.md
            file.unlink()
        (tmp_path / f"copy-{played}.db").rename(tmp_path / "okey #1.db")
        assert await sql(url, "PRAGMA integrity_check") == [("ok",)]
        store = Store(url)
        await store.open()
        stats = await store.records.stats(AYSE.id, SERVER)
        await store.close()
        assert await sql(url, "SELECT count(*) FROM matches") == [(stats.wins,)]
        assert stats.wins == stats.hands >= played


async def test_nothing_is_overwritten_unless_asked(url, tmp_path, capsys):
    await sql(url, "CREATE TABLE kept (id)")
    (tmp_path / "copy.db").write_text("precious")
    for words, said in [
        (["copy.db"], "--force"),
        (["okey #1.db", "--force"], "the database itself"),
        (["okey #1.db-wal"], "the database itself"),
        ([".", "--force"], "is a folder"),
        (["nowhere/copy.db"], "no folder"),
    ]:
        assert main(["backup", *words]) == 2
        assert said in capsys.readouterr().err
    assert (tmp_path / "copy.db").read_text() == "precious"
    assert main(["backup", "copy.db", "--force"]) == 0
    assert await sql("sqlite:///copy.db", "SELECT * FROM kept") == []


@pytest.mark.parametrize(
    ("database", "said"),
    [
        ("sqlite:///missing.db", "no database at"),
        ("sqlite:///notes.txt", "not a database"),
        ("postgresql://okey:hunter2@127.0.0.1/okey", "pg_dump"),
        ("sqlite:///empty.db", "empty.db is empty"),
        ("sqlite:///~nobody-at-all/x.db", "no home folder"),
        ("nonsense", "OKEYBOT_DATABASE_URL"),
    ],
)
def test_what_cannot_be_copied_leaves_no_file(url, tmp_path, monkeypatch, capsys, database, said):
    (tmp_path / "notes.txt").write_text("some notes\n" * 100)
    (tmp_path / "empty.db").touch()
    monkeypatch.setenv("OKEYBOT_DATABASE_URL", database)
    assert main(["backup", "copy.db"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert said in line
    assert sorted(file.name for file in tmp_path.iterdir()) == ["empty.db", "notes.txt"]


async def test_the_file_at_fault_is_the_one_that_is_named(url, tmp_path, capsys):
    store = Store(url)
    await store.open()
    await store.close()
    with no_room():
        assert main(["backup", "copy.db"]) == 2
    assert main(["backup", "x" * 300]) == 2
    zero_page(store.location, "entries")
    assert main(["backup", "copy.db"]) == 2

    full, too_long, damaged = capsys.readouterr().err.splitlines()
    assert full.startswith("copy.db cannot be written")
    assert too_long == f"{'x' * 300} cannot be written: File name too long."
    assert damaged.startswith(f"The database at {store.location} cannot be read: it is damaged")
    assert not list(tmp_path.glob("copy*"))
