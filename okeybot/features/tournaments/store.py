"""Tournaments, each read and written as a whole."""

from dataclasses import fields
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, delete, func, select, union

from okeybot.db.columns import Rows, put
from okeybot.db.database import Database
from okeybot.db.errors import Unreadable
from okeybot.features.tournaments.model import Entrant, Fixture, Out, Phase, Tournament
from okeybot.features.tournaments.model.standings import PODIUM, standings
from okeybot.features.tournaments.schema import entrants, fixtures, tournaments

OPEN = (Phase.SIGN_UP, Phase.CHECK_IN, Phase.PLAYING, Phase.BREAK)

_FACTS = [each.name for each in fields(Tournament) if each.name in tournaments.c]
_IDS = select(tournaments.c.id).order_by(tournaments.c.since.desc(), tournaments.c.id)
_WITH_WORK = _IDS.where(tournaments.c.deadline.is_not(None))
_UNDER_WAY = tournaments.c.phase.in_([Phase.PLAYING, Phase.BREAK])


class NextTournament(NamedTuple):
    id: int
    name: str  # as it was typed, and empty if it has none
    running: bool
    starts_at: datetime | None
    channel_id: int
    message_id: int | None  # None until its sign-up is posted
    people: int


def next_tournament(connection: Connection, server_id: int) -> NextTournament | None:
    """The server's running tournament, or else the one that starts first."""
    theirs = entrants.c.tournament_id == tournaments.c.id, entrants.c.out.is_(None)
    people = select(func.count()).where(*theirs).scalar_subquery()
    facts = tournaments.c["starts_at", "channel_id", "message_id"]
    query = (
        select(tournaments.c.id, tournaments.c.name, _UNDER_WAY, *facts, people)
        .where(tournaments.c.server_id == server_id, tournaments.c.phase.in_(OPEN))
        .order_by(_UNDER_WAY.desc(), tournaments.c.starts_at.nulls_last(), tournaments.c.id)
    )
    row = connection.execute(query).first()
    return NextTournament(*row) if row else None


def tournament_places(connection: Connection, server_id: int | None, person_id: int) -> list[int]:
    """A person's places on the podiums of one server, or with None of all, oldest first."""
    query = (
        select(entrants.c.place)
        .join(tournaments)
        .where(entrants.c.person_id == person_id, entrants.c.out.is_(None))
        .where(entrants.c.place <= PODIUM, tournaments.c.phase == Phase.FINISHED)
        .order_by(tournaments.c.since)
    )
    here = query.where(tournaments.c.server_id == server_id) if server_id else query
    return list(connection.scalars(here))


class TournamentStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, tournament_id: int, now: datetime) -> Tournament | None:
        await self._database.settle()
        return await self._database.read(_load, tournament_id, now)

    def check_owned(self, tournament: Tournament) -> None:
        """Raise WrongProcess unless this process may change the tournament."""
        self._database.backend.shards.require(tournament.server_id)

    async def save(self, tournament: Tournament, before: Tournament | None = None) -> None:
        """All or nothing. One that has come to rest without a podium is not kept."""

        def work(connection: Connection) -> None:
            if tournament.deadline is None and tournament.phase is not Phase.FINISHED:
                connection.execute(delete(tournaments).filter_by(id=tournament.id))
            else:
                _write(connection, tournament, before)

        await self._database.write(work)

    async def with_work(self) -> dict[int, int]:
        """The server of each one that has yet to come to rest."""
        rows = await self._database.rows(_WITH_WORK.add_columns(tournaments.c.server_id))
        return {row.id: row.server_id for row in rows}

    async def ids(
        self, *phases: Phase, skip: int = 0, most: int | None = None, **facts: int
    ) -> list[int]:
        """Those in these phases and with these facts, the latest first."""
        query = _IDS.filter_by(**facts).where(tournaments.c.phase.in_(phases))
        return await self._ids(query.offset(skip).limit(most))

    async def naming(self, person_id: int) -> list[int]:
        """Those that have yet to come to rest, and hold this person's id."""
        theirs = union(
            select(tournaments.c.id).filter_by(organiser_id=person_id),
            select(entrants.c.tournament_id).filter_by(person_id=person_id),
            select(entrants.c.tournament_id).filter_by(wish_id=person_id),
        )
        return await self._ids(_WITH_WORK.where(tournaments.c.id.in_(theirs)))

    async def plays_in(self, tournament_id: int, person_id: int) -> bool:
        """Whether it has begun, and this person is or was one of its players."""
        return bool(await self._ids(_played_by(person_id).filter_by(tournament_id=tournament_id)))

    async def are_rivals(self, server_id: int, one_id: int, other_id: int) -> bool:
        """Whether two people play in the same running tournament of a server."""
        running = _IDS.where(_UNDER_WAY, tournaments.c.server_id == server_id)
        theirs = (tournaments.c.id.in_(_played_by(each)) for each in (one_id, other_id))
        return bool(await self._ids(running.where(*theirs)))

    async def _ids(self, query: Select[Any]) -> list[int]:
        return [row.id for row in await self._database.rows(query)]


