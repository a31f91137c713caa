"""Ratings as they are kept, for each server and game. `model.ratings` says how they move."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import groupby
from operator import attrgetter
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, func, select, update

from okeybot.db.columns import Rows, put
from okeybot.features.scores.model.ratings import Duel, RatedPlayer, Rating
from okeybot.features.scores.model.records import Period
from okeybot.features.scores.schema import duels, ratings, standings
from okeybot.tables import RatingChange


def read_changes(
    connection: Connection, table_id: int, early_falls: bool = True
) -> tuple[RatingChange, ...]:
    """How a match moved ratings. `early_falls` are those of ratings that were provisional."""
    query = select(ratings.c.person_id, ratings.c.before, ratings.c.after)
    if not early_falls:
        query = query.where(ratings.c.established | (ratings.c.after >= ratings.c.before))
    rows = connection.execute(query.filter_by(table_id=table_id).order_by("person_id"))
    return tuple(RatingChange(*row) for row in rows)


@dataclass
class _Latest:
    """Someone's rating, and the number of their last rated match of any season."""

    rating: Rating
    number: int


class Ladder:
    """One season's ratings in a server and a game, for the length of one transaction."""

    def __init__(self, connection: Connection, server_id: int, game: str, season: int) -> None:
        self._connection, self._season = connection, season
        self._key: dict[str, Any] = {"server_id": server_id, "game": game}
        self._people: dict[int, _Latest] = {}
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
        points = {one.id: self._latest(one.id).rating.points for one in field}
        fought: Rows = []
        for one in people:
            mine = [Duel(rival, points[rival], score) for rival, score in one.scores(field).items()]
            if mine:
                rating = self._latest(one.id).rating.after(mine, day, forfeit=one.forfeits)
                match = {"table_id": table_id, "at": at, "forfeit": one.forfeits}
                self._move(one.id, rating, when | match)
                key = self._key | when | {"person_id": one.id}
                fought += (key | {"number": n} | duel._asdict() for n, duel in enumerate(mine))
        if fought:
            self._connection.execute(duels.insert(), fought)
        self._save()

    def remove(self, table_id: int) -> int | None:
        """Delete a match's ratings of this season. Returns its first serial, if it had any."""
        its = (ratings.c.table_id == table_id) & (ratings.c.season == self._season)
        rows = self._connection.execute(select(ratings).where(its)).all()
        serials = {row.serial for row in rows}
        self._connection.execute(delete(ratings).where(its))
        fought = delete(duels).filter_by(**self._key).where(duels.c.serial.in_(serials))
        self._connection.execute(fought)
        for row in rows:
            self._serial = row.serial
            self._show(row.person_id, Rating(day=row.day))
            self._show(row.person_id, self._load(row.person_id).rating)
        self._save()
        return min(serials, default=None)

    def replay(self, first: int, last: int) -> bool:
        """Work out the ratings of these serials again. Returns whether later ones exist."""
        self._serial, fought = first, defaultdict(list)
        met = select(duels).filter_by(**self._key).where(duels.c.serial.between(first, last))
        for one in self._connection.execute(met):
            fought[one.serial, one.person_id].append(one)
        query = select(ratings).filter_by(**self._key).where(ratings.c.serial.between(first, last))
        rows = self._connection.execute(query.order_by("serial")).all()
        for serial, match in groupby(rows, attrgetter("serial")):
            # Everyone meets the ratings that their opponents had before the match.
            field = [(row, [*map(self._as_now, fought[serial, row.person_id])]) for row in match]
            for row, mine in field:
                old = self._latest(row.person_id).rating
                facts = ("table_id", "at", "forfeit", "season", "day", "serial", "number")
                rating = old.after(mine, row.day, forfeit=row.forfeit)
                self._move(row.person_id, rating, {name: getattr(row, name) for name in facts})
        self._save()
        return last < self._last_serial()

    def _last_serial(self) -> int:
        last = select(func.max(ratings.c.serial)).filter_by(**self._key)
        return self._connection.scalar(last) or 0

    def _as_now(self, duel: Row[Any]) -> Duel:
        rival = duel.rival_id
        points = duel.rival_points if rival is None else self._latest(rival).rating.points
        return Duel(rival, points, duel.score)

    def _latest(self, person_id: int) -> _Latest:
        if person_id not in self._people:
            self._people[person_id] = self._load(person_id)
        return self._people[person_id]

    def _load(self, person_id: int) -> _Latest:
        theirs = self._key | {"person_id": person_id}
        newest = select(ratings).filter_by(**theirs).order_by(ratings.c.number.desc()).limit(1)
        last = self._connection.execute(newest.where(ratings.c.serial < self._serial)).first()
        if last is None or last.season != self._season:
            return _Latest(Rating(), last.number if last else 0)
        rivals = select(duels.c.rival_id).filter_by(**theirs, season=self._season)
        # The sum keeps the search to this person's rows, and off the index of the whole server's.
        rivals = rivals.where(duels.c.serial + 0 < self._serial)
        met = Counter(self._connection.scalars(rivals.filter_by(day=last.day)))
        rating = Rating(
            last.points, last.matches, frozenset(), last.established, last.day, last.earned, met
        )
        if not last.established:
            rating = replace(rating, rivals=frozenset(self._connection.scalars(rivals.distinct())))
        return _Latest(rating, last.number)

    def _move(self, person_id: int, rating: Rating, match: dict[str, Any]) -> None:
        old = self._latest(person_id)
        self._people[person_id] = _Latest(rating, old.number + 1)
        self._rows.append(
            self._key
            | {"person_id": person_id, "number": old.number + 1}
            | match
            | {"points": rating.points, "earned": rating.earned}
            | {"matches": rating.matches, "established": rating.established}
            | {"before": round(old.rating.points), "after": round(rating.points)}
        )
        self._show(person_id, rating)

    def _show(self, person_id: int, rating: Rating) -> None:
        """Put a rating on the boards of its day, or with a provisional one leave them empty."""
        if rating.day:
            figure = round(rating.points) if rating.established else None
            self._shown |= {(person_id, period.key(rating.day)): figure for period in Period}

    def _save(self) -> None:
        put(self._connection, ratings, self._rows)
        if self._shown:
            row = {"person_id": bindparam("who"), "period": bindparam("when"), "with_people": True}
            self._connection.execute(
                update(standings).filter_by(**self._key, **row),
                [{"who": who, "when": when, "rating": n} for (who, when), n in self._shown.items()],
            )
