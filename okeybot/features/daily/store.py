"""Each server's daily deals, and the tries at them."""

from collections.abc import Iterable
from datetime import date, datetime
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, Executable, Select, and_, delete, select, update

from okeybot.core.store.names import note_name
from okeybot.core.store.schema import names, tables
from okeybot.db.columns import put
from okeybot.db.database import Database
from okeybot.features.daily.model import (
    CalendarDay,
    DailyContest,
    Day,
    DayLog,
    HandScore,
    PlayedDay,
    Score,
    Streak,
    StreakReminder,
    Try,
    longest_streak,
    score_hand,
    streak_on,
)
from okeybot.features.daily.schema import days, logs, marks, reminders, tries
from okeybot.features.scores.schema import matches
from okeybot.rules import parse_entry
from okeybot.tables import Member, Stage
from okeybot.tables.results import HandResult, MatchResult

_UNCLOSED = (Stage.PLAYING, Stage.PAUSED)


class DailyStore:
    def __init__(self, database: Database) -> None:
        self._database, self._shards = database, database.backend.shards

    async def day(self, day_id: int) -> Day | None:
        return next(iter(await self._days(select(days).filter_by(id=day_id))), None)

    async def latest(self, server_id: int, *, before: date = date.max) -> Day | None:
        query = select(days).filter_by(server_id=server_id).where(days.c.date < before)
        return next(iter(await self._days(query.order_by(days.c.date.desc()).limit(1))), None)

    async def unclosed(self) -> list[Day]:
        return await self._days(select(days).filter_by(closed=False))

    async def add(self, day: Day, log: DayLog) -> None:
        self._shards.require(day.server_id)
        row = vars(day) | {"par": [hand._asdict() for hand in day.par.hands], "closed": False}
        secret = {"day_id": day.id, "log": "\n".join(map(str, log.entries))}

        def work(connection: Connection) -> None:
            connection.execute(days.insert(), row)
            connection.execute(logs.insert(), secret)

        await self._database.write(work)

    async def log(self, day_id: int) -> DayLog:
        (row,) = await self._database.rows(select(logs).filter_by(day_id=day_id))
        return DayLog(tuple(map(parse_entry, row.log.splitlines())))

    async def claim(self, day: Day, member: Member, table_id: int, now: datetime) -> int | None:
        """Store a try at this table, or give the table of the one stored. None if it was erased."""
        self._shards.require(day.server_id)

        def work(connection: Connection) -> int | None:
            key = {"day_id": day.id, "person_id": member.id}
            if known := connection.scalar(select(tries.c.table_id).filter_by(**key)):
                return int(known)
            if _marked(connection, day, member.id):
                return None
            row = {"server_id": day.server_id, "table_id": table_id, "hands": [], "at": now}
            connection.execute(tries.insert(), key | row)
            connection.execute(marks.insert(), _mark(day, member.id))
            note_name(connection, day.server_id, *member)
            return table_id

        claimed: int | None = await self._database.write(work)
        return claimed

    async def tries(self, day: Day) -> list[Try]:
        """A day's tries, in the order in which they were begun."""
        named = and_(names.c.person_id == tries.c.person_id, names.c.server_id == day.server_id)
        query = _tries().add_columns(names.c.name).outerjoin(names, named)
        query = query.where(tries.c.day_id == day.id).order_by(tries.c.at, tries.c.person_id)
        return [
            Try(r.person_id, r.name or "", r.table_id, _score(r.hands), bool(r.void), r.shared)
            for r in await self._database.rows(query)
        ]

    async def may_play(self, day: Day, person_id: int) -> bool:
        """Whether someone has yet to begin their try, or to end it."""
        return await self._database.read(_may_play, day, person_id)

    async def streaks(
        self, server_id: int, day: CalendarDay, people: Iterable[int]
    ) -> dict[int, Streak]:
        def work(connection: Connection) -> dict[int, Streak]:
            played = {each: _played(connection, server_id, each, day.date) for each in people}
            return {each: streak_on(day, theirs) for each, theirs in played.items()}

        return await self._database.read(work)

    async def set_shared(self, day: Day, person_id: int, shared: bool) -> bool:
        """Note whether a result has been shared. Returns False if that was noted already."""
        theirs = update(tries).filter_by(day_id=day.id, person_id=person_id, shared=not shared)
        return await self._write(day.server_id, theirs.values(shared=shared))

    async def reminders(self, **where: int) -> list[StreakReminder]:
        rows = await self._database.rows(select(reminders).filter_by(**where))
        return [StreakReminder(**row._asdict()) for row in rows]

    async def add_reminder(self, server_id: int, person_id: int, channel_id: int) -> None:
        self._shards.require(server_id)
        row = {"server_id": server_id, "person_id": person_id, "channel_id": channel_id}
        await self._database.write(lambda connection: put(connection, reminders, [row]))

    async def change_reminder(self, reminder: StreakReminder, **changes: Any) -> bool:
        """Change a reminder's row. Returns False if it has gone meanwhile."""
        key = {"server_id": reminder.server_id, "person_id": reminder.person_id}
        change = update(reminders).filter_by(**key).values(changes)
        return await self._write(reminder.server_id, change)

    async def drop_reminders(self, server_id: int, **where: int) -> None:
        await self._write(server_id, delete(reminders).filter_by(server_id=server_id, **where))

    async def unclosed_tables(self, day_id: int) -> list[int]:
        query = select(tables.c.id).filter_by(contest_id=day_id)
        rows = await self._database.rows(query.where(tables.c.stage.in_(_UNCLOSED)))
        return [row.id for row in rows]

    async def close(self, day_id: int) -> None:
        def work(connection: Connection) -> None:
            connection.execute(delete(marks).filter_by(day_id=day_id))
            connection.execute(update(days).filter_by(id=day_id).values(closed=True))

        await self._database.write(work)

    async def _write(self, server_id: int, statement: Executable) -> bool:
        self._shards.require(server_id)
        return bool(await self._database.write(lambda held: held.execute(statement).rowcount))

    async def _days(self, query: Select[Any]) -> list[Day]:
        return [
            Day(r.date, r.zone, r.id, r.server_id, r.ends, tuple(r.fingerprints), _score(r.par))
            for r in await self._database.rows(query)
        ]


