"""A tournament before its first round: setting it up, signing up and checking in."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from okeybot.features.tournaments.model.refusals import BEGUN, NOT_ORGANISER, TIME_PASSED
from okeybot.features.tournaments.model.values import MOST, Entrant, Out, Phase, Tournament
from okeybot.rules import Refusal
from okeybot.tables.info import Member
from okeybot.text import N_
from okeybot.text.typed import as_typed

LONGEST_NAME = 40
DRAFT_LASTS, SIGN_UP_LASTS = timedelta(days=1), timedelta(days=7)
CHECK_IN = timedelta(minutes=10)  # before a starting time

POSTED_ALREADY = N_("This tournament has been posted already: use the buttons on its message.")
TOURNAMENT_FULL = N_("All {most} places are taken: try again if someone withdraws.")
REMOVED_FROM_TOURNAMENT = N_("The organiser removed you from this tournament.")
NO_SUCH_PARTNER = N_("Choose another member as your partner.")
BAD_NAME = N_("A tournament's name takes up to {most} visible characters.")


def revise(draft: Tournament, person_id: int, **changes: Any) -> Tournament:
    if draft.organiser_id != person_id:
        raise Refusal(NOT_ORGANISER)
    if draft.phase is not Phase.DRAFT:
        raise Refusal(POSTED_ALREADY)
    return replace(draft, **changes).with_phase(Phase.DRAFT, DRAFT_LASTS)


def name_from(typed: str) -> str:
    """It may be left empty. Joiners are let through, since emoji are made with them."""
    name = " ".join(typed.split())
    letters = name.replace("\u200d", "")
    if name and not (as_typed(letters) and letters.isprintable() and len(name) <= LONGEST_NAME):
        raise Refusal(BAD_NAME, most=LONGEST_NAME)
    return name


def post(draft: Tournament, person_id: int, channel_id: int) -> Tournament:
    draft = revise(draft, person_id, channel_id=channel_id)
    if draft.starts_at is None:
        return draft.with_phase(Phase.SIGN_UP, SIGN_UP_LASTS)
    if draft.starts_at <= draft.now:
        raise Refusal(TIME_PASSED)
    return draft.with_phase(Phase.SIGN_UP, draft.starts_at - CHECK_IN - draft.now)


def sign_up(tournament: Tournament, member: Member) -> Tournament:
    """During the check-in this checks them in, whether or not they had signed up."""
    _check_gathering(tournament)
    here = tournament.phase is Phase.CHECK_IN
    if known := tournament.entrant(member.id):
        if known.out:
            raise Refusal(REMOVED_FROM_TOURNAMENT)
        return tournament.with_entrant(known, name=member.name, checked_in=here)
    if len(tournament.remaining) >= MOST:
        raise Refusal(TOURNAMENT_FULL, most=MOST)
    return replace(tournament, entrants=(*tournament.entrants, Entrant(*member, checked_in=here)))


def wish_for(tournament: Tournament, person_id: int, partner_id: int | None) -> Tournament:
    _check_gathering(tournament)
    if partner_id == person_id or not tournament.partners:
        raise Refusal(NO_SUCH_PARTNER)
    return tournament.with_entrant(tournament.entered(person_id), wish=partner_id)


def partner_of(tournament: Tournament, entrant: Entrant) -> Entrant | None:
    """Two are partners once each has chosen the other."""
    other = tournament.entrant(entrant.wish) if entrant.wish else None
    return other if other and not other.out and other.wish == entrant.id else None


def withdraw(tournament: Tournament, person_id: int) -> Tournament:
    """Before the start they may sign up again."""
    tournament.check_not_over()
    entrant = tournament.entered(person_id)
    if tournament.gathering:
        return replace(tournament, entrants=tuple(e for e in tournament.entrants if e != entrant))
    return tournament.with_entrant(entrant, out=Out.LEFT)


def forget(tournament: Tournament, person_id: int) -> Tournament:
    """Once it has begun, a nameless entrant stays behind, so that the others' results stand."""
    if tournament.organiser_id == person_id:
        tournament = replace(tournament, organiser_id=None)
    for admirer in [each for each in tournament.entrants if each.wish == person_id]:
        tournament = tournament.with_entrant(admirer, wish=None)
    if (entrant := tournament.entrant(person_id)) is None:
        return tournament
    if entrant.side is None:
        return replace(tournament, entrants=tuple(e for e in tournament.entrants if e != entrant))
    out = entrant.out or (None if tournament.over else Out.LEFT)
    return tournament.with_entrant(entrant, id=None, name="", out=out)


def _check_gathering(tournament: Tournament) -> None:
    tournament.check_not_over()
    if not tournament.gathering:
        raise Refusal(BEGUN)
