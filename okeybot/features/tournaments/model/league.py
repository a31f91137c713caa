"""A season's weekly nights, added up to one table."""

from collections.abc import Sequence
from typing import NamedTuple

POINTS = (10, 8, 6, 5, 4, 3, 2)  # by a night's places; any other place earns 1


class LeagueRow(NamedTuple):
    place: int
    person_id: int
    name: str
    points: int
    wins: int
    nights: int


class League(NamedTuple):
    season: int
    present_season: int
    nights: int
    rows: list[LeagueRow]


def league_of(season: int, present: int, results: Sequence[tuple[int, int, str, int]]) -> League:
    """Rank people by points and then wins. A result is a night, a person, a name and a place."""
    rows: dict[int, LeagueRow] = {}
    for _night, person_id, name, place in results:
        old = rows.get(person_id) or LeagueRow(0, person_id, name, 0, 0, 0)
        points = old.points + (POINTS[place - 1] if place <= len(POINTS) else 1)
        rows[person_id] = LeagueRow(
            0, person_id, name, points, old.wins + (place == 1), old.nights + 1
        )
    ranked = sorted(rows.values(), key=lambda row: (-row.points, -row.wins, row.person_id))
    merits = [(row.points, row.wins) for row in ranked]
    placed = [row._replace(place=merits.index((row.points, row.wins)) + 1) for row in ranked]
    return League(season, present, len({night for night, *_rest in results}), placed)
