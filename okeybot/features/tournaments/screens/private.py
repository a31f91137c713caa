"""What one person sees of their own part in a tournament."""

from functools import partial

from discord import ButtonStyle, ui

from okeybot.chat.ui.paging import page_buttons, tell_page
from okeybot.chat.ui.parts import Screen, button, escape_markdown, lines, link, mentions, note, row
from okeybot.chat.ui.words import url_of
from okeybot.features.tournaments import actions
from okeybot.features.tournaments.model import Phase, Tournament
from okeybot.features.tournaments.model.entering import partner_of
from okeybot.features.tournaments.model.standings import standings
from okeybot.features.tournaments.screens.public import afterwards
from okeybot.features.tournaments.screens.results import (
    TABLES_A_PAGE,
    TournamentView,
    standings_parts,
    tell_lot,
    tell_progress,
    tell_tables,
)
from okeybot.features.tournaments.screens.words import (
    heading,
    link_to,
    names_in,
    tell_phase,
)
from okeybot.text import Translator


def entered_screen(tournament: Tournament, who: int, busy: bool, _: Translator) -> Screen:
    """The answer to signing up or checking in. `busy` is for someone who sits at a live table."""
    me = tournament.entered(who)
    if tournament.under_way and me.side is None:
        text = _("You take a computer's place from the next round. I will call you to your table.")
    elif me.checked_in:
        text = _("You are checked in. I will call you to your table.")
    else:
        text = _("You are signed up. I will remind you when it is time to check in.")
    warning = _("You have a seat at another table: finish there first, or use `/okey leave`.")
    text = lines(text, warning if busy and me.checked_in else None)
    if not (tournament.partners and tournament.gathering):
        return note(text)
    if partner := partner_of(tournament, me):
        about = _("Your partner is {name}.", name=escape_markdown(names_in(tournament, _)[partner]))
    elif me.wish:
        about = _("{name} has yet to sign up and choose you too.", name=mentions(me.wish))
    else:
        about = _("Choose a partner who chooses you too, or be given one at the start.")
    members = ui.UserSelect[ui.LayoutView](
        custom_id=str(actions.ChoosePartner(tournament.id)),
        placeholder=_("Choose your partner"),
        min_values=0,
    )
    return Screen(lines(text, about), ui.ActionRow(members))


def my_table_screen(tournament: Tournament, who: int, _: Translator) -> Screen:
    fixture = tournament.fixture_of(who)
    if fixture is None or fixture.channel_id is None:
        return note(_("Your table is being set up: I will call you in a moment."))
    channel = f"<#{fixture.channel_id}>"
    return note(
        lines(
            _("You play in {channel}.", channel=channel),
            _tell_own_place(tournament, who, _),
        ),
        button(_("My rack"), actions.TakeSeat(fixture.table_id), ButtonStyle.primary),
        link(_("Go there"), url_of(tournament.server_id, fixture.channel_id)),
        button(_("Standings"), actions.TurnStandings(tournament.id, 0)),
    )


def standings_screen(view: TournamentView, who: int, _: Translator) -> Screen:
    tournament = view.tournament
    if not (tournament.under_way or tournament.phase is Phase.FINISHED):
        return note(
            lines(heading(tournament, _), tell_phase(tournament, _)), link_to(tournament, _)
        )
    points = "3 · 1" if tournament.partners else "7 · 5 · 3 · 1"
    rules = [_("Places at a table earn {points} points. Game score breaks ties.", points=points)]
    if tournament.final:
        rules.append(_("The final decides the top places."))
    if voided := sum(each.void for each in tournament.fixtures):
        rules.append(
            _.ngettext(
                "{count} voided match is left out.", "{count} voided matches are left out.", voided
            )
        )
    mine = button(_("My table"), actions.MyTable(tournament.id), ButtonStyle.primary)
    onward = (
        afterwards(tournament, _) if tournament.over else [mine] * bool(tournament.fixture_of(who))
    )
    shown = any(one.id == who for each in view.page.items for one in each.people)
    return Screen(
        *standings_parts(view, _, who),
        lines(
            None if shown else _tell_own_place(tournament, who, _),
            tell_progress(view, _) if tournament.under_way else None,
            tell_tables(view, _),
            tell_lot(tournament, _),
            f"-# {' '.join(rules)}" if len(view.tables) < TABLES_A_PAGE else None,  # if it fits
            tell_page(view.page, _),
        ),
        row(*page_buttons(view.page, partial(actions.TurnStandings, tournament.id), _)),
        row(*onward, link_to(tournament, _)),
    )


def _tell_own_place(tournament: Tournament, who: int, _: Translator) -> str | None:
    ranked = standings(tournament)
    for each in ranked:
        if each.place and any(one.id == who and not one.out for one in each.people):
            return _("Your place: **{place}** of {total}", place=each.place, total=len(ranked))
    return None
