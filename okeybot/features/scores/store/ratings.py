"""Ratings as they are kept, for each server and game. `tables.ratings` says how they move."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import groupby
from operator import attrgetter
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, func, select, update

from okeybot.db.columns import Rows
from okeybot.features.scores.model.ratings import Duel, RatedPlayer, Rating
from okeybot.features.scores.model.records import Period
from okeybot.features.scores.schema import duels, ratings, standings
from okeybot.tables import RatingChange

MATCHES_AT_ONCE = 50  # PostgreSQL's writer shares the event loop, and frees it at each statement


def read_changes(connection: Connection, table_id: int) -> tuple[RatingChange, ...]:
    query = select(ratings.c.person_id, ratings.c.before, ratings.c.after)
    rows = connection.execute(query.filter_by(table_id=table_id).order_by("person_id"))
    return tuple(RatingChange(*row) for row in rows)


@dataclass
class _Rung:
    """Where someone stands, and how many rated matches of any season they have on record."""

    rating: Rating
    number: int


class Ladder:
    """One season's ratings in a server and a game, for the length of one transaction."""

    def __init__(self, connection: Connection, server_id: int, game: str, season: int) -> None:
        self._connection, self._season = connection, season
        self._key: dict[str, Any] = {"server_id": server_id, "game": game}
        self._rungs: dict[int, _Rung] = {}
        self._rows: Rows = []
        self._shown: dict[tuple[int, str], int | None] = {}  # on the boards, by person and period
        self._serial = 0  # of the first match that is to be worked out

    def rate(
        self,
        table_id: int,
        at: datetime,
        day: date,
        people: Sequence[RatedPlayer],
        field: Sequence[RatedPlayer],
    ) -> None:
        """Move the ratings of these people, of the match's whole `field`."""
        self._serial = self._last_serial() + 1
        when = {"season": self._season, "day": day, "serial": self._serial}
        points = {one.id: self._rung(one.id).rating.points for one in field}
        fought: Rows = []
        for one in people:
            mine = [Duel(rival, points[rival], score) for rival, score in one.scores(field).items()]
            if mine:
                rating = self._rung(one.id).rating.after(mine, day, forfeit=one.forfeits)
                match = {"table_id": table_id, "at": at, "forfeit": one.forfeits}
                self._move(one.id, rating, when | match)
                key = self._key | when | {"person_id": one.id}
                fought += (key | {"number": n} | duel._asdict() for n, duel in enumerate(mine))
        if fought:
            self._connection.execute(duels.insert(), fought)
        self._save()

    def void(self, table_id: int) -> None:
        """Work out this season's ratings again from that match on, as if it was never played."""
        its = select(ratings.c.serial).filter_by(table_id=table_id, season=self._season)
        if not (serials := set(self._connection.scalars(its))):
            return
        self._serial = min(serials)
        gone = delete(duels).filter_by(**self._key).where(duels.c.serial.in_(serials))
        self._connection.execute(gone)
        for first in range(self._serial, self._last_serial() + 1, MATCHES_AT_ONCE):
            self._replay(first, first + MATCHES_AT_ONCE - 1, table_id)
        self._save()

    def _replay(self, first: int, last: int, without: int) -> None:
        """The matches with these serials, except one table's."""
        some = ratings.c.serial.between(first, last) & (ratings.c.season == self._season)
        query = select(ratings).filter_by(**self._key).where(some)
        rows = self._connection.execute(query.order_by("serial", "number")).all()
        for row in rows:
            self._show(row.person_id, self._rung(row.person_id).rating)
            for period in _periods(_day(row)):
                self._shown.setdefault((row.person_id, period), None)
        self._connection.execute(delete(ratings).filter_by(**self._key).where(some))

        fought = defaultdict(list)
        met = select(duels).filter_by(**self._key).where(duels.c.serial.between(first, last))
        for one in self._connection.execute(met.order_by("number")):
            fought[one.serial, one.person_id].append(
                Duel(one.rival_id, one.rival_points, one.score)
            )
        kept = (row for row in rows if row.table_id != without)
        for _serial, match in groupby(kept, attrgetter("serial")):
            self._rate_again(list(match), fought)
        self._insert()

    def _last_serial(self) -> int:
        return (
            self._connection.scalar(select(func.max(ratings.c.serial)).filter_by(**self._key)) or 0
        )

    def _rate_again(
        self, rows: Sequence[Row[Any]], fought: Mapping[tuple[int, int], list[Duel]]
    ) -> None:
        # Everyone meets the ratings that their opponents had before the match.
        met = [[self._as_now(duel) for duel in fought[row.serial, row.person_id]] for row in rows]
        for row, mine in zip(rows, met, strict=True):
            old = self._rung(row.person_id).rating
            if mine:
                new = old.after(mine, row.day, forfeit=row.forfeit)
            else:  # with no duels on record, its change stands
                points = old.points + row.after - row.before
                new = Rating(points, old.matches + 1, established=row.established, day=_day(row))
            facts = ("table_id", "at", "forfeit", "season", "day", "serial")
            self._move(row.person_id, new, {name: getattr(row, name) for name in facts})

    def _as_now(self, duel: Duel) -> Duel:
        if duel.rival_id is None:
            return duel
        return duel._replace(rival_points=self._rung(duel.rival_id).rating.points)

    def _rung(self, person_id: int) -> _Rung:
        if person_id not in self._rungs:
            self._rungs[person_id] = self._load(person_id)
        return self._rungs[person_id]

    def _load(self, person_id: int) -> _Rung:
        theirs = self._key | {"person_id": person_id}
        newest = select(ratings).filter_by(**theirs).order_by(ratings.c.number.desc()).limit(1)
        last = self._connection.execute(newest.where(ratings.c.serial < self._serial)).first()
        if last is None or last.season != self._season:
            return _Rung(Rating(), last.number if last else 0)
        rivals = select(duels.c.rival_id).filter_by(**theirs, season=self._season)
        rivals = rivals.where(duels.c.serial < self._serial)
        met = Counter(self._connection.scalars(rivals.filter_by(day=_day(last))))
        rating = Rating(
            last.points, last.matches, frozenset(), last.established, _day(last), last.earned, met
        )
        if not last.established:
            rating = replace(rating, rivals=frozenset(self._connection.scalars(rivals.distinct())))
        return _Rung(rating, last.number)

    def _move(self, person_id: int, rating: Rating, match: dict[str, Any]) -> None:
        old = self._rung(person_id)
        self._rungs[person_id] = _Rung(rating, old.number + 1)
        self._rows.append(
            self._key
            | match
            | {"person_id": person_id, "number": old.number + 1}
            | {"points": rating.points, "earned": rating.earned}
            | {"matches": rating.matches, "established": rating.established}
            | {"before": round(old.rating.points), "after": round(rating.points)}
        )
        self._show(person_id, rating)

    def _show(self, person_id: int, rating: Rating) -> None:
        for period in _periods(rating.day) if rating.day and rating.established else ():
            self._shown[person_id, period] = round(rating.points)

    def _insert(self) -> None:
        if self._rows:
            self._connection.execute(ratings.insert(), self._rows)
        self._rows = []

    def _save(self) -> None:
        self._insert()
        if self._shown:
            row = {"person_id": bindparam("who"), "period": bindparam("when"), "with_people": True}
            self._connection.execute(
                update(standings).filter_by(**self._key, **row),
                [{"who": who, "when": when, "rating": n} for (who, when), n in self._shown.items()],
            )


def _day(row: Row[Any]) -> date:
    day: date = row.day or row.at.date()
    return day


def _periods(day: date) -> list[str]:
    return [period.key(day) for period in Period]
