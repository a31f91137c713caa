"""Writing a result down, and adding it to every running sum in the same transaction."""

from collections.abc import Iterable
from datetime import UTC, datetime
from enum import StrEnum
from itertools import permutations

from sqlalchemy import Connection, case, select, update

from okeybot.store import schema
from okeybot.store.ratings import is_rated, merit, rate
from okeybot.store.schema import EVERYWHERE, Rows, add, names, put, standings, totals
from okeybot.store.values import HandResult, MatchResult, RatingChange, Role, Sheet, Sitter


class Period(StrEnum):
    ALL = "all"
    MONTH = "month"
    WEEK = "week"

    def key(self, moment: datetime) -> str:
        """Months and weeks are UTC's, and a week starts on Monday."""
        form = {"all": "all", "month": "%Y-%m", "week": "%G-W%V"}[self]
        return moment.astimezone(UTC).strftime(form)


def score(connection: Connection, result: HandResult | MatchResult) -> tuple[RatingChange, ...]:
    """A second scoring of the same hand or match breaks a primary key, and so adds nothing."""
    note_names(connection, result.sheet.server_id, result.sitters)
    if isinstance(result, HandResult):
        _score_hand(connection, result)
        return ()
    return _score_match(connection, result)


def note_names(connection: Connection, server_id: int | None, sitters: Iterable[Sitter]) -> None:
    if server_id is None:
        return
    rows = {}
    for sitter in sitters:
        if sitter.forgotten:
            continue
        key = {"person_id": sitter.id, "server_id": server_id}
        # Whoever has gone may have been seen since, under a newer name.
        gone = sitter.role in (Role.LEFT, Role.REMOVED)
        if not gone or not connection.execute(select(names).filter_by(**key)).first():
            rows[sitter.id] = key | {"name": sitter.name}
    put(connection, names, list(rows.values()))


def _score_hand(connection: Connection, hand: HandResult) -> None:
    ending = hand.ending
    key = {"table_id": hand.sheet.id, "number": hand.number, "at": hand.at}
    kind = {"pairs": ending.pairs, "okey": ending.okey, "elden": ending.elden}
    outcome = {
        "finisher": ending.finisher,
        "void": ending.void,
        "changes": hand.changes,
        "scores": hand.scores,
        "with_people": hand.with_people,
    }
    connection.execute(schema.hands.insert(), key | kind | outcome)
    seats = [key | {"person_id": sitter.id, "seat": sitter.seat} for sitter in hand.sitters]
    put(connection, schema.hand_seats, seats)

    rules = hand.sheet.options.rules
    finish = kind | {"finishes": True, "plain": ending.multiplier == 1}
    counts, finishes = [], []
    for sitter in hand.sitters:
        won = ending.finisher in rules.side(sitter.seat)
        count = {"person_id": sitter.id, "hands": 1, "hands_won": int(won)}
        finished = sitter.seat == ending.finisher
        counts.append(count)
        finishes.append(count | {name: int(finished and was) for name, was in finish.items()})
    add(connection, standings, _on_boards(hand, counts))
    add(connection, totals, _in_scopes(hand.sheet, finishes))


def _score_match(connection: Connection, match: MatchResult) -> tuple[RatingChange, ...]:
    sheet = match.sheet
    people = list({sitter.id: sitter for sitter in match.sitters}.values())
    won = {one.id: one.seat in match.winners and one.role != Role.LEFT for one in people}
    key = {"table_id": sheet.id, "server_id": sheet.server_id, "at": match.at}
    outcome = {
        "options": sheet.options,
        "scores": match.scores,
        "winners": match.winners,
        "with_people": match.with_people,
    }
    connection.execute(schema.matches.insert(), key | outcome)
    seats = [
        key
        | {"arrival": arrival, "person_id": one.id, "name": one.name, "seat": one.seat}
        | {"won": won[one.id], "gave_up": one.role == Role.LEFT}
        for arrival, one in enumerate(people)
    ]
    put(connection, schema.match_seats, seats)
    add(connection, totals, _in_scopes(sheet, [{"person_id": one, "listed": 1} for one in won]))
    if sheet.options.rules.single:
        return ()

    counts: Rows = [{"person_id": one, "matches": 1, "wins": int(won[one])} for one in won]
    add(connection, standings, _on_boards(match, counts))
    add(connection, totals, _in_scopes(sheet, counts))
    _extend_streaks(connection, sheet, won)
    add(connection, schema.rivals, _in_scopes(sheet, _meetings(match, people)))
    if not match.with_people:
        against = [count | {"level": sheet.options.bots} for count in counts]
        add(connection, schema.levels, _in_scopes(sheet, against))
    if not is_rated(match, people):
        return ()
    changes = rate(connection, match, people)
    shown: Rows = [{"person_id": change.person_id, "rating": change.after} for change in changes]
    put(connection, standings, _on_boards(match, shown))
    return changes


def _extend_streaks(connection: Connection, sheet: Sheet, won: dict[int, bool]) -> None:
    mine = totals.c
    streak = case((mine.person_id.in_([one for one in won if won[one]]), mine.streak + 1), else_=0)
    best = case((streak > mine.best_streak, streak), else_=mine.best_streak)
    theirs = update(totals).where(mine.person_id.in_(won), mine.scope.in_(_scopes(sheet)))
    connection.execute(theirs.values(streak=streak, best_streak=best))


def _meetings(match: MatchResult, people: list[Sitter]) -> Rows:
    """Head to head, for each two people who were not partners."""
    rules = match.sheet.options.rules
    return [
        {
            "person_id": one.id,
            "rival_id": other.id,
            "matches": 1,
            "ahead": int(merit(match, one) > merit(match, other)),
            "behind": int(merit(match, one) < merit(match, other)),
        }
        for one, other in permutations(people, 2)
        if other.seat not in rules.side(one.seat)
    ]


def _on_boards(result: HandResult | MatchResult, rows: Rows) -> Rows:
    sheet = result.sheet
    if sheet.server_id is None:
        return []
    board = {
        "server_id": sheet.server_id,
        "game": sheet.options.game,
        "with_people": result.with_people,
    }
    return [row | board | {"period": period.key(result.at)} for period in Period for row in rows]


def _in_scopes(sheet: Sheet, rows: Rows) -> Rows:
    return [row | {"scope": scope} for scope in _scopes(sheet) for row in rows]


def _scopes(sheet: Sheet) -> tuple[int, ...]:
    return (EVERYWHERE,) if sheet.server_id is None else (EVERYWHERE, sheet.server_id)
