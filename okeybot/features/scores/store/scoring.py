"""Writing a result down, and adding it to every running sum in the same transaction."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, Row, select

from okeybot.core.store.names import note_participants
from okeybot.core.store.schema import entries
from okeybot.db.columns import put
from okeybot.features.scores.model.ratings import RatedPlayer, why_unrated
from okeybot.features.scores.model.records import PastHand, PastParticipant
from okeybot.features.scores.schema import hand_seats, hands, match_seats, matches
from okeybot.features.scores.store.calendar import day_of, season_of
from okeybot.features.scores.store.history import read_hands
from okeybot.features.scores.store.ratings import Ladder
from okeybot.features.scores.store.sums import Sums
from okeybot.rules import Play, parse_entry
from okeybot.tables import HandResult, MatchResult, Role
from okeybot.tables.info import contenders


def record_result(connection: Connection, result: HandResult | MatchResult) -> None:
    """Store a result and add it to the sums. A second telling is refused; a loss counts once."""
    note_participants(connection, result.info.server_id, result.participants)
    scoring = _Scoring(connection, result)
    if isinstance(result, HandResult):
        scoring.hand(result)
    else:
        scoring.match(result)


class _Scoring:
    def __init__(self, connection: Connection, result: HandResult | MatchResult) -> None:
        self.connection, self.info, self.at = connection, result.info, result.at
        server_id = self.info.server_id
        self.day = day_of(connection, server_id, self.at)
        self.season = season_of(connection, server_id)
        self.when = {"at": self.at, "day": self.day, "season": self.season}
        self.sums = Sums(connection, server_id, self.info.options, result.with_people, self.day)
        seats = connection.execute(select(match_seats).filter_by(table_id=self.info.id)).all()
        self.seats: dict[int, Row[Any]] = {row.person_id: row for row in seats}
        self.arrivals = max((row.arrival + 1 for row in seats), default=0)

    def hand(self, hand: HandResult) -> None:
        ending, key = hand.ending, {"table_id": self.info.id, "number": hand.number}
        kind = {"pairs": ending.pairs, "okey": ending.okey, "elden": ending.elden}
        outcome = {
            "finisher": ending.finisher,
            "void": ending.void,
            "changes": hand.changes,
            "scores": hand.scores,
            "points": [line.as_json() for line in hand.points],
            "with_people": hand.with_people,
        }
        self.connection.execute(hands.insert(), key | kind | outcome | self.when)
        people = {person.seat: person.id for person in hand.participants}
        seats = [key | {"person_id": people[seat], "seat": seat, "at": self.at} for seat in people]
        put(self.connection, hand_seats, seats)
        self._note_match(hand, (), len(contenders(self.info)) > 1)
        unsettled = (one for one in hand.participants if one.late or not one.returned)
        self._note_seats(map(PastParticipant.of, unsettled), Counter(), counted=False)
        if self.info.counts:
            self.sums.hand(
                PastHand(hand.number, ending, hand.changes, hand.scores, people, hand.points)
            )

    def match(self, match: MatchResult) -> None:
        people = [
            replace(
                PastParticipant.of(one), won=one.seat in match.winners and one.role != Role.LEFT
            )
            for one in match.participants
        ]
        # A leaver's result is settled as they leave.
        settled = {one for one, row in self.seats.items() if row.counted}
        fresh = [one for one in people if one.id not in settled]
        counted = self.info.counts and not self.info.options.rules.single
        rated = why_unrated(self.info) is None
        own_turns, turns = self._turns() if rated else (Counter[int](), Counter[int]())
        self._note_match(match, match.winners, match.with_people)
        self._note_seats(fresh, own_turns, counted=counted)
        if not (counted and fresh):
            return
        anyone_won = any(one.won for one in fresh)
        self.sums.match(fresh, read_hands(self.connection, self.info.id) if anyone_won else ())
        self.sums.meetings(match.scores, people, settled)
        if rated:
            self._rate(match, {one.id for one in fresh}, own_turns, turns)

    def _rate(
        self, match: MatchResult, fresh: set[int | None], own: Counter[int], turns: Counter[int]
    ) -> None:
        rules, server_id = self.info.options.rules, self.info.server_id
        assert server_id
        field = [
            RatedPlayer(
                one.id,
                rules.side(one.seat),
                rules.standing(match.scores[one.seat]),
                left=one.role is Role.LEFT,
                # Someone else may have played a leaver's seat since.
                own_turns=row.own_turns
                if (row := self.seats.get(one.id)) and row.counted
                else own[one.seat],
                turns=turns[one.seat],
            )
            for one in contenders(self.info)
            if not one.forgotten
        ]
        ladder = Ladder(self.connection, server_id, rules.game, self.season)
        ladder.rate(
            self.info.id, self.at, self.day, [one for one in field if one.id in fresh], field
        )

    def _turns(self) -> tuple[Counter[int], Counter[int]]:
        """Count each seat's turns: those that a person played, and all."""
        throws = select(entries.c.line).filter_by(table_id=self.info.id)
        lines = self.connection.scalars(throws.where(entries.c.line.contains(" throw ")))
        plays = [each for each in map(parse_entry, lines) if isinstance(each, Play)]
        own = Counter(each.seat for each in plays if not each.by_computer)
        return own, Counter(each.seat for each in plays)

    def _note_match(
        self, result: HandResult | MatchResult, winners: tuple[int, ...], with_people: bool
    ) -> None:
        row: dict[str, Any] = {"table_id": self.info.id, "server_id": self.info.server_id}
        outcome = {"scores": result.scores, "winners": winners, "with_people": with_people}
        row |= outcome | {"options": self.info.options, "at": self.at}
        if self.connection.scalar(select(matches.c.winners).filter_by(table_id=self.info.id)):
            self.connection.execute(matches.insert(), row)  # it is decided, so this breaks its key
        put(self.connection, matches, [row])

    def _note_seats(
        self, people: Iterable[PastParticipant], own_turns: Counter[int], *, counted: bool
    ) -> None:
        """Put the match in these people's history, or bring it up to date there."""
        rows, newcomers = [], []
        for one in people:
            assert one.id
            if one.id not in self.seats:
                newcomers.append(one.id)
            known = self.seats.get(one.id)
            arrival = known.arrival if known else self.arrivals + len(newcomers)
            rows.append(
                {"table_id": self.info.id, "server_id": self.info.server_id, "arrival": arrival}
                | {"person_id": one.id, "name": one.name, "seat": one.seat, "late": one.late}
                | {"won": one.won, "gave_up": one.left, "counted": counted}
                | {"own_turns": own_turns[one.seat], **self.when}
            )
        put(self.connection, match_seats, rows)
        self.sums.listing(newcomers)
