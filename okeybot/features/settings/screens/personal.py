"""A person's settings."""

from collections.abc import Callable
from functools import partial

from babel import Locale

from okeybot.chat.codec import Action
from okeybot.chat.ui.parts import Item, Screen, choice, lines, menu
from okeybot.features.settings.actions import SetMine
from okeybot.tables import Person
from okeybot.tables.person import Sorting
from okeybot.tables.rack_order import sorting_of
from okeybot.text import LANGUAGES, N_, Translator

# A person's settings that are on or off, with a label for each state.
SWITCHES = {
    "dm_rack": (N_("In the channel"), N_("In DMs")),
    "reminders": (N_("Reminders off"), N_("Reminders on")),
    "quick_draw": (N_("Quick draw off"), N_("Quick draw on")),
    "keep_order": (N_("Sort after each throw"), N_("Keep my order")),
}
SORTS = {
    Sorting.RUNS: N_("Sort runs"),
    Sorting.PAIRS: N_("Sort pairs"),
    Sorting.COLOUR: N_("By colour"),
    Sorting.NUMBER: N_("By number"),
}


def settings_screen(person: Person, _: Translator) -> Screen:
    automatic, sorting = _("Same as my Discord"), sorting_of(person)
    sorts = (
        choice(_(label), SetMine("sort", by), chosen=by is sorting) for by, label in SORTS.items()
    )
    return Screen(
        "### ⚙️ " + _("Your settings"),
        _("Language: **{language}**", language=language_name(person.language, automatic)),
        language_menu(partial(SetMine, "language"), person.language, automatic, _),
        lines(
            _("Rack: **{place}**", place=_(SWITCHES["dm_rack"][person.dm_rack])),
            "-# " + _("Only you can see it, in either place."),
        ),
        _switch("dm_rack", person, _),
        *_explained("reminders", _("One mention or DM when half your time is gone."), person, _),
        *_explained(
            "quick_draw", _("I draw for you when the left tile is of no use to you."), person, _
        ),
        *_explained(
            "keep_order", _("With your own order, a tile stays where it is put."), person, _
        ),
        lines(f"**{_(SORTS[sorting])}**", "-# " + _("How your rack is sorted.")),
        menu("sort", _(SORTS[sorting]), sorts),
    )


def language_chosen(word: str) -> str | None:
    """None is automatic, and so is a language that has been dropped since the menu was drawn."""
    return word if word in LANGUAGES else None


def language_name(language: str | None, automatic: str) -> str:
    """By its own name, so that someone lost in another language finds the way back."""
    return (Locale.parse(language, sep="-").display_name or language) if language else automatic


def language_menu(
    does: Callable[[str], Action],
    chosen: str | None,
    automatic: str,
    _: Translator,
) -> Item:
    choices = (
        choice(language_name(each, automatic), does(each or "auto"), chosen=each == chosen)
        for each in (None, *LANGUAGES)
    )
    return menu("language", _("Language"), choices)


def _explained(name: str, about: str, person: Person, _: Translator) -> tuple[str, Item]:
    state = _(SWITCHES[name][bool(getattr(person, name))])
    return lines(f"**{state}**", f"-# {about}"), _switch(name, person, _)


def _switch(name: str, person: Person, _: Translator) -> Item:
    chosen = bool(getattr(person, name))
    choices = (
        choice(_(label), SetMine(name, str(on)), chosen=on == chosen)
        for on, label in enumerate(SWITCHES[name])
    )
    return menu(name, _(SWITCHES[name][chosen]), choices)
