"""From the check-in to the podium: what the organiser decides, and what happens by itself."""

import secrets
from dataclasses import replace
from datetime import timedelta
from itertools import groupby
from random import Random

from okeybot.features.tournaments.model import weekly
from okeybot.features.tournaments.model.drafting import open_sign_up
from okeybot.features.tournaments.model.entering import partner_of, sign_up, with_sides
from okeybot.features.tournaments.model.pairing import pair
from okeybot.features.tournaments.model.refusals import BEGUN
from okeybot.features.tournaments.model.standings import standings
from okeybot.features.tournaments.model.values import (
    BREAK,
    CHECK_IN,
    FEWEST,
    MOST,
    TIDYING,
    Entrant,
    Fixture,
    Manager,
    Out,
    Phase,
    Tournament,
)
from okeybot.rules import Refusal
from okeybot.tables.info import Member
from okeybot.text import N_

SHORT_CHECK_IN = timedelta(minutes=5)  # when the organiser begins it
WAIT_FOR_FOUR = timedelta(minutes=30)  # after the check-in should have ended
LAST_HAND, STOP = 1, 2  # how overdue a round is

TOO_FEW = N_("A tournament takes at least {fewest} people: wait for more to sign up.")
TOO_FEW_HERE = N_("At least {fewest} people must check in first.")
NO_ROUND = N_("That round is not being played any more.")


def begin(tournament: Tournament, by: Manager, seen: Phase) -> Tournament:
    """Open the check-in, or during the check-in end it. `seen` keeps a second tap from both."""
    tournament.check_manager(by)
    if not tournament.gathering:
        raise Refusal(BEGUN)
    if tournament.phase is not seen:
        return tournament
    if tournament.phase is Phase.SIGN_UP:
        if len(tournament.remaining) < FEWEST:
            raise Refusal(TOO_FEW, fewest=FEWEST)
        tournament = replace(tournament, by_hand=True).with_phase(Phase.CHECK_IN, SHORT_CHECK_IN)
    if (me := tournament.entrant(by.id)) and not me.out:
        tournament = sign_up(tournament, Member(by.id, me.name))
    if seen is Phase.SIGN_UP:
        return tournament
    if len(checked_in(tournament)) < FEWEST:
        raise Refusal(TOO_FEW_HERE, fewest=FEWEST)
    return replace(tournament, deadline=tournament.now)


def remove(tournament: Tournament, by: Manager, person_id: int) -> Tournament:
    tournament.check_manager(by)
    entrant = tournament.entrant(person_id)
    return tournament.with_entrant(entrant, out=Out.REMOVED) if entrant else tournament


def end_round(tournament: Tournament, by: Manager, number: int) -> Tournament:
    """Make the present hand the last at every table of a round."""
    tournament.check_manager(by)
    if tournament.phase is not Phase.PLAYING or tournament.round != number:
        raise Refusal(NO_ROUND)
    return tournament if tournament.overdue else _overdue(tournament, _grace(tournament))


def cancel(tournament: Tournament, by: Manager) -> Tournament:
    tournament.check_manager(by)
    if tournament.phase is Phase.PLANNED:  # nothing of it is posted, so the whole series is meant
        return call_off(tournament)
    return tournament.with_phase(Phase.CANCELLED, TIDYING)


def call_off(tournament: Tournament) -> Tournament:
    """Cancel a tournament, and with it any nights that would have followed."""
    if tournament.over:
        return tournament
    return replace(tournament, slot=None).with_phase(Phase.CANCELLED, TIDYING)


def void(tournament: Tournament, table_id: int) -> Tournament:
    """Let a table count for nobody. A tournament at rest wakes, for its messages to follow."""
    tournament = tournament.with_fixture(table_id, void=True)
    return replace(tournament, deadline=tournament.deadline or tournament.now + TIDYING)


def seated(tournament: Tournament, table_id: int, channel_id: int) -> Tournament:
    """Note where a table is. One that waited for room still gets a whole round's time."""
    if tournament.phase is Phase.PLAYING and not tournament.overdue:
        tournament = replace(tournament, deadline=tournament.now + 2 * tournament.round_length)
    return tournament.with_fixture(table_id, channel_id=channel_id)


def after_outage(tournament: Tournament) -> Tournament:
    """Give more time to a phase that ran out while nobody could tap."""
    if weekly.missed(tournament):
        return tournament
    needed = {Phase.CHECK_IN: SHORT_CHECK_IN, Phase.PLAYING: _grace(tournament)}
    more = TIDYING if tournament.over else needed.get(tournament.phase)
    if more and tournament.deadline and tournament.deadline <= tournament.now:
        return replace(tournament, deadline=tournament.now + more)
    return tournament


def run_due(tournament: Tournament) -> Tournament:
    """Take every step that needs no waiting."""
    while (after := _next(tournament)) is not tournament:
        tournament = after
    return tournament


def checked_in(tournament: Tournament) -> list[Entrant]:
    return [each for each in tournament.remaining if each.checked_in]


