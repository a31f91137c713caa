"""What has been played: leaderboards, seasons, statistics and history."""

from datetime import UTC, datetime
from functools import partial

from sqlalchemy import Connection, Executable, select

from okeybot.core.store.names import read_names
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
from okeybot.features.scores.schema import hand_seats, reratings, rivals
from okeybot.features.scores.store.boards import read_board
from okeybot.features.scores.store.history import read_hands, read_history, read_matches, read_tally
from okeybot.features.scores.store.ratings import read_changes
from okeybot.features.scores.store.seasons import close_season, past_boards, read_seasons
from okeybot.features.scores.store.stats import read_stats
from okeybot.features.scores.store.voiding import rate_again
from okeybot.paging import Page
from okeybot.tables import RatingChange, TableInfo


def _execute(statement: Executable, connection: Connection) -> None:
    connection.execute(statement)


class ScoreStore:
    """Reads leaderboards, statistics and history, and closes seasons.

    A `server_id` of None means everywhere: show that only to the person themselves.
    """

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
        """The closed seasons, newest first, one to a page."""
        return await self._database.read(read_seasons, server_id, page)

    async def close_season(self, server_id: int, number: int, now: datetime) -> None:
        """Close a season, in short writes. Nothing happens unless it is the present one."""
        for statement in await self._database.read(past_boards, server_id, now):
            await self._database.write(partial(_execute, statement))

        def close(connection: Connection) -> bool:
            if rate_again(connection, server_id):  # the podiums must have the final ratings
                return False
            close_season(connection, server_id, number, now)
            return True

        while not await self._database.write(close):
            pass

    async def rate_again(self, server_id: int) -> bool:
        """Work out a few more ratings after a void. Returns whether any remain."""
        return bool(await self._database.write(lambda held: rate_again(held, server_id)))

    async def servers_to_rate_again(self) -> set[int]:
        return {row.server_id for row in await self._database.rows(select(reratings))}

    async def rating_changes(
        self, table_id: int, *, early_falls: bool = True
    ) -> tuple[RatingChange, ...]:
        return await self._database.read(read_changes, table_id, early_falls)

    async def name(self, person_id: int, server_id: int | None) -> str:
        return (await self._database.read(read_names, server_id, [person_id])).get(person_id, "")

    async def tally(self, info: TableInfo) -> dict[int, int]:
        """The evening's wins by person, for this table's company."""
        return await self._database.read(read_tally, info)

    async def stats(self, person_id: int, server_id: int | None) -> Stats:
        """A person's figures. Ratings belong to a server, so there are none for everywhere."""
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
        """A page of a person's matches, newest first."""
        return await self._database.read(read_history, person_id, server_id, page, size)

    async def match(self, table_id: int) -> PastMatch | None:
        return next(iter(await self._database.read(read_matches, [table_id])), None)

    async def score_sheet(self, table_id: int) -> tuple[PastHand, ...]:
        return await self._database.read(read_hands, table_id)

    async def seat_in_hand(self, table_id: int, hand_number: int, person_id: int) -> int | None:
        """A person's seat as a hand ended, or None if they had none or it has not ended."""
        query = select(hand_seats.c.seat).filter_by(
            table_id=table_id, number=hand_number, person_id=person_id
        )
        rows = await self._database.rows(query)
        return rows[0].seat if rows else None

    async def last_hands(self, person_id: int, most: int) -> list[tuple[int, int, int]]:
        """The table, number and seat of each hand that a person saw to its end, newest first."""
        query = select(hand_seats).filter_by(person_id=person_id)
        newest = query.order_by(hand_seats.c.at.desc(), hand_seats.c.number.desc()).limit(most)
        return [(row.table_id, row.number, row.seat) for row in await self._database.rows(newest)]
