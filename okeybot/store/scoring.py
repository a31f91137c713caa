"""Writing a result down, and adding it to every running sum in the same transaction."""

from collections.abc import Iterable
from itertools import permutations

from sqlalchemy import Connection, case, update

from okeybot.store import names, schema
from okeybot.store.ratings import is_rated, merit, rate
from okeybot.store.schema.columns import Rows, add, put
from okeybot.store.schema.results import EVERYWHERE, standings, totals
from okeybot.tables import (
    HandResult,
    MatchResult,
    Member,
    Participant,
    RatingChange,
    Role,
    TableInfo,
)
from okeybot.tables.records import Period


def score(connection: Connection, result: HandResult | MatchResult) -> tuple[RatingChange, ...]:
    """A second scoring of the same hand or match breaks a primary key, and so adds nothing."""
    note_names(connection, result.info.server_id, result.participants)
    if isinstance(result, HandResult):
        _score_hand(connection, result)
        return ()
    return _score_match(connection, result)


def note_names(
    connection: Connection, server_id: int | None, participants: Iterable[Participant]
) -> None:
    known = (Member(each.id, each.name) for each in participants if not each.forgotten)
    names.note_names(connection, server_id, known)


def _score_hand(connection: Connection, hand: HandResult) -> None:
    ending = hand.ending
    key = {"table_id": hand.info.id, "number": hand.number, "at": hand.at}
    kind = {"pairs": ending.pairs, "okey": ending.okey, "elden": ending.elden}
    outcome = {
        "finisher": ending.finisher,
        "void": ending.void,
        "changes": hand.changes,
        "scores": hand.scores,
        "with_people": hand.with_people,
    }
    connection.execute(schema.results.hands.insert(), key | kind | outcome)
    seats = [key | {"person_id": person.id, "seat": person.seat} for person in hand.participants]
    put(connection, schema.results.hand_seats, seats)

    rules = hand.info.options.rules
    finish = kind | {"finishes": True, "plain": ending.multiplier == 1}
    counts, finishes = [], []
    for person in hand.participants:
        won = ending.finisher in rules.side(person.seat)
        count = {"person_id": person.id, "hands": 1, "hands_won": int(won)}
        finished = person.seat == ending.finisher
        counts.append(count)
        finishes.append(count | {name: int(finished and was) for name, was in finish.items()})
    add(connection, standings, _on_boards(hand, counts))
    add(connection, totals, _in_scopes(hand.info, finishes))


def _score_match(connection: Connection, match: MatchResult) -> tuple[RatingChange, ...]:
    info = match.info
    people = list({person.id: person for person in match.participants}.values())
    won = {one.id: one.seat in match.winners and one.role != Role.LEFT for one in people}
    key = {"table_id": info.id, "server_id": info.server_id, "at": match.at}
    outcome = {
        "options": info.options,
        "scores": match.scores,
        "winners": match.winners,
        "with_people": match.with_people,
    }
    connection.execute(schema.results.matches.insert(), key | outcome)
    seats = [
        key
        | {"arrival": arrival, "person_id": one.id, "name": one.name, "seat": one.seat}
        | {"won": won[one.id], "gave_up": one.role == Role.LEFT}
        for arrival, one in enumerate(people)
    ]
    put(connection, schema.results.match_seats, seats)
    add(connection, totals, _in_scopes(info, [{"person_id": one, "listed": 1} for one in won]))
    if info.options.rules.single:
        return ()

    counts: Rows = [{"person_id": one, "matches": 1, "wins": int(won[one])} for one in won]
    add(connection, standings, _on_boards(match, counts))
    add(connection, totals, _in_scopes(info, counts))
    _extend_streaks(connection, info, won)
    add(connection, schema.results.rivals, _in_scopes(info, _meetings(match, people)))
    if not match.with_people:
        against = [count | {"level": info.options.bots} for count in counts]
        add(connection, schema.results.levels, _in_scopes(info, against))
    if not is_rated(match, people):
        return ()
    changes = rate(connection, match, people)
    shown: Rows = [{"person_id": change.person_id, "rating": change.after} for change in changes]
    put(connection, standings, _on_boards(match, shown))
    return changes


def _extend_streaks(connection: Connection, info: TableInfo, won: dict[int, bool]) -> None:
    mine = totals.c
    streak = case((mine.person_id.in_([one for one in won if won[one]]), mine.streak + 1), else_=0)
    best = case((streak > mine.best_streak, streak), else_=mine.best_streak)
    theirs = update(totals).where(mine.person_id.in_(won), mine.scope.in_(_scopes(info)))
    connection.execute(theirs.values(streak=streak, best_streak=best))


def _meetings(match: MatchResult, people: list[Participant]) -> Rows:
    """Head to head, for each two people who were not partners."""
    rules = match.info.options.rules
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
    info = result.info
    if info.server_id is None:
        return []
    board = {
        "server_id": info.server_id,
        "game": info.options.game,
        "with_people": result.with_people,
    }
    return [row | board | {"period": period.key(result.at)} for period in Period for row in rows]


def _in_scopes(info: TableInfo, rows: Rows) -> Rows:
    return [row | {"scope": scope} for scope in _scopes(info) for row in rows]


def _scopes(info: TableInfo) -> tuple[int, ...]:
    return (EVERYWHERE,) if info.server_id is None else (EVERYWHERE, info.server_id)
