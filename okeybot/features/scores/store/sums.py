"""The running sums behind boards and statistics: a result is added to them, or taken out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import permutations
from math import inf

from sqlalchemy import Connection, Table, case, select, update

from okeybot.core.store.schema import EVERYWHERE
from okeybot.db.columns import Rows, add
from okeybot.features.scores.model.awards import hand_feats, win_feats
from okeybot.features.scores.model.records import PastHand, PastParticipant, Period, hand_winners
from okeybot.features.scores.schema import levels, match_seats, rivals, standings, totals
from okeybot.rules import Scores
from okeybot.tables import Options


@dataclass(frozen=True)
class Sums:
    """The running sums (boards, totals) that one result is added to, or with `undo` taken from."""

    connection: Connection
    server_id: int | None
    options: Options
    with_people: bool
    day: date | None  # None leaves the boards alone
    undo: bool = False

    def hand(self, hand: PastHand) -> None:
        assert hand.ending
        winners = hand_winners(self.options.rules, hand.ending, hand.changes)
        counts: Rows = []
        with_feats: Rows = []
        for seat, person_id in hand.people.items():
            counts.append({"person_id": person_id, "hands": 1, "hands_won": int(seat in winners)})
            feats = hand_feats(hand, seat)
            with_feats.append(counts[-1] | {name: int(feats[name]) for name in feats})
        self._on_boards(counts)
        self._in_scopes(totals, with_feats)

    def match(self, people: Sequence[PastParticipant], hands: Sequence[PastHand]) -> None:
        counts: Rows = []
        with_feats: Rows = []
        for one in people:
            counts.append({"person_id": one.id, "matches": 1, "wins": int(one.won)})
            feats = win_feats(self.options, self.with_people, hands, one.seat)
            with_feats.append(counts[-1] | {name: int(one.won and feats[name]) for name in feats})
        self._on_boards(counts)
        self._in_scopes(totals, with_feats)
        if not self.with_people:
            self._in_scopes(levels, [count | {"level": self.options.bots} for count in counts])
        if self.undo:
            self._recount_streaks(people)
        else:
            self._extend_streaks(people)

    def meetings(
        self, scores: Scores, people: Sequence[PastParticipant], met: Collection[int | None] = ()
    ) -> None:
        """Count a meeting for each two who were not partners, unless both are in `met`."""
        rules = self.options.rules
        merit = {one: -inf if one.left else rules.standing(scores[one.seat]) for one in people}
        rows = [
            {"person_id": one.id, "rival_id": other.id, "matches": 1}
            | {"ahead": int(merit[one] > merit[other]), "behind": int(merit[one] < merit[other])}
            for one, other in permutations(people, 2)
            if other.seat not in rules.side(one.seat) and not (one.id in met and other.id in met)
        ]
        self._in_scopes(rivals, rows)

    def listing(self, people: Collection[int]) -> None:
        """Count one more match in these people's history."""
        self._in_scopes(totals, [{"person_id": one, "listed": 1} for one in people])

    def _extend_streaks(self, people: Sequence[PastParticipant]) -> None:
        mine = totals.c
        won = mine.person_id.in_([one.id for one in people if one.won])
        streak = case((won, mine.streak + 1), else_=0)
        best = case((streak > mine.best_streak, streak), else_=mine.best_streak)
        theirs = mine.person_id.in_([one.id for one in people]) & mine.scope.in_(self._scopes)
        self.connection.execute(
            update(totals).where(theirs).values(streak=streak, best_streak=best)
        )

    def _recount_streaks(self, people: Sequence[PastParticipant]) -> None:
        for person in people:
            seat = match_seats.c
            query = select(seat.server_id, seat.won).filter_by(person_id=person.id, counted=True)
            results = self.connection.execute(query.order_by(seat.at)).all()
            for scope in self._scopes:
                streak = best = 0
                for server_id, won in results:
                    if scope in (EVERYWHERE, server_id):
                        streak = streak + 1 if won else 0
                        best = max(best, streak)
                theirs = update(totals).filter_by(person_id=person.id, scope=scope)
                self.connection.execute(theirs.values(streak=streak, best_streak=best))

    @property
    def _scopes(self) -> tuple[int, ...]:
        return (EVERYWHERE,) if self.server_id is None else (EVERYWHERE, self.server_id)

    def _in_scopes(self, table: Table, rows: Rows) -> None:
        self._change(table, [row | {"scope": scope} for scope in self._scopes for row in rows])

    def _on_boards(self, rows: Rows) -> None:
        if self.server_id is None or self.day is None:
            return
        board = {"server_id": self.server_id, "game": self.options.game}
        boards = [
            board | {"with_people": self.with_people, "period": each.key(self.day)}
            for each in Period
        ]
        self._change(standings, [row | board for board in boards for row in rows])

    def _change(self, table: Table, rows: Rows) -> None:
        if not self.undo:
            return add(self.connection, table, rows)
        # Someone who was taken off the boards since has no row, or one with less in it.
        for row in rows:
            key = {name: row[name] for name in row if table.c[name].primary_key}
            less = {name: table.c[name] - row[name] for name in row if name not in key}
            floored = {name: case((rest > 0, rest), else_=0) for name, rest in less.items()}
            self.connection.execute(update(table).filter_by(**key).values(floored))
