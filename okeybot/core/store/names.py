"""The name that each person on record goes by, in each server and in the bot's DM."""

from collections.abc import Iterable

from sqlalchemy import Connection, select, update

from okeybot.core.store.schema import EVERYWHERE, names
from okeybot.db.columns import put
from okeybot.db.database import Database
from okeybot.tables import Member
from okeybot.tables.info import Participant


def note_name(connection: Connection, server_id: int | None, person_id: int, name: str) -> None:
    note_names(connection, server_id, [Member(person_id, name)])


def note_names(connection: Connection, server_id: int | None, people: Iterable[Member]) -> None:
    """Store the names that are missing. A table's name for someone may be the older one."""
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


def _rename(connection: Connection, server_id: int | None, member: Member) -> None:
    theirs = update(names).filter_by(person_id=member.id, server_id=server_id or EVERYWHERE)
    connection.execute(theirs.values(name=member.name))


def note_participants(
    connection: Connection, server_id: int | None, participants: Iterable[Participant]
) -> None:
    known = (Member(each.id, each.name) for each in participants if not each.forgotten)
    note_names(connection, server_id, known)


class NameStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def rename(self, member: Member, server_id: int | None) -> None:
        """Store someone's new name, if they are on record there."""
        known = await self._database.read(read_names, server_id, [member.id])
        if known.get(member.id, member.name) != member.name:
            await self._database.write(lambda connection: _rename(connection, server_id, member))
