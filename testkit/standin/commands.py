"""What Discord accepts as an application's commands."""

import regex
from discord import Locale

from testkit.standin.errors import Form

CHAT_INPUT, ENTRY_POINT = 1, 4  # kinds of command
SUBCOMMAND, GROUP = 1, 2  # kinds of option
MOST_CHARACTERS = 8000
NAME = regex.compile(r"[-_'\p{L}\p{N}\p{Devanagari}\p{Thai}]+")
LOCALES = {each.value for each in Locale}


def check_commands(commands):
    form, seen = Form(), set()
    form.length(commands, (), 0, 100)
    for place, command in enumerate(commands):
        key = command.get("type", CHAT_INPUT), command.get("name")
        doubled = "APPLICATION_COMMANDS_DUPLICATE_NAME", "Application command names must be unique"
        form.require(key not in seen, (place,), *doubled)
        seen.add(key)
        if key[0] == CHAT_INPUT:
            _check(form, command, (place,), groups=True, subcommands=True)
            form.require(
                _characters(command) <= MOST_CHARACTERS,
                (place,),
                "APPLICATION_COMMAND_TOO_LARGE",
                f"Command exceeds maximum size ({MOST_CHARACTERS})",
            )
    form.check()


def as_listed(command, translated):
    """A command as Discord lists it: with fields of its own, and translations only if asked."""

    def trimmed(part):
        return {
            field: [*map(trimmed, value)] if field in ("options", "choices") else value
            for field, value in part.items()
            if value is not False and value != []
            if translated or not field.endswith("_localizations")
        }

    empty = {"name_localizations": None, "description_localizations": None} if translated else {}
    return {"version": command["id"], "nsfw": False} | empty | trimmed(command)


def _wordings(part, field, path):
    """A field in each language, after its path."""
    yield (*path, field), part.get(field)
    for locale, text in (part.get(f"{field}_localizations") or {}).items():
        yield (*path, f"{field}_localizations", locale), text


def _check_text(form, part, field, path, most):
    for where, text in _wordings(part, field, path):
        form.length(text, where, 1, most)
        known = where[-1] == field or where[-1] in LOCALES
        form.require(known, where, "ENUM_TYPE_COERCE", "Value is not a valid enum value.")


def _check(form, part, path, *, groups=False, subcommands=False):
    """A command, or an option at any depth. The flags say what may stand below it."""
    _check_text(form, part, "name", path, 32)
    _check_text(form, part, "description", path, 100)
    for where, name in _wordings(part, "name", path):
        valid = not name or (NAME.fullmatch(name) and name == name.lower())
        form.require(valid, where, "APPLICATION_COMMAND_INVALID_NAME", "Command name is invalid")
    form.length(part.get("choices"), (*path, "choices"), 0, 25)
    for place, choice in enumerate(part.get("choices") or ()):
        _check_text(form, choice, "name", (*path, "choices", place), 100)
        form.length(str(choice["value"]), (*path, "choices", place, "value"), 0, 100)

    options, names, optional = part.get("options") or [], set(), False
    form.length(options, (*path, "options"), 0, 25)
    nested = any(option["type"] in (SUBCOMMAND, GROUP) for option in options)
    languages = {key for option in options for key in option.get("name_localizations") or {}}
    for place, option in enumerate(options):
        here, kind = (*path, "options", place), option["type"]
        form.require(
            {SUBCOMMAND: subcommands, GROUP: groups}.get(kind, not nested),
            here,
            "APPLICATION_COMMAND_OPTIONS_TYPE_INVALID",
            "Sub-command and sub-command group option types are mutually exclusive to all others",
        )
        form.require(
            not (optional and option.get("required")),
            here,
            "APPLICATION_COMMAND_OPTIONS_REQUIRED_INVALID",
            "Required options must be placed before non-required options",
        )
        optional |= not option.get("required")
        local = option.get("name_localizations") or {}
        called = {(each, local.get(each, option.get("name"))) for each in (None, *languages)}
        form.require(
            not called & names,
            (*here, "name"),
            "APPLICATION_COMMAND_OPTIONS_NAME_ALREADY_EXISTS",
            "Option name is already used in these options",
        )
        names |= called
        _check(form, option, here, subcommands=kind == GROUP)


def _characters(part):
    """Each name and description counts in the language in which it is longest."""
    texts = (
        max(len(text or "") for _, text in _wordings(part, field, ()))
        for field in ("name", "description")
    )
    below = [*(part.get("options") or ()), *(part.get("choices") or ())]
    return sum(texts) + len(str(part.get("value", ""))) + sum(map(_characters, below))
