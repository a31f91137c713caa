"""Coming and going: signing up, checking in, joining late, and leaving."""

from dataclasses import replace

from okeybot.features.tournaments.model.refusals import BEGUN
from okeybot.features.tournaments.model.values import MOST, Entrant, Manager, Out, Phase, Tournament
from okeybot.rules import Refusal
from okeybot.tables.info import Member
from okeybot.text import N_

TOURNAMENT_FULL = N_("All {most} places are taken: try again if someone withdraws.")
REMOVED_FROM_TOURNAMENT = N_("You are out of this tournament, and cannot come back to it.")
NO_SUCH_PARTNER = N_("Choose another member as your partner.")
NO_LATE_PLACE = N_("This tournament has begun, and no computer's place is left to take.")
MANAGED_IT = N_(
    "A player has been removed or a match voided, so those who manage this tournament "
    "cannot join it any more."
)
NOT_POSTED = N_("Sign-up is not open yet.")


def sign_up(tournament: Tournament, member: Member) -> Tournament:
    """Sign someone up. From the check-in on this also checks them in."""
    tournament.check_not_over()
    if not (tournament.gathering or tournament.under_way):
        raise Refusal(NOT_POSTED)
    here = tournament.phase is not Phase.SIGN_UP
    if known := tournament.entrant(member.id):
        if known.out:
            raise Refusal(REMOVED_FROM_TOURNAMENT)
        return tournament.with_entrant(known, name=member.name, checked_in=here)
    if len(tournament.remaining) >= MOST:
        raise Refusal(TOURNAMENT_FULL, most=MOST)
    if tournament.under_way and not late_places(tournament):
        raise Refusal(NO_LATE_PLACE)
    return replace(tournament, entrants=(*tournament.entrants, Entrant(*member, checked_in=here)))


def admit(tournament: Tournament, member: Member, moderates: int | None) -> Tournament:
    """Sign someone up, unless they could have cleared the way for themselves as a latecomer."""
    removed = any(e.out is Out.REMOVED and e.side is not None for e in tournament.entrants)
    cleared = removed or any(each.void for each in tournament.fixtures)
    entered = sign_up(tournament, member)
    manages = tournament.is_manager(Manager(member.id, moderates))
    if cleared and manages and not tournament.entrant(member.id):
        raise Refusal(MANAGED_IT)
    return entered


def late_places(tournament: Tournament) -> int:
    """How many more people could take a computer's place in the next round. A final has none."""
    if tournament.round >= tournament.rounds:
        return 0
    free = -len(tournament.sides) % tournament.sides_a_table * (1 + tournament.partners)
    waiting = sum(each.side is None for each in tournament.remaining)
    return max(0, free + len(_lone_sides(tournament)) - waiting)


def with_sides(tournament: Tournament) -> Tournament:
    """Give each latecomer a side: beside someone who has no partner, or else a new one."""
    for entrant in tournament.remaining:
        if entrant.side is None:
            new = 1 + max(each.side or 0 for each in tournament.entrants)
            tournament = tournament.with_entrant(entrant, side=[*_lone_sides(tournament), new][0])
    return tournament


def _lone_sides(tournament: Tournament) -> list[int]:
    return [s for s in tournament.sides if tournament.partners and len(tournament.on_side(s)) == 1]


def wish_for(tournament: Tournament, person_id: int, partner_id: int | None) -> Tournament:
    """Note whom someone wants as their partner."""
    tournament.check_not_over()
    if not tournament.gathering:
        raise Refusal(BEGUN)
    if partner_id == person_id or not tournament.partners:
        raise Refusal(NO_SUCH_PARTNER)
    return tournament.with_entrant(tournament.entered(person_id), wish=partner_id)


def partner_of(tournament: Tournament, entrant: Entrant) -> Entrant | None:
    """An entrant's partner, once each has chosen the other."""
    other = tournament.entrant(entrant.wish) if entrant.wish and tournament.partners else None
    return other if other and not other.out and other.wish == entrant.id else None


def withdraw(tournament: Tournament, person_id: int, *, sure: bool = True) -> Tournament:
    """Take someone out at their own wish. One who could not come back stays until they are sure."""
    tournament.check_not_over()
    final = tournament.entered(person_id).side is not None
    return drop(tournament, person_id, Out.LEFT) if sure or not final else tournament


def drop(tournament: Tournament, person_id: int, why: Out) -> Tournament:
    """Take someone out. One who has yet to play leaves no trace, and may sign up again."""
    entrant = tournament.entrant(person_id)
    if entrant is None or entrant.out or tournament.over:
        return tournament
    if entrant.side is None:
        return tournament.without(entrant)
    return tournament.with_entrant(entrant, out=why)


def bar(tournament: Tournament, person_id: int) -> Tournament:
    """Take a barred person out, as a player and as the organiser."""
    if tournament.organiser_id == person_id:
        tournament = replace(tournament, organiser_id=None)
    return drop(tournament, person_id, Out.REMOVED)


def mark_active(tournament: Tournament, person_id: int) -> Tournament:
    """Note that someone is back, so that their next table waits for them."""
    me = tournament.entrant(person_id)
    return tournament.with_entrant(me, away=False) if me and tournament.under_way else tournament


def forget(tournament: Tournament, person_id: int) -> Tournament:
    """Erase a person. A nameless player stays behind, so that the others' results stand."""
    if tournament.organiser_id == person_id:
        tournament = replace(tournament, organiser_id=None)
    for admirer in [each for each in tournament.entrants if each.wish == person_id]:
        tournament = tournament.with_entrant(admirer, wish=None)
    if (entrant := tournament.entrant(person_id)) is None:
        return tournament
    if entrant.side is None:
        return tournament.without(entrant)
    out = entrant.out or (None if tournament.over else Out.LEFT)
    return tournament.with_entrant(entrant, id=None, name="", out=out)
