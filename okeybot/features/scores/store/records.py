"""What has been played: leaderboards, statistics, history, and a person's say over them."""

from datetime import UTC, datetime

from sqlalchemy import select

from okeybot.core.store.schema import EVERYWHERE
from okeybot.db.database import Database
from okeybot.features.scores.model.records import (
    BoardQuery,
    HeadToHead,
    Leaderboard,
    PastHand,
    PastMatch,
    Period,
    Ranking,
    Season,
    Stats,
)
from okeybot.features.scores.schema import hand_seats, rivals
from okeybot.features.scores.store.boards import read_board
from okeybot.features.scores.store.history import read_hands, read_history, read_matches, read_tally
from okeybot.features.scores.store.ratings import read_changes
from okeybot.features.scores.store.seasons import close_season, read_seasons
from okeybot.features.scores.store.stats import read_stats
from okeybot.paging import Page
from okeybot.tables import RatingChange, TableInfo


class ScoreStore:
    """A `server_id` of None means everywhere: show that only to the person themselves."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def leaderboard(
        self,
        server_id: int,
        game: str,
        *,
        with_people: bool = True,
        period: Period = Period.ALL,
        by: Ranking = Ranking.WINS,
        person_id: int | None = None,
        page: int = 0,
        size: int = 10,
        now: datetime | None = None,
    ) -> Leaderboard:
        query, now = BoardQuery(game, with_people, period, by, page), now or datetime.now(UTC)
        return await self._database.read(read_board, server_id, query, size, person_id, now)

    async def seasons(self, server_id: int, page: int) -> Page[Season]:
        """Those that are closed, newest first, one to a page."""
        return await self._database.read(read_seasons, server_id, page)

    async def close_season(self, server_id: int, number: int, now: datetime) -> None:
        """Nothing happens unless that is the present one."""
        await self._database.write(lambda held: close_season(held, server_id, number, now))

    async def rating_changes(self, table_id: int) -> tuple[RatingChange, ...]:
        return await self._database.read(read_changes, table_id)

    async def tally(self, info: TableInfo) -> dict[int, int]:
        """The evening's wins by person, for this table's company."""
        return await self._database.read(read_tally, info)

    async def stats(self, person_id: int, server_id: int | None) -> Stats:
        """Ratings belong to a server, so there are none for everywhere."""
        return await self._database.read(read_stats, person_id, server_id or EVERYWHERE)

    async def head_to_head(
        self, person_id: int, rival_id: int, server_id: int | None
    ) -> HeadToHead:
        query = select(rivals.c.matches, rivals.c.ahead, rivals.c.behind).filter_by(
            person_id=person_id, rival_id=rival_id, scope=server_id or EVERYWHERE
        )
        rows = await self._database.rows(query)
        return HeadToHead(*rows[0]) if rows else HeadToHead()

    async def history(
        self, person_id: int, server_id: int | None, *, page: int = 0, size: int = 5
    ) -> Page[PastMatch]:
        """Newest first."""
        return await self._database.read(read_history, person_id, server_id, page, size)

    async def match(self, table_id: int) -> PastMatch | None:
        return next(iter(await self._database.read(read_matches, [table_id])), None)

    async def score_sheet(self, table_id: int) -> tuple[PastHand, ...]:
        return await self._database.read(read_hands, table_id)

    async def seat_in_hand(self, table_id: int, hand_number: int, person_id: int) -> int | None:
        """Where they sat as that hand ended; None too if it has not ended."""
        query = select(hand_seats.c.seat).filter_by(
            table_id=table_id, number=hand_number, person_id=person_id
        )
        rows = await self._database.rows(query)
        return rows[0].seat if rows else None

    async def last_hands(self, person_id: int, most: int) -> list[tuple[int, int, int]]:
        """The table, number and seat of the hands that they saw to their end, newest first."""
        query = select(hand_seats).filter_by(person_id=person_id)
        newest = query.order_by(hand_seats.c.at.desc(), hand_seats.c.number.desc()).limit(most)
        return [(row.table_id, row.number, row.seat) for row in await self._database.rows(newest)]