def _next(tournament: Tournament) -> Tournament:
    now, starts_at = tournament.now, tournament.starts_at
    due = tournament.deadline is not None and now >= tournament.deadline
    match tournament.phase:
        case Phase.PLANNED:
            return weekly.run_plan(tournament)
        case _ if weekly.missed(tournament):
            return tournament.with_phase(Phase.SKIPPED, TIDYING)
        case Phase.SIGN_UP if due and starts_at:
            left = starts_at - now if starts_at > now else CHECK_IN
            return tournament.with_phase(Phase.CHECK_IN, left)
        case Phase.CHECK_IN if _ready(tournament, due):
            return _start(tournament)
        case Phase.CHECK_IN if due and tournament.by_hand and starts_at:  # back to the date
            entrants = tuple(replace(each, checked_in=False) for each in tournament.entrants)
            return open_sign_up(replace(tournament, entrants=entrants, by_hand=False))
        case Phase.CHECK_IN if due and not tournament.overdue:
            return _overdue(tournament, WAIT_FOR_FOUR)
        case Phase.SIGN_UP | Phase.CHECK_IN if due:
            return tournament.with_phase(Phase.DESERTED, TIDYING)
        case Phase.PLAYING if not tournament.unplayed:
            return _ending(tournament) or tournament.with_phase(Phase.BREAK, BREAK)
        case Phase.PLAYING if due and all(each.channel_id for each in tournament.unplayed):
            return _overdue(tournament, _grace(tournament))
        case Phase.BREAK if due:
            return _ending(tournament) or _next_round(tournament)
        case _ if due and not tournament.unplayed:
            return replace(tournament, deadline=None)
    return tournament


def _ready(tournament: Tournament, due: bool) -> bool:
    """Whether a check-in is complete. A starting time is waited for, since more may come."""
    here = len(checked_in(tournament))
    all_here = here == len(tournament.remaining) and tournament.by_hand
    return here >= FEWEST and bool(due or tournament.overdue or all_here)


def _overdue(tournament: Tournament, more: timedelta) -> Tournament:
    return replace(tournament, overdue=tournament.overdue + 1, deadline=tournament.now + more)


def _grace(tournament: Tournament) -> timedelta:
    """The time allowed for finishing a hand: twice the expected time."""
    return 2 * tournament.round_length / tournament.hands


def _start(tournament: Tournament) -> Tournament:
    """Drop those who have not checked in, and draw the sides of the rest."""
    staying = tuple(each for each in tournament.entrants if each.checked_in or each.out)
    tournament = replace(tournament, entrants=staying)
    sides = _pairs(tournament) if tournament.partners else [[e] for e in tournament.remaining]
    Random(tournament.id).shuffle(sides)
    side_of = {each.id: side for side, people in enumerate(sides) for each in people}
    entrants = tuple(replace(each, side=side_of.get(each.id), wish=None) for each in staying)
    return _next_round(replace(tournament, entrants=entrants, final=tournament.has_final))


def _pairs(tournament: Tournament) -> list[list[Entrant]]:
    """Pair those who chose each other, and then the rest in order of arrival."""
    pairs, alone = [], []
    for entrant in tournament.remaining:
        if (partner := partner_of(tournament, entrant)) is None:
            alone.append(entrant)
        elif [partner, entrant] not in pairs:
            pairs.append([entrant, partner])
    return pairs + [alone[first : first + 2] for first in range(0, len(alone), 2)]


def _ending(tournament: Tournament) -> Tournament | None:
    sides = tournament.sides
    if len(sides) > 1 and tournament.round < tournament.rounds + tournament.final:
        return None
    return tournament.with_phase(Phase.FINISHED if sides else Phase.DESERTED, TIDYING)


def _cut(tournament: Tournament) -> tuple[list[int], tuple[int, ...]]:
    """The sides in the final, and those that were level at the cut and so drew lots."""
    size, still_in = tournament.sides_a_table, tournament.sides
    places = {each.side: each.place or MOST for each in standings(tournament)}
    drawn = Random(tournament.id).sample(still_in, len(still_in))
    ranked = sorted(drawn, key=places.__getitem__)
    last = places[ranked[:size][-1]]
    level = tuple(side for side in ranked if places[side] == last)
    return ranked[:size], level if set(level) - set(ranked[:size]) else ()


def _next_round(tournament: Tournament) -> Tournament:
    number, size = tournament.round + 1, tournament.sides_a_table
    chance = Random(tournament.id + number)
    if number > tournament.rounds:
        finalists, lot = _cut(tournament)
        tournament, tables = replace(tournament, lot=lot), [finalists]
    else:
        tournament = with_sides(tournament)
        past = [
            [[side for side in fixture.sides if side is not None] for fixture in fixtures]
            for _round, fixtures in groupby(tournament.fixtures, lambda each: each.round)
        ]
        tables = pair(tournament.sides, size, past, chance)
    seated = (chance.sample([*sides, *[None] * size][:size], size) for sides in tables)
    new = (Fixture(number, n, secrets.randbits(52), tuple(s)) for n, s in enumerate(seated, 1))
    tournament = replace(tournament, fixtures=(*tournament.fixtures, *new))
    return tournament.with_phase(Phase.PLAYING, 2 * tournament.round_length)
