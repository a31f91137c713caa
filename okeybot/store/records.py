"""What has been played: leaderboards, statistics, history, and a person's say over them."""

from datetime import UTC, datetime

from sqlalchemy import select

from okeybot.store import names, privacy
from okeybot.store.boards import read_board
from okeybot.store.database import Database
from okeybot.store.history import read_hands, read_history, read_matches, read_tally
from okeybot.store.preferences import People
from okeybot.store.ratings import read_changes
from okeybot.store.schema.results import EVERYWHERE, hand_seats, rivals
from okeybot.store.seasons import close_season, read_seasons
from okeybot.store.stats import read_stats
from okeybot.tables import Member, Person, RatingChange, TableInfo
from okeybot.tables.records import (
    BoardQuery,
    HeadToHead,
    Leaderboard,
    Page,
    PastHand,
    PastMatch,
    Period,
    Ranking,
    Season,
    Stats,
)


class Records:
    """A `server_id` of None means everywhere: show that only to the person themselves."""

    def __init__(self, database: Database, people: People) -> None:
        self._database = database
        self._people = people

    async def rename(self, member: Member, server_id: int | None) -> None:
        """Only someone who is on record there has a name to change."""
        known = await self._database.read(names.read_names, server_id, [member.id])
        if known.get(member.id, member.name) != member.name:
            await self._database.write(lambda held: names.rename(held, server_id, member))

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

    async def last_hand(self, person_id: int) -> tuple[int, int, int] | None:
        return next(iter(await self.last_hands(person_id, 1)), None)

    async def export(self, person_id: int) -> bytes:
        """All that is kept about them, as JSON."""
        return await self._database.read(privacy.export, person_id)

    async def forget(self, person_id: int) -> None:
        """Erase their id and name. They must have left their table, in memory too."""
        for step in await self._database.read(privacy.erasure, person_id):
            await self._database.write(step)
        self._people.keep(Person(person_id))
        await self._database.scrub()
