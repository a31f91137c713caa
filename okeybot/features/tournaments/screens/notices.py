"""The messages that call people who are not looking, worded for a lock screen."""

from collections.abc import Sequence
from datetime import timedelta
from math import ceil

from discord import ButtonStyle

from okeybot.chat.ui.parts import Notice, button, dotted, escape_markdown, lines, mentions
from okeybot.features.tournaments import actions
from okeybot.features.tournaments.model import Fixture, Tournament
from okeybot.features.tournaments.model.standings import winners
from okeybot.features.tournaments.model.weekly import MOST_EMPTY_NIGHTS
from okeybot.features.tournaments.screens.public import afterwards, way_in
from okeybot.features.tournaments.screens.words import (
    first_of,
    link_to,
    names_in,
    on_the_clock,
    raw_title,
    title,
)
from okeybot.text import Translator


def sign_up_call(
    tournament: Tournament, people: Sequence[int], role: int | None, _: Translator
) -> Notice:
    starts_at = (tournament.starts_at or tournament.now).astimezone(tournament.clock)
    text = _(
        "Sign-up is open for **{name}**: {when}.",
        name=title(tournament, _),
        when=on_the_clock(starts_at, "EEEE HH:mm", _),
    )
    called = mentions(*people, role=role)
    return Notice(lines(f"🏆 {text}", called), way_in(tournament, _), link_to(tournament, _))


def reminder(tournament: Tournament, people: Sequence[int], _: Translator) -> Notice:
    left = (tournament.deadline or tournament.now) - tournament.now
    text = _(
        "**{name}** starts in {minutes} min: press **Check in** to keep your place.",
        name=title(tournament, _),
        minutes=max(1, ceil(left / timedelta(minutes=1))),
    )
    return Notice(
        lines(f"🔔 {text}", mentions(*people)), way_in(tournament, _), link_to(tournament, _)
    )


def table_call(
    tournament: Tournament,
    fixture: Fixture,
    seated: Sequence[int],
    busy: Sequence[int],
    _: Translator,
) -> Notice:
    ready = _("Your table is ready: press **My rack**.")
    kept = _(
        "{names}: you sit at another table, so a computer plays until you come.",
        names=mentions(*busy),
    )
    return Notice(
        lines(
            f"🏆 {dotted(title(tournament, _), _tell_table(tournament, fixture, _))}",
            f"{mentions(*seated)} {ready}" if seated else None,
            kept if busy else None,
        ),
        button(_("My rack"), actions.TakeSeat(fixture.table_id), ButtonStyle.primary),
        button(_("Standings"), actions.ShowTournament(tournament.id)),
    )


def winner_notice(tournament: Tournament, _: Translator) -> Notice:
    names = names_in(tournament, _)
    won = [f"**{escape_markdown(names[each])}**" for each in winners(tournament)]
    said = {"names": first_of(won, 8, " & "), "tournament": title(tournament, _)}
    text = _.ngettext("{names} wins {tournament}!", "{names} win {tournament}!", len(won), **said)
    standings = button(_("Standings"), actions.ShowTournament(tournament.id))
    return Notice(f"🥇 {text}", standings, *afterwards(tournament, _))


def stopped_notice(tournament: Tournament, people: Sequence[int], _: Translator) -> Notice:
    text = _(
        "Too few people came to **{name}** on {count} nights in a row, so it no longer repeats.",
        name=title(tournament, _),
        count=MOST_EMPTY_NIGHTS,
    )
    return Notice(
        lines(text, mentions(*people)), button(_("New tournament"), actions.NewTournament())
    )


def thread_name(tournament: Tournament, fixture: Fixture, _: Translator) -> str:
    return dotted(_tell_table(tournament, fixture, _), raw_title(tournament, _))


def _tell_table(tournament: Tournament, fixture: Fixture, _: Translator) -> str:
    if fixture.round > tournament.rounds:
        return _("The final")
    return _("Round {round}, table {number}", round=fixture.round, number=fixture.number)
