"""The controls of an organiser or a moderator, and what they are asked first."""

from functools import partial

from discord import ButtonStyle

from okeybot.chat.ui.paging import page_buttons
from okeybot.chat.ui.parts import Screen, button, choice, countdown, lines, mentions, menu, row
from okeybot.features.tournaments import actions
from okeybot.features.tournaments.model import Phase, Tournament
from okeybot.features.tournaments.model.rounds import SHORT_CHECK_IN
from okeybot.features.tournaments.model.values import FEWEST
from okeybot.features.tournaments.screens.words import (
    heading,
    names_in,
    tell_phase,
    tell_start,
)
from okeybot.paging import page_of
from okeybot.text import Translator

NAMES_A_MENU = 16

Decision = actions.Begin | actions.RemoveEntrant | actions.EndRound | actions.CancelTournament


def manage_screen(tournament: Tournament, number: int, _: Translator) -> Screen:
    cup, phase, names = tournament.id, tournament.phase, names_in(tournament, _)
    people = sorted(tournament.remaining, key=lambda each: names[each].casefold())
    page = page_of(people, number, NAMES_A_MENU)
    choices = [choice(names[e], actions.RemoveEntrant(cup, e.id)) for e in page.items if e.id]
    state = tell_start(tournament, _) if tournament.editable else f"🕘 {tell_phase(tournament, _)}"
    begin = button(_("Begin"), actions.Begin(cup, phase))
    end_round = button(_("End the round"), actions.EndRound(cup, tournament.round))
    edit = [
        button(_("Name and time"), actions.AskDetails(cup)),
        button(_("Set-up"), actions.ShowSetUp(cup)),
    ]
    return Screen(
        lines(heading(tournament, _), state),
        menu("remove", _("Remove someone from the tournament"), choices) if choices else None,
        row(*page_buttons(page, partial(actions.Manage, cup), _)),
        row(*edit) if tournament.editable else None,
        row(
            begin if tournament.gathering and len(people) >= FEWEST else None,
            end_round if phase is Phase.PLAYING and not tournament.overdue else None,
            button(_cancel_label(tournament, _), actions.CancelTournament(cup), ButtonStyle.danger),
        ),
    )


def question(
    tournament: Tournament, action: Decision, who: int, _: Translator
) -> tuple[str, str] | None:
    """What a manager is asked before a decision, and the label of their yes."""
    match action:
        case actions.Begin() if tournament.phase is Phase.CHECK_IN:
            count = sum(not each.checked_in and each.id != who for each in tournament.remaining)
            text = _.ngettext(
                "Start now? {count} person has not checked in, and will be left out.",
                "Start now? {count} people have not checked in, and will be left out.",
                count,
            )
            return (text, _("Begin")) if count else None
        case actions.Begin():
            if tournament.starts_at is None:
                return None
            return _(
                "It is set to start {when}. Begin now instead? Everyone is called, and whoever "
                "has not checked in after {minutes} min is left out. "
                "If too few do, the date stands.",
                when=countdown(tournament.starts_at),
                minutes=SHORT_CHECK_IN.seconds // 60,
            ), _("Begin")
        case actions.RemoveEntrant():
            name = mentions(action.person)
            text = _("Remove {name} from the tournament? They cannot come back.", name=name)
            return text, _("Remove")
        case actions.EndRound():
            return _("End this round at every table after the present hand?"), _("End the round")
        case actions.CancelTournament():
            return _tell_cancelling(tournament, _), _cancel_label(tournament, _)


def _tell_cancelling(tournament: Tournament, _: Translator) -> str:
    if tournament.phase is Phase.PLANNED:
        return _("Stop the weekly night? No more sign-ups will be posted. Past results stay.")
    if tournament.under_way:
        text = _("Cancel the tournament? Its tables close, and there will be no podium.")
    else:
        text = _("Cancel the tournament? Its set-up and its sign-ups will be lost.")
    return lines(text, _("Next week's night is still held.") if tournament.weekly else None)


def _cancel_label(tournament: Tournament, _: Translator) -> str:
    return _("Stop repeating") if tournament.phase is Phase.PLANNED else _("Cancel tournament")
