"""Awards, read from stored results. Only which of them have been announced is kept."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import Any

from sqlalchemy import Connection, Row, func, select

from okeybot.core.store.schema import EVERYWHERE
from okeybot.db.columns import put
from okeybot.db.database import Database
from okeybot.features.scores.model.awards import (
    FROM_TOTALS,
    MEDALS,
    STREAK_DAYS,
    AwardNews,
    Awards,
    Title,
)
from okeybot.features.scores.schema import awards_told, podiums, totals
from okeybot.pictures import Badge

# What later features know of a person. Each takes a connection, a server's id and a person's.
TournamentPlaces = Callable[[Connection, int, int], Sequence[int]]
BestStreak = Callable[[Connection, int, int], int]


class AwardStore:
    """Reads people's awards, and notes which have been announced.

    A `server_id` of None means everywhere: show that only to the person themselves.
    """

    def __init__(
        self,
        database: Database,
        tournament_places: TournamentPlaces | None = None,
        best_streak: BestStreak | None = None,
    ) -> None:
        self._database = database
        self._tournament_places, self._best_streak = tournament_places, best_streak

    async def of(self, server_id: int | None, person_id: int) -> Awards:
        hands, earned = await self._database.read(self._earned, server_id, person_id)
        counts = Counter(earned.values())
        return Awards(hands, {badge: counts[badge] for badge in Badge if badge in counts})

    async def best(self, server_id: int | None, people: Collection[int]) -> dict[int, Badge]:
        """The best medal or badge of each person who has any."""

        def read(connection: Connection) -> dict[int, Badge]:
            earned = {one: self._earned(connection, server_id, one)[1] for one in people}
            return {one: _best_first(its.values())[0] for one, its in earned.items() if its}

        return await self._database.read(read)

    async def news(
        self, server_id: int | None, people: Collection[int], table_id: int
    ) -> dict[int, AwardNews]:
        """The awards that a table's last screen announces, for each person who has some.

        An award belongs to the first table that asks, so a screen can be drawn again.
        """

        def read(connection: Connection) -> list[tuple[int, dict[str, Badge | Title], set[str]]]:
            return [(one, *self._due(connection, server_id, one, table_id)) for one in people]

        def mark(connection: Connection) -> object:
            # Read again here, or someone who was erased meanwhile would be written back.
            found = read(connection)
            rows = [
                {"person_id": one, "award": key, "table_id": table_id}
                for one, _due, untold in found
                for key in untold
            ]
            put(connection, awards_told, rows)
            return found

        found = await self._database.read(read)
        if any(untold for _one, _due, untold in found):
            found = await self._database.write(mark)
        return {
            one: AwardNews(
                max((each for each in due.values() if isinstance(each, Title)), default=None),
                _best_first(due.values()),
            )
            for one, due, _untold in found
            if due
        }

    def _due(
        self, connection: Connection, server_id: int | None, person_id: int, table_id: int
    ) -> tuple[dict[str, Badge | Title], set[str]]:
        """The awards that no other table has announced, and the keys of those that none has."""
        hands, badges = self._earned(connection, server_id, person_id)
        titles = {title.name.lower(): title for title in Title if title <= hands}
        earned: dict[str, Badge | Title] = {**titles, **badges}
        rows = connection.execute(select(awards_told).filter_by(person_id=person_id))
        told = {row.award: row.table_id for row in rows}
        due = {key: award for key, award in earned.items() if told.get(key, table_id) == table_id}
        return due, due.keys() - told.keys()

    def _earned(
        self, connection: Connection, server_id: int | None, person_id: int
    ) -> tuple[int, dict[str, Badge]]:
        """A person's hands played, and their medals and badges, each by a key of its own."""
        rows = connection.execute(select(totals).filter_by(person_id=person_id))
        sums: dict[int, Row[Any]] = {row.scope: row for row in rows}
        own = sums.get(server_id or EVERYWHERE)
        earned = {
            badge.value: badge
            for badge, (figure, least) in FROM_TOTALS.items()
            if own and getattr(own, figure) >= least
        }
        for server in [server_id] if server_id else sums.keys() - {EVERYWHERE}:
            places = Counter(self._places(connection, server, person_id))
            for place, medal in MEDALS.items():
                earned |= {f"{medal} {server} {n + 1}": medal for n in range(places[place])}
            streak = self._best_streak(connection, server, person_id) if self._best_streak else 0
            if streak >= STREAK_DAYS:
                earned[Badge.WEEK_STREAK.value] = Badge.WEEK_STREAK
        return own.hands if own else 0, earned

    def _places(self, connection: Connection, server_id: int, person_id: int) -> list[int]:
        """A person's best place with people in each game of each season, and in each tournament."""
        best = select(func.min(podiums.c.place)).group_by(podiums.c.season, podiums.c.game)
        theirs = best.filter_by(person_id=person_id, server_id=server_id, with_people=True)
        places = list(connection.scalars(theirs))
        if self._tournament_places:
            places += self._tournament_places(connection, server_id, person_id)
        return places


def _best_first(awards: Collection[Badge | Title]) -> tuple[Badge, ...]:
    return tuple(badge for badge in Badge if badge in awards)
