"""Awards, voids in short steps, hands of 101 won by their lowest score, and old rows filled in."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

from okeybot.rules import Refusal, parse_entry, replay
from okeybot.tables import Options

revision = "0011"
down_revision = "0010"

FEATS = ("pairs_okey", "showings", "expert_wins", "partner_wins", "sweeps", "comebacks")
PERIODS = ("all", "%Y-%m", "%G-W%V")
MATCHES_AT_ONCE = 500

Row = sa.Row[*tuple[Any, ...]]


def upgrade() -> None:
    for name in FEATS:
        op.add_column("totals", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    _table("awards_told", {"person_id": sa.BigInteger, "award": sa.Text}, "table_id", sa.BigInteger)
    _table("reratings", {"server_id": sa.BigInteger, "game": sa.Text}, "serial", sa.Integer)
    for name in ("hands", "match_seats", "ratings"):
        op.execute(f"UPDATE {name} SET day = date(at) WHERE day IS NULL")
    if op.get_bind().scalar(sa.text("SELECT count(*) FROM matches")):
        old = sa.MetaData()
        old.reflect(op.get_bind())
        _fill_in_points(old)
        _fill_in_duels(old)
        _recount(old)


def _table(name: str, key: dict[str, Any], value: str, kind: Any) -> None:
    op.create_table(
        name,
        *(sa.Column(column, kind, autoincrement=False) for column, kind in key.items()),
        sa.Column(value, kind, nullable=False),
        sa.PrimaryKeyConstraint(*key, name=f"pk_{name}"),
        sqlite_with_rowid=False,
    )


def _rows(query: sa.Executable) -> Sequence[Row]:
    return op.get_bind().execute(query).all()


def _side(options: dict[str, Any], seat: int) -> tuple[int, ...]:
    return (seat % 2, seat % 2 + 2) if options.get("partners") else (seat,)


def _merit(options: dict[str, Any], score: int) -> int:
    return -score if options["game"] == "101" else score


def _fill_in_points(old: sa.MetaData) -> None:
    """Give each hand the reasons for its points, from its table's log if that can be read."""
    hands, tables, log = (old.tables[name] for name in ("hands", "tables", "entries"))
    bare = hands.c.points.is_(None)
    theirs = tables.c.id.in_(sa.select(hands.c.table_id).where(bare))
    for table_id, options in _rows(sa.select(tables.c.id, tables.c.options).where(theirs)):
        lines = _rows(sa.select(log.c.line).filter_by(table_id=table_id).order_by(log.c.number))
        points = {}
        with suppress(Refusal, ValueError, TypeError, LookupError):
            rules = Options.of(
                **{name: options[name] for name in options if name != "format"}
            ).rules
            for match in replay(rules, (parse_entry(row.line) for row in lines)):
                if match.ending:
                    points[match.hand_number] = [line.as_json() for line in match.hand.points]
        for number, reasons in points.items():
            hand = hands.update().filter_by(table_id=table_id, number=number).where(bare)
            op.get_bind().execute(hand.values(points=reasons))
    op.get_bind().execute(hands.update().where(bare).values(points=[]))


def _fill_in_duels(old: sa.MetaData) -> None:
    """Give the first release's ratings their order, before all others, and their opponents."""
    ratings, duels, matches, seats = (
        old.tables[name] for name in ("ratings", "duels", "matches", "match_seats")
    )
    first = sa.select(ratings.c.table_id).filter_by(serial=0).group_by(ratings.c.table_id)
    order = _rows(first.order_by(sa.func.min(ratings.c.at), sa.func.max(ratings.c.number)))
    for serial, (table_id,) in enumerate(order, -len(order)):
        its = (ratings.c.table_id == table_id) & (ratings.c.serial == 0)
        rated = {row.person_id: row for row in _rows(sa.select(ratings).where(its))}
        op.get_bind().execute(ratings.update().where(its).values(serial=serial))
        query = sa.select(seats, matches.c.options, matches.c.scores).where(~seats.c.late)
        field = _rows(
            query.where(matches.c.table_id == seats.c.table_id, seats.c.table_id == table_id)
        )
        rows = []
        for one in (each for each in field if each.person_id in rated):
            own = rated[one.person_id]
            key = {
                name: getattr(own, name) for name in ("person_id", "server_id", "game", "season")
            }
            rivals = (each for each in field if each.seat not in _side(one.options, one.seat))
            for number, other in enumerate(rivals):
                mine, theirs = (
                    (
                        not each.gave_up,
                        0 if each.gave_up else _merit(one.options, one.scores[each.seat]),
                    )
                    for each in (one, other)
                )
                rows.append(
                    key
                    | {"day": own.day, "serial": serial, "number": number}
                    | {"rival_id": other.person_id}
                    | {"rival_points": rated.get(other.person_id, own).before}
                    | {"score": 0.5 if mine == theirs else float(mine > theirs)}
                )
        if rows:
            op.get_bind().execute(duels.insert(), rows)


