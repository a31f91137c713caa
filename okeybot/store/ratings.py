"""Ratings, by openskill, for each server and game. Computers are never ranked."""

from math import inf

from openskill.models import PlackettLuce, PlackettLuceRating
from sqlalchemy import Connection, select

from okeybot.store.schema.results import ratings
from okeybot.tables import MatchResult, Participant, RatingChange, Role

FIRST_RATING = 1000
_POINTS = 20  # shown for each of openskill's, so that a match moves a rating visibly
_MODEL = PlackettLuce()


def is_rated(match: MatchResult, people: list[Participant]) -> bool:
    """Played out in a server, with no hints and with people on two sides at least."""
    info = match.info
    sides = {info.options.rules.side(person.seat) for person in people}
    return (
        bool(match.winners)
        and info.server_id is not None
        and info.options.hints is False
        and len(sides) > 1
    )


def merit(match: MatchResult, person: Participant) -> float:
    """Higher is better, and whoever left comes last."""
    if person.role == Role.LEFT:
        return -inf
    return match.info.options.rules.standing(match.scores[person.seat])


def rate(
    connection: Connection, match: MatchResult, people: list[Participant]
) -> tuple[RatingChange, ...]:
    """Each person is ranked alone, so partners tie, and a lone partner is not outnumbered."""
    ladder = {"server_id": match.info.server_id, "game": match.info.options.game}
    newest = select(ratings).filter_by(**ladder).order_by(ratings.c.number.desc()).limit(1)
    lasts = [connection.execute(newest.filter_by(person_id=one.id)).first() for one in people]
    olds = [_MODEL.rating(last.mu, last.sigma) if last else _MODEL.rating() for last in lasts]
    merits = [merit(match, person) for person in people]
    ranks = [float(sum(other > mine for other in merits)) for mine in merits]
    news = _MODEL.rate([[old] for old in olds], ranks=ranks)
    rows, changes = [], []
    for person, last, (new,) in zip(people, lasts, news, strict=True):
        change = RatingChange(person.id, last.after if last else FIRST_RATING, _shown(new))
        changes.append(change)
        rows.append(
            ladder
            | vars(change)
            | {"number": last.number + 1 if last else 1, "mu": new.mu, "sigma": new.sigma}
            | {"table_id": match.info.id, "at": match.at}
        )
    connection.execute(ratings.insert(), rows)
    return tuple(sorted(changes, key=lambda change: change.person_id))


def _shown(rating: PlackettLuceRating) -> int:
    """The estimate itself: openskill's cautious ordinal can rise after a loss, which puzzles."""
    return round(FIRST_RATING + _POINTS * (rating.mu - _MODEL.mu))
