"""A person's settings and data, and a server's settings."""

import gzip
import json
from collections.abc import Callable
from functools import partial
from typing import Any

from babel import Locale
from discord import ButtonStyle

from okeybot.chat import actions
from okeybot.chat.codec import Action
from okeybot.chat.parts import Download, Item, Screen, button, choice, lines, menu, row
from okeybot.chat.screens.options import option_menus, summary
from okeybot.tables import Person, Server
from okeybot.text import LANGUAGES, N_, Translator

LARGEST_FILE = 8_000_000  # bytes; Discord takes 10 MiB


# A person's settings that are on or off, with a label for each state.
SWITCHES = {
    "dm_rack": (N_("In the channel"), N_("In DMs")),
    "reminders": (N_("Reminders off"), N_("Reminders on")),
}


def settings_screen(person: Person, _: Translator) -> Screen:
    automatic = _("Same as my Discord")
    return Screen(
        "### ⚙️ " + _("Your settings"),
        _("Language: **{language}**", language=_language(person.language, automatic)),
        _language_menu(partial(actions.SetMine, "language"), person.language, automatic, _),
        lines(
            _("Rack: **{place}**", place=_(SWITCHES["dm_rack"][person.dm_rack])),
            "-# " + _("Only you can see it, in either place."),
        ),
        _switch("dm_rack", person, _),
        lines(
            f"**{_(SWITCHES['reminders'][person.reminders])}**",
            "-# " + _("One mention or DM when half your time is gone."),
        ),
        _switch("reminders", person, _),
    )


def server_screen(server: Server, _: Translator) -> Screen:
    automatic = _("Same as the table's host")
    return Screen(
        lines(
            "### ⚙️ " + _("Server settings"),
            "-# " + _("They apply to tables opened from now on."),
        ),
        _("Public messages: **{language}**", language=_language(server.language, automatic)),
        _language_menu(actions.ServerLanguage, server.language, automatic, _),
        lines(
            _("New tables: **{options}**", options=summary(server.options, _)),
            "-# " + _("A host can still choose other options."),
        ),
        *option_menus(server.options, actions.ServerOption, _),
        row(button(_("Reset the options"), actions.ServerReset())),
    )


def data_screen(kept: dict[str, Any], seated: bool, _: Translator) -> Screen:
    file = Download("okeybot-data.json", json.dumps(kept, ensure_ascii=False, indent=1).encode())
    if len(file.data) > LARGEST_FILE:
        file = Download(f"{file.name}.gz", gzip.compress(file.data, compresslevel=1))
    about = _("This file holds all that I keep about you. Save it first if you want it.")
    warning = _(
        "**Erase my data** removes your name, settings, results and ratings, in every server "
        "and for good. Other people keep their results, and messages already in Discord stay."
    )
    return Screen(
        lines("### " + _("Your data"), about),
        file,
        lines(warning, _("You will also leave your table.") if seated else None),
        row(
            button(_("Erase my data"), actions.Forget(), ButtonStyle.danger),
            button(_("Keep it"), actions.KeepData()),
        ),
    )


def _language(language: str | None, automatic: str) -> str:
    """By its own name, so that someone lost in another language finds the way back."""
    return (Locale.parse(language, sep="-").display_name or language) if language else automatic


def _language_menu(
    does: Callable[[str], Action],
    chosen: str | None,
    automatic: str,
    _: Translator,
) -> Item:
    choices = (
        choice(_language(each, automatic), does(each or "auto"), chosen=each == chosen)
        for each in (None, *LANGUAGES)
    )
    return menu("language", _("Language"), choices)


def _switch(name: str, person: Person, _: Translator) -> Item:
    chosen = getattr(person, name)
    choices = (
        choice(_(label), actions.SetMine(name, str(on)), chosen=on == chosen)
        for on, label in enumerate(SWITCHES[name])
    )
    return menu(name, _(SWITCHES[name][chosen]), choices)
