"""Tournaments, each read and written as a whole, and the questions that span several."""

from dataclasses import fields
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, Select, delete, func, select, union

from okeybot.core.store.settings_schema import servers
from okeybot.db.columns import Rows, put
from okeybot.db.database import Database
from okeybot.db.errors import Unreadable
from okeybot.features.scores.schema import matches, seasons
from okeybot.features.scores.store.calendar import season_of
from okeybot.features.tournaments.model import (
    Entrant,
    Fixture,
    Out,
    Phase,
    Post,
    PostKind,
    Sent,
    Tournament,
)
from okeybot.features.tournaments.model.league import League, league_of
from okeybot.features.tournaments.model.standings import PODIUM, standings
from okeybot.features.tournaments.schema import entrants, fixtures, posts, tournaments

OPEN = (Phase.PLANNED, Phase.SIGN_UP, Phase.CHECK_IN, Phase.PLAYING, Phase.BREAK)

_FACTS = [each.name for each in fields(Tournament) if each.name in tournaments.c]
_IDS = select(tournaments.c.id).order_by(tournaments.c.since.desc(), tournaments.c.id)
_WITH_WORK = _IDS.where(tournaments.c.deadline.is_not(None))
_UNDER_WAY = tournaments.c.phase.in_([Phase.PLAYING, Phase.BREAK])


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

    async def save(
        self,
        tournament: Tournament,
        before: Tournament | None = None,
        following: Tournament | None = None,
    ) -> None:
        """Store a tournament, and in the same transaction the weekly night that follows it.

        One that has come to rest without a podium is deleted.
        """

        def work(connection: Connection) -> None:
            if tournament.deadline is None and tournament.phase is not Phase.FINISHED:
                connection.execute(delete(tournaments).filter_by(id=tournament.id))
            else:
                _write(connection, tournament, before)
            if following:
                _write(connection, following, None)

        await self._database.write(work)

    async def with_work(self) -> dict[int, int]:
        """The tournaments that have yet to come to rest, each with its server."""
        return await self._with_servers(_WITH_WORK)

    async def ids(self, *phases: Phase, **facts: int) -> list[int]:
        """The tournaments in these phases and with these facts, the latest first."""
        return await self._ids(_IDS.filter_by(**facts).where(tournaments.c.phase.in_(phases)))

    async def next_in(self, server_id: int) -> list[int]:
        """A server's running tournament, or else the one that starts first, if it has any."""
        query = _IDS.filter_by(server_id=server_id).where(tournaments.c.phase.in_(OPEN))
        order = _UNDER_WAY.desc(), tournaments.c.starts_at.nulls_last(), tournaments.c.id
        return await self._ids(query.order_by(None).order_by(*order).limit(1))

    async def naming(self, person_id: int) -> dict[int, int]:
        """The tournaments of `with_work` that hold this person's id."""
        theirs = union(
            select(tournaments.c.id).filter_by(organiser_id=person_id),
            select(entrants.c.tournament_id).filter_by(person_id=person_id),
            select(entrants.c.tournament_id).filter_by(wish_id=person_id),
        )
        return await self._with_servers(_WITH_WORK.where(tournaments.c.id.in_(theirs)))

    async def new_voids(self) -> list[Row[Any]]:
        """The voided matches that their tournaments still count."""
        query = (
            select(fixtures.c.tournament_id, fixtures.c.table_id, matches.c.server_id)
            .join(matches, matches.c.table_id == fixtures.c.table_id)
            .where(matches.c.void, ~fixtures.c.void)
        )
        return list(await self._database.rows(query))

    async def league(self, server_id: int, season: int = 0) -> League:
        """The weekly nights of a season added up. Season 0 is the present one."""
        return await self._database.read(_league, server_id, season)

    async def plays_in(self, tournament_id: int, person_id: int) -> bool:
        """Whether a tournament has begun, and this person is or was one of its players."""
        return bool(await self._ids(_played_by(person_id).filter_by(tournament_id=tournament_id)))

    async def are_rivals(self, server_id: int, one_id: int, other_id: int) -> bool:
        """Whether two people play in the same running tournament of a server."""
        running = _IDS.where(_UNDER_WAY, tournaments.c.server_id == server_id)
        theirs = (tournaments.c.id.in_(_played_by(each)) for each in (one_id, other_id))
        return bool(await self._ids(running.where(*theirs)))

    async def _with_servers(self, query: Select[Any]) -> dict[int, int]:
        rows = await self._database.rows(query.add_columns(tournaments.c.server_id))
        return {row.id: row.server_id for row in rows}

    async def _ids(self, query: Select[Any]) -> list[int]:
        return [row.id for row in await self._database.rows(query)]


