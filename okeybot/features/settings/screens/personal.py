"""A person's settings."""

from collections.abc import Callable
from functools import partial

from babel import Locale

from okeybot.chat.codec import Action
from okeybot.chat.ui.parts import Item, Screen, choice, menu
from okeybot.features.settings.actions import SetMine
from okeybot.tables import Person
from okeybot.tables.person import Sorting
from okeybot.text import LANGUAGES, N_, Translator

# The fields of a person that are on or off, each with its label and what it does.
RACK_SWITCHES = {
    "dm_rack": (N_("Rack in DMs"), N_("Only you see it, in either place.")),
    "quick_draw": (N_("Quick draw"), N_("I draw for you if the left tile is no use.")),
    "keep_order": (N_("Keep my order"), N_("Tiles stay where you put them.")),
}
PEOPLE_SWITCHES = {
    "reminders": (N_("Reminders"), N_("A ping when half your time is gone.")),
    "invitations": (N_("Invitations"), N_("A ping when someone invites you.")),
    "face": (N_("My picture"), N_("Your Discord picture at your seat.")),
    "talk": (N_("Table talk"), N_("What the others say at the table.")),
}
SWITCHES = RACK_SWITCHES | PEOPLE_SWITCHES
SORTS = {
    Sorting.RUNS: N_("Sorting: runs"),
    Sorting.PAIRS: N_("Sorting: pairs"),
    Sorting.COLOUR: N_("Sorting: by colour"),
    Sorting.NUMBER: N_("Sorting: by number"),
}


def settings_screen(person: Person, _: Translator) -> Screen:
    sorts = (
        choice(_(label), SetMine("sort", by), chosen=by is person.sorting)
        for by, label in SORTS.items()
    )
    return Screen(
        "### ⚙️ " + _("Your settings"),
        language_menu(partial(SetMine, "language"), person.language, _("same as my Discord"), _),
        "**" + _("Your rack") + "**",
        menu("sort", _(SORTS[person.sorting]), sorts),
        *(_switch(name, person, _) for name in RACK_SWITCHES),
        "**" + _("With other people") + "**",
        *(_switch(name, person, _) for name in PEOPLE_SWITCHES),
    )


def language_chosen(word: str) -> str | None:
    """The language that a menu's word names, or None for automatic."""
    return word if word in LANGUAGES else None


def language_menu(
    does: Callable[[str], Action], chosen: str | None, automatic: str, _: Translator
) -> Item:
    """The menu of languages.

    Each language goes by its own name, so that someone lost in another finds the way back.
    """
    names = {each: Locale.parse(each, sep="-").display_name for each in LANGUAGES}
    choices = (
        choice(_("Language: {name}", name=name), does(each or "auto"), chosen=each == chosen)
        for each, name in ((None, automatic), *names.items())
    )
    return menu("language", _("Language"), choices)


def _switch(name: str, person: Person, _: Translator) -> Item:
    on = getattr(person, name) is not False  # Quick draw is on until they choose
    label, about = map(_, SWITCHES[name])
    choices = (
        choice(_("{setting}: on", setting=label), SetMine(name, "1"), chosen=on, more=about),
        choice(_("{setting}: off", setting=label), SetMine(name, "0"), chosen=not on),
    )
    return menu(name, label, choices)
