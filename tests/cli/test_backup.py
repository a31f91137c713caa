import asyncio
import signal
import sqlite3
import sys
from asyncio.subprocess import PIPE
from contextlib import closing

import pytest

from okeybot.cli import main
from testkit.store.databases import sql
from testkit.store.faults import no_room, zero_page
from testkit.store.samples import AYSE, SERVER
from testkit.store.stores import Store

BUSY_BOT = """
import asyncio, sys
from testkit.store.stores import Store
from testkit.store.samples import AYSE, BORA, play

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
        (["nowhere/"], "names a folder"),
        (["copy.db/", "--force"], "names a folder"),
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


async def test_force_writes_through_a_link(url, tmp_path):
    await sql(url, "CREATE TABLE kept (id)")
    (tmp_path / "real.db").write_text("stale")
    (tmp_path / "latest.db").symlink_to("real.db")
    assert main(["backup", "latest.db", "--force"]) == 0
    assert (tmp_path / "latest.db").is_symlink()
    assert await sql("sqlite:///real.db", "SELECT * FROM kept") == []


async def test_a_disk_that_fills_up_in_mid_copy_is_left_clean(url, tmp_path):
    await sql(url, "CREATE TABLE kept AS SELECT zeroblob(5000000)")
    with no_room(1_000_000):
        assert main(["backup", "copy.db"]) == 2
    assert not list(tmp_path.glob("copy*"))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
async def test_a_signal_leaves_no_draft(url, tmp_path, monkeypatch, number):
    def stopped(draft, _target):
        assert draft.exists() and signal.getsignal(number) is not signal.SIG_DFL
        signal.raise_signal(number)

    await sql(url, "CREATE TABLE kept (id)")
    monkeypatch.setattr(type(tmp_path), "replace", stopped)
    before = signal.signal(
        number, signal.default_int_handler if number == signal.SIGINT else signal.SIG_DFL
    )
    try:
        with pytest.raises(SystemExit, match=str(128 + number)):
            sys.exit(main(["backup", "copy.db"]))
    finally:
        signal.signal(number, before)
    assert not list(tmp_path.glob("copy*"))


async def test_a_killed_backups_draft_is_swept_and_a_running_ones_is_not(url, tmp_path):
    await sql(url, "CREATE TABLE kept (id)")
    for name in ("monday.db.0123abcd.okeybot.part", "monday.db.0123abcd.okeybot.part-journal"):
        (tmp_path / name).write_text("half a database")
    (tmp_path / "film.0123abcd.part").touch()
    with closing(sqlite3.connect("busy.db.0123abcd.okeybot.part")) as running:
        running.execute("BEGIN EXCLUSIVE")
        assert main(["backup", "tuesday.db"]) == 0
    assert {file.name[:4] for file in tmp_path.glob("*.part*")} == {"busy", "film"}
