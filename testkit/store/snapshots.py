"""A filled database of each released revision, frozen as JSON, for every later release to open.

Before releasing a new revision: python -m testkit.store.snapshots
"""

import asyncio
import json
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Date, DateTime, MetaData

from okeybot.core.server import Server
from okeybot.db.backends import backend_for
from okeybot.db.migrate import migrate, revisions
from okeybot.tables.info import Address
from okeybot.tables.options import Options
from okeybot.tables.person import Person
from testkit.random_play import random_match
from testkit.store import samples
from testkit.store.samples import AYSE, BORA, CHANNEL, SERVER, info, play
from testkit.store.stores import Store

FOLDER = Path(__file__).parents[2] / "tests" / "db" / "revisions"
RELEASED = sorted(path.stem for path in FOLDER.glob("*.json"))
MOVES = 20


async def fill(store):
    """Ayşe and Bora have played a match, and each is in mid-hand at a table."""
    await store.people.save(Person(AYSE.id, "tr", dm_rack=True))
    await store.servers.save(Server(SERVER, "tr", Options.of(game="101")))
    await play(store, AYSE, BORA)
    await play(store, AYSE, server=None, bots="hard")
    for table in (info(AYSE), info(BORA, game="101")):
        log = islice(random_match(table.options.rules, seed=1), 1 + MOVES)
        entries = [(number, str(entry)) for number, (entry, _match) in enumerate(log)]
        await store.tables.save(table.id, info=table, lines=entries)
        await store.tables.remember(table.id, 0, Address(CHANNEL, 1))


async def restore(url, revision):
    """Make an empty database into what this revision's release left behind."""
    rows = json.loads((FOLDER / f"{revision}.json").read_text(encoding="utf-8"))
    await migrate(backend_for(url), revision)
    with backend_for(url).migrator().begin() as connection:
        for table in _tables(connection):
            for column in table.c:
                if isinstance(column.type, Date | DateTime):
                    for row in rows[table.name]:
                        text = row[column.name]
                        row[column.name] = text and column.type.python_type.fromisoformat(text)
            if rows[table.name]:
                connection.execute(table.insert(), rows[table.name])


def _tables(connection):
    metadata = MetaData()
    metadata.reflect(connection)
    return [table for table in metadata.sorted_tables if table.name != "alembic_version"]


async def _freeze(url):
    samples.ids = count(1)  # apart from those that tests will add
    store = Store(url)
    await store.open()
    await fill(store)
    await store.close()
    parts = []
    with backend_for(url).migrator().begin() as connection:
        for table in _tables(connection):
            rows = connection.execute(table.select())
            lines = ",\n".join(f"  {json.dumps(row._asdict(), default=str)}" for row in rows)
            parts.append(f'"{table.name}": [\n{lines}\n]')
    with (FOLDER / f"{revisions()[-1]}.json").open("x") as file:  # never over a released one
        file.write("{\n" + ",\n".join(parts) + "\n}\n")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(_freeze(f"sqlite:///{folder}/okeybot.db"))