def _played_by(person_id: int) -> Select[Any]:
    query = select(entrants.c.tournament_id.label("id")).filter_by(person_id=person_id)
    return query.where(entrants.c.side.is_not(None))


def _write(connection: Connection, tournament: Tournament, before: Tournament | None) -> None:
    key = {"tournament_id": tournament.id}
    put(connection, tournaments, [{name: getattr(tournament, name) for name in _FACTS}])
    changed = [each for each in tournament.fixtures if not (before and each in before.fixtures)]
    put(connection, fixtures, [key | vars(f) | {"scores": f.scores or ()} for f in changed])
    if any(f.scores for f in changed) or not before or before.entrants != tournament.entrants:
        connection.execute(delete(entrants).filter_by(**key))
        put(connection, entrants, [key | row for row in _entrant_rows(tournament)])


def _entrant_rows(tournament: Tournament) -> Rows:
    by_side = {each.people[0].side: each for each in standings(tournament)}
    return [
        {"arrival": arrival, "person_id": each.id, "wish_id": each.wish}
        | {name: getattr(each, name) for name in ("name", "checked_in", "away", "side", "out")}
        | {n: getattr(by_side.get(each.side), n, None) for n in ("place", "points", "score")}
        for arrival, each in enumerate(tournament.entrants)
    ]


def _load(connection: Connection, tournament_id: int, now: datetime) -> Tournament | None:
    people, rounds = (
        select(table).filter_by(tournament_id=tournament_id).order_by(*table.primary_key)
        for table in (entrants, fixtures)
    )
    try:
        row = connection.execute(select(tournaments).filter_by(id=tournament_id)).mappings().first()
        if row is None:
            return None
        facts: dict[str, Any] = {**row, "phase": Phase(row["phase"])}
        tournament = Tournament(
            **facts,
            now=now,
            entrants=tuple(map(_entrant, connection.execute(people))),
            fixtures=tuple(map(_fixture, connection.execute(rounds))),
        )
        _ = tournament.table_options.rules  # an unknown game fails here, and not in mid-round
    except (ValueError, TypeError, LookupError) as error:
        raise Unreadable(f"tournament {tournament_id} cannot be read: {error!r:.100}") from None
    return tournament


def _entrant(row: Row[Any]) -> Entrant:
    out = Out(row.out) if row.out else None
    return Entrant(
        row.person_id, row.name or "", row.wish_id, row.checked_in, row.side, row.away, out
    )


def _fixture(row: Row[Any]) -> Fixture:
    where = row.round, row.number, row.table_id, tuple(row.sides), row.channel_id
    return Fixture(*where, row.called, tuple(row.scores) or None, tuple(row.absent))
