"""Seasons, ratings that weigh their matches, moderation, and unfinished matches in history."""

from collections import Counter
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

ID, NUMBER = sa.BigInteger, sa.Integer


def upgrade() -> None:
    _add_columns()
    _create_tables()
    old = sa.MetaData()
    old.reflect(op.get_bind())
    _mark_counted(old)
    _list_unfinished(old)
    _convert_ratings()


def _needed(kind: Any, *names: str, default: str | None = None) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False, server_default=default) for name in names]


def _when() -> list[sa.Column[Any]]:
    return [sa.Column("day", sa.Date), *_needed(NUMBER, "season", default="1")]


def _add_columns() -> None:
    added = {
        "hands": [sa.Column("points", sa.JSON), *_when()],
        "matches": _needed(sa.Boolean, "void", default="0"),
        "match_seats": [
            *_needed(sa.Boolean, "late", "counted", default="0"),
            *_needed(NUMBER, "own_turns", default="0"),
            *_when(),
        ],
        "ratings": [
            *_needed(NUMBER, "serial", "matches", default="0"),
            *_needed(sa.Boolean, "established", "forfeit", default="0"),
            *_when(),
        ],
    }
    for table, columns in added.items():
        for column in columns:
            op.add_column(table, column)
    op.create_index("ratings_by_serial", "ratings", ["server_id", "game", "serial"])


def _table(name: str, key: dict[str, Any], *more: Any) -> None:
    op.create_table(
        name,
        *(sa.Column(column, kind, autoincrement=False) for column, kind in key.items()),
        *more,
        sa.PrimaryKeyConstraint(*key, name=f"pk_{name}"),
        sqlite_with_rowid=False,
    )


def _create_tables() -> None:
    _table(
        "duels",
        {"person_id": ID, "server_id": ID, "game": sa.Text, "season": NUMBER}
        | {"day": sa.Date, "serial": NUMBER, "number": NUMBER},
        sa.Column("rival_id", ID),
        *_needed(sa.Double, "rival_points", "score"),
        sa.Index("duels_by_serial", "server_id", "game", "serial"),
        sa.Index("duels_by_rival", "rival_id"),
    )
    _table("seasons", {"server_id": ID, "number": NUMBER}, *_needed(sa.DateTime, "at"))
    _table(
        "podiums",
        {"server_id": ID, "season": NUMBER, "number": NUMBER},
        *_needed(sa.Text, "game", "ranking"),
        *_needed(sa.Boolean, "with_people"),
        sa.Column("person_id", ID),
        *_needed(NUMBER, "place", "wins", "matches", "hands_won", "hands"),
        sa.Column("rating", NUMBER),
        sa.Index("podiums_by_person", "person_id"),
    )
    _table(
        "bars",
        {"server_id": ID, "mark": sa.Text},
        sa.Column("person_id", ID),
        *_needed(sa.DateTime, "at"),
        sa.Index("bars_by_person", "person_id"),
    )
    _table(
        "rulings",
        {"server_id": ID, "number": NUMBER},
        *_needed(sa.Text, "kind"),
        *(sa.Column(name, ID) for name in ("moderator_id", "person_id", "table_id")),
        *_needed(sa.DateTime, "at"),
        sa.Index("rulings_by_moderator", "moderator_id"),
        sa.Index("rulings_by_person", "person_id"),
    )


def _convert_ratings() -> None:
    """Each goes on from the figure that was shown, and keeps its place on the board."""
    op.alter_column("ratings", "mu", new_column_name="points")
    op.alter_column("ratings", "sigma", new_column_name="earned")
    op.execute(
        'UPDATE ratings SET points = "after", earned = 0, matches = number, established = true'
    )


def _mark_counted(old: sa.MetaData) -> None:
    """All that were listed were counted as matches, except single hands."""
    match, seats = old.tables["matches"].c, old.tables["match_seats"]
    whole = sa.case(
        (match.options["game"].as_string() == "101", match.options["hands"].as_integer() > 1),
        else_=match.options["scoring"].as_string() != "single",
    )
    counted = seats.c.table_id.in_(sa.select(match.table_id).where(whole))
    op.execute(seats.update().where(counted).values(counted=True))


def _list_unfinished(old: sa.MetaData) -> None:
    """Whoever saw a hand to its end gets the match in their history."""
    connection = op.get_bind()
    matches, seats, totals = (old.tables[name] for name in ("matches", "match_seats", "totals"))
    table, sitter, hand, played = (
        old.tables[name].c for name in ("tables", "sitters", "hands", "hand_seats")
    )
    unlisted = sa.select(*sitter, table.server_id, table.options).where(
        table.id == sitter.table_id,
        sa.exists().where(played.table_id == table.id, played.person_id == sitter.person_id),
        ~sa.exists().where(seats.c.table_id == table.id, seats.c.person_id == sitter.person_id),
    )
    rows = connection.execute(unlisted.order_by(sitter.table_id, sitter.arrival)).all()
    listed: Counter[tuple[int, int]] = Counter()
    for table_id, group in groupby(rows, lambda row: row.table_id):
        people = list(group)
        newest = sa.select(*hand).where(hand.table_id == table_id).order_by(hand.number.desc())
        last = connection.execute(newest.limit(1)).one()
        key = {"table_id": table_id, "server_id": people[0].server_id, "at": last.at}
        if not connection.execute(sa.select(matches).filter_by(table_id=table_id)).first():
            outcome = {"scores": last.scores, "winners": [], "with_people": last.with_people}
            connection.execute(matches.insert(), key | outcome | {"options": people[0].options})
        taken = connection.scalars(sa.select(seats.c.arrival).filter_by(table_id=table_id)).all()
        for arrival, one in enumerate(people, max(taken, default=-1) + 1):
            who = {"person_id": one.person_id, "name": one.name, "seat": one.seat}
            facts = {"won": False, "gave_up": one.role == "left", "late": one.late}
            connection.execute(seats.insert(), key | who | facts | {"arrival": arrival})
            listed.update((one.person_id, scope) for scope in {0, one.server_id or 0})
    for (person_id, scope), count in listed.items():
        theirs = totals.update().filter_by(person_id=person_id, scope=scope)
        connection.execute(theirs.values(listed=totals.c.listed + count))
