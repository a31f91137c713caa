"""What stands in for a screen that Discord has refused as malformed."""

from discord import ui

from okeybot.chat.ui.emojis import plain_emoji
from okeybot.chat.ui.parts import Item, Picture, Screen, lines, row
from okeybot.text import Translator


def simplified(screen: Screen, _: Translator) -> Screen:
    """Its text, its pictures in words, and its rows of buttons: enough to play on with."""
    said = (part.alt if isinstance(part, Picture) else part for part in screen.parts)
    text = lines(*(each for each in said if isinstance(each, str)))
    rows = [_buttons(part) for part in screen.parts if isinstance(part, ui.ActionRow)]
    why = _("Discord would not show this in full, so here is a simpler version.")
    return Screen(lines(f"-# {why}", text[:3000]), *rows, mention=screen.mention)


def last_resort(_: Translator) -> Screen:
    return Screen(
        _(
            "Discord would not show this, but nothing is lost: "
            "try `/okey rack` in a moment, or give up your seat with `/okey leave`."
        )
    )


def _buttons(old: ui.ActionRow[ui.LayoutView]) -> Item | None:
    return row(
        *(
            ui.Button(
                label=each.label,
                custom_id=each.custom_id,
                style=each.style,
                emoji=each.emoji and plain_emoji(each.emoji),
            )
            for each in old.children
            if isinstance(each, ui.Button) and each.custom_id and not each.disabled
        )
    )