def _recount(old: sa.MetaData) -> None:
    """Count past feats, and move each hand of 101 from its finisher to its lowest score."""
    totals, standings, seasons = (old.tables[name] for name in ("totals", "standings", "seasons"))
    closed = Counter(row.server_id for row in _rows(sa.select(seasons)))
    in_totals: defaultdict[tuple[int, int], Counter[str]] = defaultdict(Counter)
    on_boards: Counter[tuple[int, int, bool, str]] = Counter()
    for match, hands, hand_seats, seats in _counted_matches(old):
        gains = [(one.person_id, _win_feats(match, hands, one.seat)) for one in seats if one.won]
        by_number = {hand.number: hand for hand in hands}
        for one in hand_seats:
            hand = by_number[one.number]
            finished = hand.finisher in _side(match.options, one.seat)
            change = _won(match.options, hand, one.seat) - finished
            showed = any(x["reason"] == "showing" and x["seat"] == one.seat for x in hand.points)
            both = hand.finisher == one.seat and hand.pairs and hand.okey
            gains.append(
                (one.person_id, {"hands_won": change, "showings": showed, "pairs_okey": both})
            )
            if match.server_id and hand.season == closed[match.server_id] + 1:
                for period in map(hand.day.strftime, PERIODS):
                    on_boards[one.person_id, match.server_id, hand.with_people, period] += change
        for person_id, gain in gains:
            for scope in {0, match.server_id or 0}:
                in_totals[person_id, scope].update({name: int(n) for name, n in gain.items() if n})
    for (person_id, scope), counts in in_totals.items():
        if sums := {name: totals.c[name] + count for name, count in counts.items()}:
            op.execute(totals.update().filter_by(person_id=person_id, scope=scope).values(sums))
    for (person_id, server_id, with_people, period), change in on_boards.items():
        if change:
            # Someone who was taken off the boards since has no row, or one with less in it.
            won, played = standings.c.hands_won + change, standings.c.hands
            row = standings.update().filter_by(person_id=person_id, server_id=server_id, game="101")
            row = row.filter_by(with_people=with_people, period=period)
            op.execute(
                row.values(hands_won=sa.case((won < 0, 0), (won > played, played), else_=won))
            )


def _counted_matches(old: sa.MetaData) -> Iterator[tuple[Row, list[Row], list[Row], list[Row]]]:
    """Each match that is in the sums, with its hands, their seats, and its own counted seats."""
    matches, tables, hands, hand_seats, seats = (
        old.tables[name] for name in ("matches", "tables", "hands", "hand_seats", "match_seats")
    )
    daily = sa.select(tables.c.id).filter_by(contest_kind="daily")
    counted = sa.select(matches).where(~matches.c.void, matches.c.table_id.not_in(daily))
    ids = [row.table_id for row in _rows(counted.with_only_columns(matches.c.table_id))]
    queries = (
        sa.select(hands).order_by(hands.c.number),
        sa.select(hand_seats),
        sa.select(seats).where(seats.c.counted, seats.c.person_id.is_not(None)),
    )
    for start in range(0, len(ids), MATCHES_AT_ONCE):
        some = ids[start : start + MATCHES_AT_ONCE]
        parts: dict[int, tuple[list[Row], list[Row], list[Row]]] = {n: ([], [], []) for n in some}
        for kind, query in enumerate(queries):
            for row in _rows(query.where(query.selected_columns.table_id.in_(some))):
                parts[row.table_id][kind].append(row)
        for match in _rows(sa.select(matches).where(matches.c.table_id.in_(some))):
            yield match, *parts[match.table_id]


def _won(options: dict[str, Any], hand: Row, seat: int) -> bool:
    if options["game"] == "101":
        return not hand.void and hand.changes[seat] == min(hand.changes)
    return hand.finisher in _side(options, seat)


def _win_feats(match: Row, hands: Sequence[Row], seat: int) -> dict[str, Any]:
    options = match.options
    rivals = [other for other in range(len(match.scores)) if other not in _side(options, seat)]
    won = [_won(options, hand, seat) for hand in hands if not hand.void]
    merits = [[_merit(options, score) for score in hand.scores] for hand in hands[1:]]
    return {
        "expert_wins": options.get("bots") == "expert"
        and len(rivals) == 3
        and not match.with_people,
        "partner_wins": options.get("partners"),
        "sweeps": len(won) >= 3 and all(won),
        "comebacks": any(all(each[seat] < each[other] for other in rivals) for each in merits),
    }
