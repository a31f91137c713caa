"""What `/okey tournament` opens: the set-up, the server's tournaments, and its past podiums."""

from collections.abc import Sequence
from functools import partial
from zlib import crc32
from zoneinfo import ZoneInfo

from discord import ButtonStyle, ui
from discord.utils import format_dt

from okeybot.chat.permissions import Lacking
from okeybot.chat.ui.options import label_of
from okeybot.chat.ui.parts import (
    Item,
    Screen,
    beside,
    button,
    choice,
    dotted,
    lines,
    link,
    menu,
    note,
    row,
)
from okeybot.core.server import Server
from okeybot.features.tournaments import actions
from okeybot.features.tournaments.actions import ShowTournament
from okeybot.features.tournaments.model import Tournament
from okeybot.features.tournaments.model.entering import LONGEST_NAME
from okeybot.features.tournaments.model.times import LONGEST_TIME
from okeybot.features.tournaments.model.values import HANDS, ROUNDS
from okeybot.features.tournaments.screens.board import tell_podium
from okeybot.features.tournaments.screens.public import tell_no_threads
from okeybot.features.tournaments.screens.words import (
    heading,
    tell_length,
    tell_phase,
    tell_shape,
    tell_start,
    title,
    url_to,
)
from okeybot.tables import OPTIONS
from okeybot.text import Translator

NAME, WHEN = "name", "when"  # the form's fields


def mark_of(preset: str) -> int:
    return crc32(preset.encode())


def setup_screen(draft: Tournament, server: Server, missing: Lacking, _: Translator) -> Screen:
    hands = [
        choice(_tell_hands(n, _), actions.SetHands(draft.id, n), chosen=n == draft.hands)
        for n in HANDS[draft.options.game]
    ]
    shapes = [
        choice(
            tell_shape(*shape, _),
            actions.SetShape(draft.id, *shape),
            chosen=shape == (draft.rounds, draft.final),
        )
        for shape in ((rounds, final) for rounds in ROUNDS for final in (False, True))
    ]
    presets = [
        choice(name, actions.UseTournamentPreset(draft.id, mark_of(name)))
        for name in server.presets
    ]
    option = partial(_option_menu, draft, _=_)
    return Screen(
        lines(heading(draft, _), tell_length(draft, _), tell_start(draft, _)),
        tell_no_threads(missing, _),
        menu("preset", _("Use a preset"), presets) if presets else None,
        option("game"),
        menu("rounds", tell_shape(draft.rounds, draft.final, _), shapes),
        menu("hands", _tell_hands(draft.hands, _), hands),
        *map(option, ("partners", "timer", "bots")),
        row(
            button(_("Open sign-up"), actions.PostTournament(draft.id), ButtonStyle.success),
            button(_("Name and time"), actions.AskDetails(draft.id)),
            button(_("Past podiums"), actions.ShowPastTournaments()),
        ),
    )


def _tell_hands(count: int, _: Translator) -> str:
    return _.ngettext("{count} hand a round", "{count} hands a round", count)


def _option_menu(draft: Tournament, name: str, _: Translator) -> Item:
    now = label_of(draft.options, name, _)
    choices = (
        choice(
            _(label),
            actions.SetTournamentOption(draft.id, name, str(value)),
            chosen=_(label) == now,
        )
        for value, label in OPTIONS[name].choices.items()
    )
    return menu(name, now, choices)


def details_form(draft: Tournament, zone: str, _: Translator) -> ui.Modal:
    local = draft.starts_at and draft.starts_at.astimezone(ZoneInfo(zone))
    starts_at = f"{local:%Y-%m-%d %H:%M}" if local else None
    field = partial(ui.TextInput[ui.Modal], required=False)
    name = field(custom_id=NAME, default=draft.name or None, max_length=LONGEST_NAME)
    example = _("45 min, 21:00, tomorrow 20:30")
    when = field(custom_id=WHEN, default=starts_at, max_length=LONGEST_TIME, placeholder=example)
    about = _("A delay, or a time in {zone}. Leave it empty to begin by hand.", zone=zone)
    form = ui.Modal(title=_("Name and time"), custom_id=str(actions.SetDetails(draft.id)))
    form.add_item(ui.Label(text=_("Tournament name"), component=name))
    return form.add_item(ui.Label(text=_("Starting time"), description=about[:100], component=when))


def posted_screen(tournament: Tournament, trouble: str, _: Translator) -> Screen:
    text = _("Sign-up is open. To play in it yourself, press **Sign up** too.")
    return note(lines(text, trouble), link(_("Go to the tournament"), url_to(tournament)))


def home_screen(tournaments: Sequence[Tournament], _: Translator) -> Screen:
    return Screen(
        *(
            beside(
                lines(heading(each, _), tell_phase(each, _)),
                link(_("Go there"), url_to(each)),
            )
            for each in tournaments
        ),
        row(
            button(_("New tournament"), actions.NewTournament(), ButtonStyle.primary),
            button(_("Past podiums"), actions.ShowPastTournaments()),
        ),
    )


def past_screen(past: Sequence[Tournament], page: int, more: bool, _: Translator) -> Screen:
    entries = [
        beside(
            lines(
                dotted(f"**{title(each, _)}**", format_dt(each.since, "d")),
                tell_podium(each, _, room=450),
            ),
            button(_("Standings"), ShowTournament(each.id)),
        )
        for each in past
    ]
    pages = [
        button(_("Previous"), actions.ShowPastTournaments(page - 1), enabled=page > 0),
        button(_("Next"), actions.ShowPastTournaments(page + 1), enabled=more),
    ]
    return Screen(
        "### 🏆 " + _("Past podiums"),
        *entries,
        None if past else _("No tournament has been finished in this server yet."),
        row(*(pages if page or more else ()), button(_("Back"), actions.ShowTournaments())),
    )
