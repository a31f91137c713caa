"""The tournament's one message, which everyone sees."""

from discord import ButtonStyle

from okeybot.chat.permissions import Lacking
from okeybot.chat.ui.parts import (
    Item,
    Screen,
    button,
    countdown,
    escape_markdown,
    lines,
    mentions,
    row,
)
from okeybot.features.tournaments import actions
from okeybot.features.tournaments.model import Phase, Tournament
from okeybot.features.tournaments.model.entering import late_places, partner_of
from okeybot.features.tournaments.model.rounds import checked_in
from okeybot.features.tournaments.model.values import FEWEST
from okeybot.features.tournaments.screens.results import (
    TournamentView,
    podium_parts,
    standings_parts,
    tell_lot,
    tell_progress,
    tell_tables,
)
from okeybot.features.tournaments.screens.words import (
    first_of,
    heading,
    names_in,
    tell_format,
    tell_length,
    tell_no_threads,
    tell_phase,
    tell_start,
)
from okeybot.text import Translator

MOST_NAMED = 32  # people, on the list of those who have signed up


def public_screen(view: TournamentView, missing: Lacking, _: Translator) -> Screen:
    tournament, number = view.tournament, view.tournament.id
    standings = button(_("Standings"), actions.ShowTournament(number))
    manage = button(_("Manage"), actions.Manage(number))
    withdraw = button(_("Withdraw"), actions.Withdraw(number))
    if tournament.gathering:
        begin = button(_("Begin"), actions.Begin(number, tournament.phase))
        return Screen(
            lines(heading(tournament, _), tell_length(tournament, _), _tell_wait(tournament, _)),
            _tell_entrants(tournament, _),
            tell_no_threads(missing, _),
            row(way_in(tournament, _), withdraw, manage if tournament.starts_at else None),
            None if tournament.starts_at else row(begin, manage),
        )
    if tournament.under_way:
        mine = button(_("My table"), actions.MyTable(number), ButtonStyle.primary)
        late = button(_("Join"), actions.SignUp(number)) if late_places(tournament) else None
        offer = _("Late? **Join** takes a computer's place from the next round.")
        return Screen(
            *standings_parts(view, _),
            lines(tell_progress(view, _), tell_tables(view, _), tell_lot(tournament, _)),
            lines(tell_no_threads(missing, _), f"-# {offer}" if late else None),
            row(mine, standings, late),
            row(withdraw, manage),
        )
    if tournament.phase is Phase.FINISHED:
        return Screen(
            *podium_parts(view, _),
            f"-# {tell_format(tournament, _)}",
            row(standings, *afterwards(tournament, _)),
        )
    return Screen(lines(heading(tournament, _), tell_phase(tournament, _)))


def way_in(tournament: Tournament, _: Translator) -> Item:
    if tournament.phase is Phase.CHECK_IN:
        return button(_("Check in"), actions.SignUp(tournament.id), ButtonStyle.success)
    return button(_("Sign up"), actions.SignUp(tournament.id), ButtonStyle.primary)


def afterwards(tournament: Tournament, _: Translator) -> list[Item]:
    """The buttons of a finished tournament."""
    league = [button(_("League"), actions.ShowLeague())] * tournament.weekly
    return [button(_("Same again"), actions.SameAgain(tournament.id), ButtonStyle.primary), *league]


def _tell_wait(tournament: Tournament, _: Translator) -> str:
    if tournament.phase is Phase.SIGN_UP or tournament.deadline is None:
        return tell_start(tournament, _)
    if tournament.overdue:
        return "🕘 " + _("It starts as soon as {fewest} people have checked in.", fewest=FEWEST)
    return "🕘 " + _(
        "It starts {when}, with all who press **Check in**, signed up or not.",
        when=countdown(tournament.deadline),
    )


def _tell_entrants(tournament: Tournament, _: Translator) -> str:
    names, count = names_in(tournament, _), len(tournament.remaining)
    shown = {e: "✓ " * e.checked_in + escape_markdown(names[e]) for e in tournament.remaining}
    sides = []
    for entrant in tournament.remaining:
        if entrant in shown:
            both = filter(None, (entrant, partner_of(tournament, entrant)))
            sides.append(" & ".join(shown.pop(each) for each in both))
    if tournament.phase is Phase.CHECK_IN:
        top = _("Checked in: {here} of {count}", here=len(checked_in(tournament)), count=count)
    elif count < FEWEST:
        top = _("Signed up: {count} (it takes {fewest})", count=count, fewest=FEWEST)
    else:
        top = _("Signed up: {count}", count=count)
    organiser = tournament.organiser_id
    by = "-# " + _("Organised by {name}", name=mentions(organiser)) if organiser else None
    return lines(f"**{top}**", first_of(sides, MOST_NAMED // (1 + tournament.partners)), by)
