"""A tournament's set-up."""

from functools import partial

from discord import ButtonStyle

from okeybot.chat.permissions import Lacking
from okeybot.chat.ui.options import (
    PAGE_TITLES,
    OptionsPage,
    option_menu,
    option_menus,
    option_pages,
)
from okeybot.chat.ui.parts import Item, Screen, button, choice, lines, menu, note, row
from okeybot.core.server import Server
from okeybot.features.settings.screens.presets import key_of
from okeybot.features.tournaments import actions
from okeybot.features.tournaments.model import Phase, Tournament
from okeybot.features.tournaments.model.values import FINAL_FROM, HANDS, ROUNDS
from okeybot.features.tournaments.screens.when import day_menu, hour_menu, zone_menu
from okeybot.features.tournaments.screens.words import (
    heading,
    link_to,
    tell_length,
    tell_no_threads,
    tell_shape,
    tell_start,
)
from okeybot.text import Translator

FIRST_OPTIONS = ("game", "partners")  # the rest are behind Options


def setup_screen(
    tournament: Tournament, missing: Lacking, may_repeat: bool, _: Translator
) -> Screen:
    cup, draft = tournament.id, tournament.phase is Phase.DRAFT
    rounds = [
        choice(tell_shape(n, False, _), actions.SetRounds(cup, n), chosen=n == tournament.rounds)
        for n in ROUNDS
    ]
    hands = [
        choice(_tell_hands(n, _), actions.SetHands(cup, n), chosen=n == tournament.hands)
        for n in HANDS[tournament.options.game]
    ]
    if draft:
        done = button(_("Open sign-up"), actions.PostTournament(cup), ButtonStyle.success)
    else:
        done = button(_("Done"), actions.Manage(cup), ButtonStyle.primary)
    label = _("Only once") if tournament.weekly else _("Repeat weekly")
    repeat = button(label, actions.RepeatWeekly(cup, not tournament.weekly))
    options = button(_("Options"), actions.ShowTournamentOptions(cup))
    past = button(_("Past podiums"), actions.ShowPastTournaments()) if draft else None
    return Screen(
        lines(heading(tournament, _), tell_length(tournament, _), tell_start(tournament, _)),
        tell_no_threads(missing, _),
        *_option_menus(tournament, FIRST_OPTIONS, _),
        menu("rounds", tell_shape(tournament.rounds, False, _), rounds),
        menu("hands", _tell_hands(tournament.hands, _), hands),
        day_menu(tournament, _),
        hour_menu(tournament, _),
        row(done, button(_("Name and time"), actions.AskDetails(cup))),
        row(options, repeat if may_repeat else past),
        row(past) if may_repeat else None,
    )


def options_screen(
    tournament: Tournament, server: Server, page: OptionsPage, _: Translator
) -> Screen:
    cup = tournament.id
    buttons = option_pages(page, partial(actions.ShowTournamentOptions, cup), _)
    menus: list[Item | None] = []
    if page is OptionsPage.MAIN:
        presets = [
            choice(name, actions.UseTournamentPreset(cup, key_of(name))) for name in server.presets
        ]
        menus.append(menu("preset", _("Use a preset"), presets) if presets else None)
        menus += [_final_menu(tournament, _), *_option_menus(tournament, ("timer", "bots"), _)]
        menus.append(zone_menu(tournament, _) if tournament.zone and not server.zone_set else None)
        buttons.append(button(_("Back"), actions.ShowSetUp(cup)))
    elif page is OptionsPage.ADVANCED:  # a tournament's table always has four seats
        menus += _option_menus(tournament, ("hints", "assist"), _)
    else:
        menus += option_menus(
            tournament.options, partial(actions.SetTournamentOption, cup), _, page
        )
    return Screen(f"### 🏆 {_(PAGE_TITLES[page])}", *menus, row(*buttons))


def posted_screen(tournament: Tournament, trouble: str, _: Translator) -> Screen:
    text = _("Sign-up is open. To play in it yourself, press **Sign up** too.")
    sign_up = button(_("Sign up"), actions.SignUp(tournament.id), ButtonStyle.primary)
    return note(lines(text, trouble), sign_up, link_to(tournament, _))


def _tell_hands(count: int, _: Translator) -> str:
    return _.ngettext("{count} hand a round", "{count} hands a round", count)


def _option_menus(tournament: Tournament, names: tuple[str, ...], _: Translator) -> list[Item]:
    sets = partial(actions.SetTournamentOption, tournament.id)
    return [option_menu(tournament.options, name, sets, _) for name in names]


def _final_menu(tournament: Tournament, _: Translator) -> Item:
    labels = {
        (False, True): _("Final: with {count} or more people", count=FINAL_FROM),
        (True, False): _("Final: always"),
        (False, False): _("Final: never"),
    }
    now = tournament.final and not tournament.final_if_many, tournament.final_if_many
    choices = (
        choice(text, actions.SetFinal(tournament.id, *how), chosen=how == now)
        for how, text in labels.items()
    )
    return menu("final", labels[now], choices)
