"""A person's settings, and a server's."""

from babel import Locale

from okeybot.chat.screens.options import option_menus, summary
from okeybot.chat.screens.parts import Item, Screen, action, button, choice, lines, menu, row
from okeybot.store import Person, Server
from okeybot.text import LANGUAGES, Translator


def settings_screen(person: Person, _: Translator) -> Screen:
    language = _language(person.language, _("Same as my Discord"))
    places = {False: _("In the channel"), True: _("In DMs")}
    reminders = {True: _("Reminders on"), False: _("Reminders off")}
    return Screen(
        "### ⚙️ " + _("Your settings"),
        _("Language: **{language}**", language=language),
        _language_menu("my-language", person.language, _("Same as my Discord"), _),
        lines(
            _("Rack: **{place}**", place=places[person.dm_rack]),
            "-# " + _("Only you can see it, in either place."),
        ),
        _switch("my-rack", places, person.dm_rack),
        lines(
            f"**{reminders[person.reminders]}**",
            "-# " + _("One mention or DM when half your time is gone."),
        ),
        _switch("my-reminders", reminders, person.reminders),
    )


def server_screen(server: Server, _: Translator) -> Screen:
    automatic = _("Same as the table's host")
    return Screen(
        lines(
            "### ⚙️ " + _("Server settings"),
            "-# " + _("They apply to tables opened from now on."),
        ),
        _("Public messages: **{language}**", language=_language(server.language, automatic)),
        _language_menu("server-language", server.language, automatic, _),
        lines(
            _("New tables: **{options}**", options=summary(server.options, _)),
            "-# " + _("A host can still choose other options."),
        ),
        *option_menus(server.options, lambda *change: action("server-option", *change), _),
        row(button(_("Reset the options"), action("server-reset"))),
    )


def _language(language: str | None, automatic: str) -> str:
    """By its own name, so that someone lost in another language finds the way back."""
    return (Locale.parse(language, sep="-").display_name or language) if language else automatic


def _language_menu(name: str, chosen: str | None, automatic: str, _: Translator) -> Item:
    choices = (
        choice(_language(each, automatic), action(name, each or "auto"), chosen=each == chosen)
        for each in (None, *LANGUAGES)
    )
    return menu(action("menu", name), _("Language"), choices)


def _switch(name: str, labels: dict[bool, str], chosen: bool) -> Item:
    choices = (
        choice(label, action(name, int(on)), chosen=on == chosen) for on, label in labels.items()
    )
    return menu(action("menu", name), labels[chosen], choices)
