"""A host's pages of options, and the same for a table in the bot's DM."""

from functools import partial

from discord import ButtonStyle

from okeybot.chat.actions import Cancel, Start
from okeybot.chat.ui.options import (
    PAGE_TITLES,
    OptionsPage,
    option_menus,
    option_pages,
    summary,
    value_of,
)
from okeybot.chat.ui.parts import Screen, button, choice, lines, menu, row
from okeybot.chat.ui.words import raw_name
from okeybot.features.lobby.actions import (
    DealGame,
    DraftGame,
    Remove,
    ResetOptions,
    SetOption,
    TurnOptions,
)
from okeybot.features.lobby.model import QUICK_GAMES
from okeybot.features.lobby.screens.lobby import game_choice
from okeybot.features.settings.actions import NamePreset
from okeybot.tables import Options, Role, TableInfo
from okeybot.text import Translator


def options_screen(info: TableInfo, page: OptionsPage, manager: bool, _: Translator) -> Screen:
    guests = [
        choice(f"{person.seat + 1}. {raw_name(info, person)}", Remove(info.id, person.id))
        for person in info.people(Role.SEATED, Role.INVITED)
        if not person.host and page is OptionsPage.MAIN
    ]
    rare = row(
        button(_("Standard game"), ResetOptions(info.id)),
        button(_("Save as a preset"), NamePreset(info.id)) if manager else None,
    )
    return Screen(
        "### " + _(PAGE_TITLES[page]),
        *option_menus(info.options, partial(SetOption, info.id), _, page),
        menu("remove", _("Remove someone"), guests) if guests else None,
        rare if page is OptionsPage.ADVANCED else None,
        row(
            button(_("Start"), Start(info.id), ButtonStyle.success),
            *option_pages(page, partial(TurnOptions, info.id), _),
        ),
    )


def change_game_screen(table_id: int, options: Options, _: Translator) -> Screen:
    """The Game menu of a table in the bot's DM. A choice deals at once."""
    games = ((_(game.label), options.choosing(**game.values)) for game in QUICK_GAMES.values())
    choices = (game_choice(name, each, (1, 1), DealGame(table_id, each), _) for name, each in games)
    return Screen(
        lines(
            "### " + _("Change game"),
            summary(options, _),
            "-# " + _("You get a new rack, and this match does not count."),
        ),
        menu("game", _("Game"), choices),
        row(
            button(_("Options"), DraftGame(table_id, options, OptionsPage.MAIN)),
            button(_("Cancel"), Cancel()),
        ),
    )


def draft_screen(table_id: int, options: Options, page: OptionsPage, _: Translator) -> Screen:
    """Options for a table in the bot's DM. Its controls carry them until Start deals."""

    def sets(name: str, word: str) -> DraftGame:
        return DraftGame(table_id, options.choosing(**{name: value_of(name, word)}), page)

    standard = DraftGame(table_id, Options(game=options.game), OptionsPage.MAIN)
    return Screen(
        "### " + _(PAGE_TITLES[page]),
        *option_menus(options, sets, _, page),
        row(button(_("Standard game"), standard)) if page is OptionsPage.ADVANCED else None,
        row(
            button(_("Start"), DealGame(table_id, options), ButtonStyle.success),
            *option_pages(page, partial(DraftGame, table_id, options), _),
        ),
    )
