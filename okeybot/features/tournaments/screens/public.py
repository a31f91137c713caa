"""What everyone sees: the tournament's one message, its reminder, and the call to each table."""

from collections.abc import Iterable

from discord import ButtonStyle

from okeybot.chat.permissions import Lacking
from okeybot.chat.ui.parts import (
    Item,
    Screen,
    button,
    countdown,
    dotted,
    escape_markdown,
    lines,
    link,
    row,
)
from okeybot.features.tournaments import actions
from okeybot.features.tournaments.actions import ShowTournament
from okeybot.features.tournaments.model import Fixture, Phase, Tournament
from okeybot.features.tournaments.model.entering import partner_of
from okeybot.features.tournaments.model.rounds import checked_in
from okeybot.features.tournaments.model.values import FEWEST, MOST
from okeybot.features.tournaments.screens.board import podium_parts, standings_part, tell_leaders
from okeybot.features.tournaments.screens.words import (
    heading,
    listed,
    mention,
    names_in,
    raw_title,
    tell_length,
    tell_phase,
    tell_round,
    tell_start,
    title,
    url_to,
)
from okeybot.tables import Role, TableInfo
from okeybot.text import Translator


def public_screen(tournament: Tournament, missing: Lacking, _: Translator) -> Screen:
    top, number = heading(tournament, _), tournament.id
    standings = button(_("Standings"), ShowTournament(number))
    manage = button(_("Manage"), actions.Manage(number))
    withdraw = button(_("Withdraw"), actions.Withdraw(number))
    if tournament.gathering:
        return Screen(
            lines(top, tell_length(tournament, _), _tell_wait(tournament, _)),
            _tell_entrants(tournament, _),
            tell_no_threads(missing, _),
            row(_way_in(tournament, _), withdraw),
            row(button(_("Begin"), actions.Begin(number, tournament.phase)), manage),
        )
    if tournament.under_way:
        mine = button(_("My table"), actions.MyTable(number), ButtonStyle.primary)
        return Screen(
            top,
            standings_part(tournament, _),
            lines(tell_leaders(tournament, _), tell_progress(tournament, _)),
            tell_no_threads(missing, _),
            row(mine, withdraw, manage),
        )
    if tournament.phase is Phase.FINISHED:
        return Screen(top, *podium_parts(tournament, _), row(standings))
    return Screen(lines(top, tell_phase(tournament, _)))


def tell_no_threads(missing: Lacking, _: Translator) -> str | None:
    if not missing:
        return None
    return "-# " + _(
        "Without {permissions} I cannot give each table a thread, so all will be in the channel.",
        permissions=missing.spelled(_),
    )


def tell_progress(tournament: Tournament, _: Translator) -> str:
    now = f"**{tell_round(tournament, _)}**"
    if tournament.phase is Phase.BREAK and tournament.deadline:
        when = countdown(tournament.deadline)
        return "☕ " + _("{round} is over. The next one starts {when}.", round=now, when=when)
    playing = tournament.unplayed
    text = _.ngettext("{count} table is playing", "{count} tables are playing", len(playing))
    if tournament.overdue:
        text += " · " + _("this is the last hand")
    threads = (each for each in playing if each.channel_id not in (None, tournament.channel_id))
    links = " ".join(f"<#{each.channel_id}>" for each in threads)
    return lines(f"▶️ {now} · {text}", links and f"-# {links}")


def _way_in(tournament: Tournament, _: Translator) -> Item:
    if tournament.phase is Phase.CHECK_IN:
        return button(_("Check in"), actions.SignUp(tournament.id), ButtonStyle.success)
    return button(_("Sign up"), actions.SignUp(tournament.id), ButtonStyle.primary)


def _tell_wait(tournament: Tournament, _: Translator) -> str:
    if tournament.phase is Phase.SIGN_UP or tournament.deadline is None:
        return tell_start(tournament, _)
    if tournament.overdue:
        return "🕘 " + _("It starts as soon as {fewest} people have checked in.", fewest=FEWEST)
    return "🕘 " + _(
        "It starts {when}, with those who press **Check in**. Newcomers may too.",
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
    else:
        top = _("Signed up: {count} ({fewest} to {most})", count=count, fewest=FEWEST, most=MOST)
    organiser = tournament.organiser_id
    by = "-# " + _("Organised by {name}", name=mention(organiser)) if organiser else None
    return lines(f"**{top}**", listed(sides, 2800), by)


def reminder_screen(tournament: Tournament, people: Iterable[int], _: Translator) -> Screen:
    text = _(
        "**{name}** starts {when}: press **Check in** to keep your place.",
        name=title(tournament, _),
        when=countdown(tournament.deadline or tournament.now),
    )
    there = link(_("Go to the tournament"), url_to(tournament))
    return Screen(lines(f"🔔 {text}", _mentions(people)), row(_way_in(tournament, _), there))


def call_screen(tournament: Tournament, info: TableInfo, _: Translator) -> Screen:
    ready = _("Your table is ready: press **My rack**.")
    busy = _mentions(each.id for each in info.people(Role.INVITED))
    kept = _("{names}: you sit at another table, so a computer plays until you come.", names=busy)
    return Screen(
        lines(
            f"🏆 **{title(tournament, _)}** · {tell_round(tournament, _)}",
            _mentions(each.id for each in info.people()),
            ready,
            busy and kept,
        ),
        row(
            button(_("My rack"), actions.TakeSeat(info.id), ButtonStyle.primary),
            button(_("Standings"), ShowTournament(tournament.id)),
        ),
    )


def thread_name(tournament: Tournament, fixture: Fixture, _: Translator) -> str:
    table = _("Round {round}, table {number}", round=fixture.round, number=fixture.number)
    final = fixture.round > tournament.rounds
    return dotted(_("The final") if final else table, raw_title(tournament, _))


def _mentions(people: Iterable[int]) -> str:
    return " ".join(map(mention, people))
