"""Each server's daily deals, and the tries at them."""

from datetime import datetime
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, Select, and_, delete, select, update

from okeybot.core.store.names import note_name
from okeybot.core.store.schema import names, tables
from okeybot.db.database import Database
from okeybot.features.daily.model import (
    ONE_DAY,
    DailyBoard,
    DailyContest,
    Day,
    DayLog,
    HandScore,
    Score,
    Try,
    ranked,
    score_hand,
)
from okeybot.features.daily.schema import days, logs, marks, tries
from okeybot.features.scores.schema import matches
from okeybot.paging import turn_to
from okeybot.rules import parse_entry
from okeybot.tables import Member, Stage
from okeybot.tables.results import HandResult, MatchResult

PAGE = 10
_UNCLOSED = (Stage.PLAYING, Stage.PAUSED)


class DailyStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def day(self, day_id: int) -> Day | None:
        return next(iter(await self._days(select(days).filter_by(id=day_id))), None)

    async def latest(self, server_id: int) -> Day | None:
        return next(iter(await self._days(_newest(server_id))), None)

    async def unclosed(self) -> list[Day]:
        return await self._days(select(days).filter_by(closed=False))

    async def add(self, day: Day, log: DayLog) -> None:
        row = vars(day) | {"par": _stored(day.par), "closed": False}
        secret = {"day_id": day.id, "log": "\n".join(map(str, log.entries))}

        def work(connection: Connection) -> None:
            connection.execute(days.insert(), row)
            connection.execute(logs.insert(), secret)

        await self._database.write(work)

    async def log(self, day_id: int) -> DayLog:
        return await self._database.read(_read_log, day_id)

    async def claim(self, day: Day, member: Member, table_id: int, now: datetime) -> int | None:
        """The table of their one try: this one, if it is new. None if their try was erased."""

        def work(connection: Connection) -> int | None:
            key = {"day_id": day.id, "person_id": member.id}
            if known := connection.scalar(select(tries.c.table_id).filter_by(**key)):
                return int(known)
            if _marked(connection, day, member.id):
                return None
            before = _streak_before(connection, day, member.id)
            row = {"server_id": day.server_id, "table_id": table_id, "hands": [], "at": now}
            connection.execute(tries.insert(), key | row | {"streak_before": before})
            connection.execute(marks.insert(), _mark(day, member.id))
            note_name(connection, day.server_id, *member)
            return table_id

        claimed: int | None = await self._database.write(work)
        return claimed

    async def board(self, day: Day, person_id: int, page: int, now: datetime) -> DailyBoard:
        return await self._database.read(_read_board, day, person_id, page, now >= day.ends)

    async def unclosed_tables(self, day_id: int) -> list[int]:
        query = select(tables.c.id).filter_by(contest_id=day_id)
        rows = await self._database.rows(query.where(tables.c.stage.in_(_UNCLOSED)))
        return [row.id for row in rows]

    async def close(self, day_id: int) -> None:
        def work(connection: Connection) -> None:
            connection.execute(delete(marks).filter_by(day_id=day_id))
            connection.execute(update(days).filter_by(id=day_id).values(closed=True))

        await self._database.write(work)

    async def _days(self, query: Select[Any]) -> list[Day]:
        return [
            Day(
                row.id,
                row.server_id,
                row.date,
                row.ends,
                tuple(row.fingerprints),
                _score(row.par),
            )
            for row in await self._database.rows(query)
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


def _read_log(connection: Connection, day_id: int) -> DayLog:
    log = connection.execute(select(logs.c.log).filter_by(day_id=day_id)).scalar_one()
    return DayLog(tuple(map(parse_entry, log.splitlines())))


def _read_board(
    connection: Connection, day: Day, person_id: int, page: int, over: bool
) -> DailyBoard:
    named = and_(names.c.person_id == tries.c.person_id, names.c.server_id == day.server_id)
    query = (
        select(tries, names.c.name, matches.c.void)
        .outerjoin(names, named)
        .outerjoin(matches, matches.c.table_id == tries.c.table_id)
        .where(tries.c.day_id == day.id)
    )
    rows = connection.execute(query.order_by(tries.c.at, tries.c.person_id)).all()
    everyone = [
        Try(row.person_id, row.name or "", row.table_id, _score(row.hands), row.streak_before)
        for row in rows
    ]
    board = ranked(each for each, row in zip(everyone, rows, strict=True) if not row.void)
    own = next((each for each in (*board, *everyone) if each.person_id == person_id), None)
    if own:
        stage = connection.scalar(select(tables.c.stage).filter_by(id=own.table_id))
        may_play = stage in (None, *_UNCLOSED)
    else:
        may_play = not _marked(connection, day, person_id)
    page, pages = turn_to(page, PAGE, len(board))
    earlier = connection.execute(_newest(day.server_id).where(days.c.date < day.date)).first()
    return DailyBoard(
        day=day,
        over=over,
        tries=tuple(board[page * PAGE :][:PAGE]),
        page=page,
        pages=pages,
        total=len(board),
        own=own,
        streak=own.streak if own else _streak_before(connection, day, person_id),
        may_play=may_play and not over,
        earlier=(earlier.id, earlier.date) if earlier else None,
    )


def _newest(server_id: int) -> Select[Any]:
    return select(days).filter_by(server_id=server_id).order_by(days.c.date.desc()).limit(1)


def _streak_before(connection: Connection, day: Day, person_id: int) -> int:
    yesterday = select(days.c.id).filter_by(server_id=day.server_id, date=day.date - ONE_DAY)
    query = select(tries).filter_by(day_id=yesterday.scalar_subquery(), person_id=person_id)
    row = connection.execute(query).first()
    return row.streak_before + 1 if row and _score(row.hands).complete else 0


def _mark(day: Day, person_id: int) -> dict[str, Any]:
    return {"day_id": day.id, "mark": sha256(f"{day.id} {person_id}".encode()).hexdigest()}


def _marked(connection: Connection, day: Day, person_id: int) -> bool:
    return connection.execute(select(marks).filter_by(**_mark(day, person_id))).first() is not None


def _stored(score: Score) -> list[dict[str, int]]:
    return [hand._asdict() for hand in score.hands]


def _score(stored: list[dict[str, int]]) -> Score:
    return Score(tuple(HandScore(**hand) for hand in stored))
