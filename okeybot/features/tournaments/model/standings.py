"""Points for places, and the order that they give."""

from typing import NamedTuple

from okeybot.features.tournaments.model.values import Entrant, Fixture, Tournament

PODIUM = 3  # places


class SideStanding(NamedTuple):
    place: int | None  # None for those who are out, or have yet to earn a point
    side: int
    people: tuple[Entrant, ...]
    points: int
    score: int  # the game's own, summed over the rounds
    final: int | None  # their score at the final table


def points_at(tournament: Tournament, fixture: Fixture, side: int) -> int:
    """A side's points: one for playing, two for each side below it, one for each level with it."""
    if fixture.scores is None or side in fixture.absent:
        return 0
    merits = [tournament.options.rules.standing(score) for score in fixture.scores]
    mine = merits[fixture.sides.index(side)]
    return sum(2 * (other < mine) + (other == mine) for other in merits)


def standings(tournament: Tournament) -> list[SideStanding]:
    """Rank the sides by a final's places, then points, then game score. Ties share a place."""
    played = [each for each in tournament.fixtures if each.scores and not each.void]
    ranked = []
    for side in dict.fromkeys(each.side for each in tournament.entrants if each.side is not None):
        points = score = in_final = 0
        final = None
        for fixture in played:
            if fixture.scores and side in fixture.sides:
                earned = points_at(tournament, fixture, side)
                scored = fixture.scores[fixture.sides.index(side)]
                if fixture.round > tournament.rounds:
                    in_final, final = 1 + earned, scored
                else:
                    points, score = points + earned, score + scored
        people = tournament.on_side(side)
        placed = not all(each.out for each in people) and (points > 0 or in_final > 1)
        merit = placed, in_final, points, tournament.options.rules.standing(score)
        ranked.append((merit, SideStanding(None, side, people, points, score, final)))
    ranked.sort(key=lambda each: each[0], reverse=True)
    merits = [merit for merit, _standing in ranked]
    return [
        standing._replace(place=merits.index(merit) + 1) if merit[0] else standing
        for merit, standing in ranked
    ]


def podium(tournament: Tournament) -> list[SideStanding]:
    """The top places, each without a partner who has dropped out."""
    return [
        each._replace(people=tuple(one for one in each.people if not one.out))
        for each in standings(tournament)
        if each.place and each.place <= PODIUM
    ]


def winners(tournament: Tournament) -> list[Entrant]:
    return [one for each in podium(tournament) if each.place == 1 for one in each.people]
