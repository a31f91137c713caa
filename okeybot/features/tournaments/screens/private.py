"""What one person sees: their own part in a tournament, and the organiser's controls."""

import json

from discord import ButtonStyle, ui

from okeybot.chat.ui.parts import (
    Screen,
    button,
    choice,
    escape_markdown,
    lines,
    link,
    menu,
    note,
    row,
)
from okeybot.chat.ui.words import url_of
from okeybot.features.tournaments import actions
from okeybot.features.tournaments.actions import ShowTournament
from okeybot.features.tournaments.model import Phase, Tournament
from okeybot.features.tournaments.model.entering import partner_of
from okeybot.features.tournaments.model.standings import standings
from okeybot.features.tournaments.screens.board import standings_part
from okeybot.features.tournaments.screens.public import tell_progress
from okeybot.features.tournaments.screens.words import (
    heading,
    mention,
    names_in,
    tell_phase,
    url_to,
)
from okeybot.text import Translator

NAMES_A_MENU = 25


def entered_screen(tournament: Tournament, who: int, busy: bool, _: Translator) -> Screen:
    """After signing up or checking in. `busy` is for someone who sits at a live table."""
    me = tournament.entered(who)
    if me.checked_in:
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
        about = _("{name} has yet to sign up and choose you too.", name=mention(me.wish))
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
    if fixture is None:
        return standings_screen(tournament, who, _)
    if fixture.channel_id is None:
        return note(_("Your table is being set up: I will call you in a moment."))
    channel = f"<#{fixture.channel_id}>"
    return note(
        lines(
            _("You play in {channel}.", channel=channel),
            _tell_own_place(tournament, who, _),
        ),
        link(_("Go to the table"), url_of(tournament.server_id, fixture.channel_id)),
        button(_("My rack"), actions.TakeSeat(fixture.table_id), ButtonStyle.primary),
        button(_("Standings"), ShowTournament(tournament.id)),
    )


def standings_screen(tournament: Tournament, who: int, _: Translator) -> Screen:
    top, there = heading(tournament, _), link(_("Go to the tournament"), url_to(tournament))
    if not (tournament.under_way or tournament.phase is Phase.FINISHED):
        return note(lines(top, tell_phase(tournament, _)), there)
    rule = _("Places at a table earn {points} points. Game score breaks ties.",
             points="3 · 1" if tournament.partners else "7 · 5 · 3 · 1")  # fmt: skip
    mine = button(_("My table"), actions.MyTable(tournament.id), ButtonStyle.primary)
    return Screen(
        top,
        standings_part(tournament, _, who),
        lines(
            _tell_own_place(tournament, who, _),
            tell_progress(tournament, _) if tournament.under_way else None,
            f"-# {rule}",
            "-# " + _("The final decides the top places.") if tournament.final else None,
        ),
        row(mine if tournament.fixture_of(who) else None, there),
    )


def _tell_own_place(tournament: Tournament, who: int, _: Translator) -> str | None:
    ranked = standings(tournament)
    for each in ranked:
        if each.place and any(one.id == who and not one.out for one in each.people):
            return _("Your place: **{place}** of {total}", place=each.place, total=len(ranked))
    return None


def manage_screen(tournament: Tournament, page: int, _: Translator) -> Screen:
    number, names = tournament.id, names_in(tournament, _)
    people = sorted(((names[e], e.id) for e in tournament.remaining if e.id), key=_by_name)
    first = page * NAMES_A_MENU if page * NAMES_A_MENU < len(people) else 0
    shown = people[first : first + NAMES_A_MENU]
    choices = [choice(_short(name), actions.RemoveEntrant(number, who)) for name, who in shown]
    more = button(_("More names"), actions.Manage(number, first // NAMES_A_MENU + 1))
    playing = tournament.phase is Phase.PLAYING and not tournament.overdue
    state = tell_progress if tournament.under_way else tell_phase
    return Screen(
        lines(heading(tournament, _), state(tournament, _)),
        menu("remove", _("Remove someone"), choices) if choices else None,
        row(
            more if len(people) > NAMES_A_MENU else None,
            button(_("End the round"), actions.EndRound(number, tournament.round), enabled=playing),
            button(_("Cancel tournament"), actions.CancelTournament(number), ButtonStyle.danger),
        ),
    )


def _by_name(person: tuple[str, int]) -> str:
    return person[0].casefold()


def _short(name: str) -> str:
    """A menu of names that are all emoji would not fit in a message."""
    while len(json.dumps(name)) > 120:
        name = name[:-2] + "…"
    return name


def question(
    action: actions.RemoveEntrant | actions.EndRound | actions.CancelTournament,
    _: Translator,
) -> tuple[str, str]:
    """What an organiser is asked first, and the label of their yes."""
    match action:
        case actions.RemoveEntrant(person=who):
            text = _("Remove {name} from the tournament? They cannot come back.", name=mention(who))
            label = _("Remove")
        case actions.EndRound():
            text = _("End this round at every table after the present hand?")
            label = _("End the round")
        case actions.CancelTournament():
            text = _("Cancel the tournament? Its tables close, and there will be no podium.")
            label = _("Cancel tournament")
    return text, label
