"""Fixtures for any test that needs a database. Import them into a conftest.py or a test."""

import asyncio
import atexit
import os
import secrets
import shutil
from functools import cache
from urllib.parse import urlsplit

import pytest

from okeybot.db.backends import backend_for
from okeybot.db.migrate import migrate
from testkit.store.stores import Store

POSTGRES = os.environ.get("OKEYBOT_TEST_POSTGRES")

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
postgres_only = pytest.mark.parametrize(
    "database_url",
    [pytest.param("postgres", marks=pytest.mark.skipif(not POSTGRES, reason="needs .ci/postgres"))],
    indirect=True,
)


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES else ["sqlite"])
def database_url(request, tmp_path, migrated):
    """An empty database: SQLite, and PostgreSQL too when OKEYBOT_TEST_POSTGRES names a server.

    For a test that has the `store`, it is copied with its schema, which is quicker than migrating.
    """
    ready = "store" in request.fixturenames
    if request.param == "sqlite":
        yield f"sqlite:///{shutil.copy(migrated, tmp_path) if ready else tmp_path / 'okeybot.db'}"
        return
    name = f"okeybot_{secrets.token_hex(8)}"
    on_server(f"CREATE DATABASE {name} TEMPLATE {template() if ready else 'template1'}")
    yield url_of(name)
    on_server(f"DROP DATABASE {name} WITH (FORCE)")


@cache
def template():
    """The name of a migrated database on the server, made once by each worker."""
    name = f"okeybot_{secrets.token_hex(8)}"
    on_server(f"CREATE DATABASE {name}")
    run(migrate(backend_for(url_of(name))))
    atexit.register(on_server, f"DROP DATABASE {name}")
    return name


@pytest.fixture
async def store(database_url):
    store = Store(database_url)
    await store.open()
    yield store
    await store.close()


def on_server(statement):
    import psycopg

    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        connection.execute(statement)


def url_of(name):
    return urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()


def run(coroutine):
    loop = asyncio.new_event_loop()  # asyncio.run would unset the loop of the test
    loop.run_until_complete(coroutine)
    loop.close()


async def sql(url, *statements):
    """Run statements behind the store's back, and give the last one's rows."""

    def execute():
        with backend_for(url).migrator().begin() as connection:
            for statement in statements:
                result = connection.execution_options(no_parameters=True).exec_driver_sql(statement)
            return result.all() if result.returns_rows else None

    return await asyncio.to_thread(execute)
