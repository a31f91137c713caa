"""The name that each person on record goes by, in each server and in the bot's DM."""

from collections.abc import Iterable

from sqlalchemy import Connection, select, update

from okeybot.store.schema.columns import put
from okeybot.store.schema.results import EVERYWHERE, names
from okeybot.tables import Member


def note_name(connection: Connection, server_id: int | None, person_id: int, name: str) -> None:
    note_names(connection, server_id, [Member(person_id, name)])


def note_names(connection: Connection, server_id: int | None, people: Iterable[Member]) -> None:
    """Add those that are missing. A table's name for someone may be older than the one here."""
    given = dict(people)
    known = read_names(connection, server_id, given)
    rows = [
        {"person_id": person_id, "server_id": server_id or EVERYWHERE, "name": name}
        for person_id, name in given.items()
        if person_id not in known
    ]
    put(connection, names, rows)


def read_names(
    connection: Connection, server_id: int | None, people: Iterable[int]
) -> dict[int, str]:
    query = select(names.c.person_id, names.c.name).filter_by(server_id=server_id or EVERYWHERE)
    return {
        row[0]: row[1] for row in connection.execute(query.where(names.c.person_id.in_(people)))
    }


def rename(connection: Connection, server_id: int | None, member: Member) -> None:
    theirs = update(names).filter_by(person_id=member.id, server_id=server_id or EVERYWHERE)
    connection.execute(theirs.values(name=member.name))
