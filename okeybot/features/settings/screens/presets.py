"""A server's named sets of options: for its managers to keep, and for a host to pick."""

from functools import partial
from zlib import crc32

from discord import ButtonStyle

from okeybot.chat.ui.options import house_rule_menus, option_menus, summary
from okeybot.chat.ui.parts import Screen, button, choice, escape_markdown, lines, menu, row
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
            more=_("The default") if name == server.default_preset else "",
        )
        for name in server.presets
    ]
    about = _(
        "Options under a name, for `/okey start` and a lobby's **Options**: {count} of {most}.",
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


def preset_screen(server: Server, name: str, house_rules: bool, _: Translator) -> Screen:
    key, options, default = key_of(name), server.presets[name], name == server.default_preset
    heading = lines(
        f"### ⚙️ {escape_markdown(name)}",
        summary(options, _),
        "-# ⭐ " + _("New tables start with this preset.") if default else None,
    )
    if house_rules:
        menus = house_rule_menus(options, partial(PresetOption, key), _)
        return Screen(heading, *menus, row(button(_("Back"), EditPreset(key))))
    return Screen(
        heading,
        *option_menus(options, partial(PresetOption, key), _),
        row(
            button(_("House rules"), EditPreset(key, house_rules=True)),
            button(
                _("Unset default") if default else _("Make default"), MakeDefault(key, not default)
            ),
        ),
        row(
            button(_("Delete"), DeletePreset(key), ButtonStyle.danger),
            button(_("Back"), ShowPresets()),
        ),
    )


def preset_with_key(server: Server, key: int) -> str:
    """The name of the preset that a button means, or a refusal."""
    for name in server.presets:
        if key_of(name) == key:
            return name
    raise Refusal(NO_SUCH_PRESET)