def record_daily_hand(connection: Connection, result: HandResult | MatchResult) -> None:
    """Add a hand to its try, unless the day is over and its walls are open."""
    contest = result.info.contest
    if not (isinstance(contest, DailyContest) and isinstance(result, HandResult) and result.match):
        return
    theirs = {"day_id": contest.id, "table_id": result.info.id}
    in_time = and_(days.c.id == tries.c.day_id, days.c.ends > result.at)
    hands = connection.scalar(select(tries.c.hands).filter_by(**theirs).where(in_time))
    if hands is not None:
        hands = [*hands, score_hand(result.match)._asdict()]
        connection.execute(update(tries).filter_by(**theirs).values(hands=hands))


def best_streak(connection: Connection, server_id: int, person_id: int) -> int:
    """The most days in a row on which someone has played all three hands in a server."""
    return longest_streak(_played(connection, server_id, person_id, date.max))


def _tries() -> Select[Any]:
    return select(tries, matches.c.void).outerjoin(matches, matches.c.table_id == tries.c.table_id)


def _played(connection: Connection, server_id: int, person_id: int, up_to: date) -> list[PlayedDay]:
    query = _tries().add_columns(days.c.date, days.c.zone).join(days, days.c.id == tries.c.day_id)
    theirs = query.where(tries.c.person_id == person_id, tries.c.server_id == server_id)
    rows = connection.execute(theirs.where(days.c.date <= up_to).order_by(days.c.date.desc()))
    counted = (row for row in rows if row.void or _score(row.hands).complete)
    return [PlayedDay(row.date, row.zone, bool(row.void)) for row in counted]


def _may_play(connection: Connection, day: Day, person_id: int) -> bool:
    theirs = select(tries.c.table_id).filter_by(day_id=day.id, person_id=person_id)
    if (table_id := connection.scalar(theirs)) is None:
        return not _marked(connection, day, person_id)
    return connection.scalar(select(tables.c.stage).filter_by(id=table_id)) in (None, *_UNCLOSED)


def _mark(day: Day, person_id: int) -> dict[str, Any]:
    return {"day_id": day.id, "mark": sha256(f"{day.id} {person_id}".encode()).hexdigest()}


def _marked(connection: Connection, day: Day, person_id: int) -> bool:
    return connection.execute(select(marks).filter_by(**_mark(day, person_id))).first() is not None


def _score(stored: list[dict[str, int]]) -> Score:
    return Score(tuple(HandScore(**hand) for hand in stored))
