"""A server's named sets of options: for its managers to keep, and for a host to pick."""

from functools import partial
from zlib import crc32

from discord import ButtonStyle

from okeybot.chat.ui.options import PAGE_TITLES, OptionsPage, option_menus, option_pages, summary
from okeybot.chat.ui.parts import Screen, button, choice, dotted, escape_markdown, lines, menu, row
from okeybot.core.server import MOST_PRESETS, Server
from okeybot.features.settings.actions import (
    DeletePreset,
    EditPreset,
    MakeDefault,
    NamePreset,
    PresetOption,
    ShowPresets,
    ShowServer,
)
from okeybot.rules import Refusal
from okeybot.tables.refusals import NO_SUCH_PRESET
from okeybot.text import Translator
from okeybot.text.typed import as_typed


def key_of(name: str) -> int:
    """A preset's number in buttons. A name can hold any letter, and a place can shift."""
    return crc32(as_typed(name).encode())


def presets_screen(server: Server, _: Translator) -> Screen:
    choices = [
        choice(
            name,
            EditPreset(key_of(name)),
            more=dotted(
                _("The default") if name == server.default_preset else None, summary(options, _)
            ),
        )
        for name, options in server.presets.items()
    ]
    about = _(
        "Named options for a lobby's **Game** menu and `/okey start`: {count} of {most}.",
        count=len(choices),
        most=MOST_PRESETS,
    )
    return Screen(
        lines("### ⚙️ " + _("Presets"), about),
        menu("preset", _("Open a preset"), choices) if choices else None,
        row(
            button(_("New preset"), NamePreset(), ButtonStyle.primary),
            button(_("Back"), ShowServer()),
        ),
    )


def preset_screen(server: Server, name: str, page: OptionsPage, _: Translator) -> Screen:
    key, default = key_of(name), name == server.default_preset
    own_buttons = row(
        button(_("Unset default") if default else _("Make default"), MakeDefault(key, not default)),
        button(_("Delete"), DeletePreset(key), ButtonStyle.danger),
    )
    main = page is OptionsPage.MAIN
    return Screen(
        lines(
            "### ⚙️ " + dotted(escape_markdown(name), _(PAGE_TITLES[page])),
            "-# ⭐ " + _("New tables start with this preset.") if default else None,
        ),
        *option_menus(server.presets[name], partial(PresetOption, key), _, page),
        row(*option_pages(page, partial(EditPreset, key), _)),
        *((own_buttons, row(button(_("Back"), ShowPresets()))) if main else ()),
    )


def preset_with_key(server: Server, key: int) -> str:
    """The name of the preset that a button means, or a refusal."""
    for name in server.presets:
        if key_of(name) == key:
            return name
    raise Refusal(NO_SUCH_PRESET)