def _played_by(person_id: int) -> Select[Any]:
    query = select(entrants.c.tournament_id.label("id")).filter_by(person_id=person_id)
    return query.where(entrants.c.side.is_not(None))


def _league(connection: Connection, server_id: int, season: int) -> League:
    present = season_of(connection, server_id)
    season = season if 0 < season < present else present
    query = (
        select(entrants.c.tournament_id, entrants.c.person_id, entrants.c.name, entrants.c.place)
        .join(tournaments)
        .where(tournaments.c.server_id == server_id, tournaments.c.phase == Phase.FINISHED)
        .where(tournaments.c.slot.is_not(None), entrants.c.person_id.is_not(None))
        .where(entrants.c.place.is_not(None), entrants.c.out.is_(None))
        .order_by(tournaments.c.since)
    )
    closed = select(func.count()).where(
        seasons.c.server_id == server_id, seasons.c.at <= tournaments.c.since
    )
    rows = connection.execute(query.where(closed.scalar_subquery() == season - 1))
    return league_of(season, present, [(row[0], row[1], row[2], row[3]) for row in rows])


def _write(connection: Connection, tournament: Tournament, before: Tournament | None) -> None:
    key = {"tournament_id": tournament.id}
    put(connection, tournaments, [{name: getattr(tournament, name) for name in _FACTS}])
    changed = [each for each in tournament.fixtures if not (before and each in before.fixtures)]
    put(connection, fixtures, [key | vars(f) | {"scores": f.scores or ()} for f in changed])
    known = before.posts if before else {}
    sent = [(post, each) for post, each in tournament.posts.items() if known.get(post) != each]
    put(connection, posts, [key | vars(p) | {"at": s.at, "discord_id": s.id} for p, s in sent])
    for gone in known.keys() - tournament.posts.keys():
        connection.execute(delete(posts).filter_by(**key, kind=gone.kind, number=gone.number))
    if any(f.scores for f in changed) or not before or before.entrants != tournament.entrants:
        connection.execute(delete(entrants).filter_by(**key))
        put(connection, entrants, [key | row for row in _entrant_rows(tournament)])


def _entrant_rows(tournament: Tournament) -> Rows:
    by_side: dict[int | None, object] = {each.side: each for each in standings(tournament)}
    return [
        {"arrival": arrival, "person_id": each.id, "wish_id": each.wish}
        | {name: getattr(each, name) for name in ("name", "checked_in", "away", "side", "out")}
        | {n: getattr(by_side.get(each.side), n, None) for n in ("place", "points", "score")}
        for arrival, each in enumerate(tournament.entrants)
    ]


def _load(connection: Connection, tournament_id: int, now: datetime) -> Tournament | None:
    people, rounds, sent = (
        select(table).filter_by(tournament_id=tournament_id).order_by(*table.primary_key)
        for table in (entrants, fixtures, posts)
    )
    try:
        row = connection.execute(select(tournaments).filter_by(id=tournament_id)).mappings().first()
        if row is None:
            return None
        facts: dict[str, Any] = {
            **row,
            "phase": Phase(row["phase"]),
            "lot": tuple(row["lot"] or ()),
        }
        zone = select(servers.c.zone).filter_by(id=row["server_id"], zone_set=True)
        facts["zone"] = connection.scalar(zone) or row["zone"]
        tournament = Tournament(
            **facts,
            now=now,
            entrants=tuple(map(_entrant, connection.execute(people))),
            fixtures=tuple(map(_fixture, connection.execute(rounds))),
            posts={
                Post(PostKind(each.kind), each.number, each.channel_id): Sent(
                    each.at, each.discord_id
                )
                for each in connection.execute(sent)
            },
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
    return Fixture(*where, tuple(row.scores) or None, tuple(row.absent), row.void)
