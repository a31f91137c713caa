"""Small values to put in a store."""

from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

from okeybot.features.moderation.model import ModLogEntry, Named
from okeybot.features.scores.store.voiding import void_match
from okeybot.rules import Ending
from okeybot.tables.info import Participant, Role, Stage, TableInfo
from okeybot.tables.options import Options
from okeybot.tables.results import HandResult, MatchResult

NOW = datetime(2026, 3, 18, 20, 30, 15, 250, tzinfo=UTC)  # a Wednesday
SERVER = 900_000_000_000_000_001
CHANNEL = 800_000_000_000_000_001
AYSE, BORA, CEM, DENIZ = (
    Participant(710_000_000_000_000_001 + 1111 * seat, name, seat, host=seat == 0)
    for seat, name in enumerate(["Ayşe Yıldız", "Bora'); --", "Cem 🎲", "Deniz Kaya"])
)
ids = count(2**51)


def left(person):
    return replace(person, role=Role.LEFT)


def info(*sitters, stage=Stage.PLAYING, server=SERVER, channel=CHANNEL, since=NOW, **options):
    options = Options.of(**{"hints": False, **options})
    return TableInfo(
        next(ids), server, channel, "en", options, stage, since, sitters, solo=not server
    )


def hand(table, number=1, finisher=0, at=NOW, **kind):
    rules = table.options.rules
    changes = tuple(rules.standing(int(seat == finisher)) for seat in rules.all_seats)
    ending = Ending(finisher, void=finisher is None, **kind)
    seated = tuple(one for one in table.participants if one.role is Role.SEATED)
    return HandResult(
        table, number, ending, changes, changes, seated, len(table.participants) > 1, at
    )


def match(table, scores=(5, 3, 2, 1), at=NOW):
    """With no scores, a match that was not played out."""
    winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
    return MatchResult(
        table, scores or (0,) * 4, winners, table.participants, len(table.participants) > 1, at
    )


async def play(store, *sitters, scores=(5, 3, 2, 1), at=NOW, **table):
    """Store a match of one hand, finished by the best seat. Gives its id and rating changes."""
    closed = info(*sitters, stage=Stage.CLOSED, **table)
    finisher = scores.index(max(scores)) if scores else None
    results = [hand(closed, 1, finisher, at), match(closed, scores, at)]
    await store.tables.save(closed.id, info=closed, results=results)
    return closed.id, await store.records.rating_changes(closed.id) if scores else ()


async def void(store, table_id, server=SERVER):
    await store.database.write(lambda connection: void_match(connection, server, table_id))


async def rule(store, measure, person, *, by=DENIZ, table=None, server=SERVER):
    ruling = ModLogEntry(measure, Named(by.id, by.name), Named(person.id), table, NOW)
    await store.rulings.carry_out(server, ruling)
