"""All that is kept about one person: to hand over, or to erase."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection, delete, select, union, update

from okeybot.store import schema
from okeybot.store.schema.columns import FORMAT
from okeybot.store.schema.play import sitters, tables
from okeybot.store.schema.results import hand_seats, match_seats, rivals
from okeybot.tables import Options

# Each column that says whose a row is, by its heading in an export.
_OWNERS = {
    "settings": schema.play.people.c.id,
    "names": schema.results.names.c.person_id,
    "seats": sitters.c.person_id,
    "rack_messages": schema.play.addresses.c.owner,
    "hands": hand_seats.c.person_id,
    "matches": match_seats.c.person_id,
    "ratings": schema.results.ratings.c.person_id,
    "standings": schema.results.standings.c.person_id,
    "totals": schema.results.totals.c.person_id,
    "against_computers": schema.results.levels.c.person_id,
    "head_to_head": rivals.c.person_id,
}


def export(connection: Connection, person_id: int) -> dict[str, Any]:
    """Logs are left out: they name no people, and may hold a live wall."""
    queries = {
        heading: select(*(column for column in owner.table.c if column is not owner))
        .where(owner == person_id)
        .order_by(*([owner.table.c.at] if "at" in owner.table.c else []))
        for heading, owner in _OWNERS.items()
    }
    hand, match = schema.results.hands.c, schema.results.matches.c
    queries["hands"] = (
        queries["hands"]
        .add_columns(hand.finisher, hand.changes, hand.scores)
        .where(hand.table_id == hand_seats.c.table_id, hand.number == hand_seats.c.number)
    )
    queries["matches"] = (
        queries["matches"]
        .add_columns(match.options, match.scores, match.winners)
        .where(match.table_id == match_seats.c.table_id)
    )
    data: dict[str, Any] = {"format": FORMAT, "id": str(person_id)}
    for heading, query in queries.items():
        rows = connection.execute(query).mappings()
        data[heading] = [{str(key): _plain(key, row[key]) for key in row} for row in rows]
    return data


def _plain(column: str, value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    if isinstance(value, Options):
        return value.values
    # Many JSON readers would round a Discord id.
    return str(value) if value and column.endswith(("_id", "scope")) else value


def forget(connection: Connection, person_id: int) -> None:
    # A solo table is theirs alone, and its channel may identify them.
    seats = (sitters, hand_seats, match_seats)
    theirs = union(*(select(seat.c.table_id).filter_by(person_id=person_id) for seat in seats))
    connection.execute(delete(tables).where(tables.c.id.in_(theirs), tables.c.solo))
    # In other people's history the seat stays a person's, and does not become a computer's.
    nameless = update(match_seats).filter_by(person_id=person_id).values(person_id=None, name=None)
    connection.execute(nameless)
    for column in (*_OWNERS.values(), rivals.c.rival_id):
        connection.execute(delete(column.table).where(column == person_id))
