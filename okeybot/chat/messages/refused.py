"""What stands in for a screen that Discord has refused."""

from discord import ui

from okeybot.chat.ui.emojis import plain_emoji
from okeybot.chat.ui.parts import Item, Notice, Picture, Screen, lines, row
from okeybot.text import N_, Translator

MALFORMED = N_("Discord would not show this in full, so here is a simpler version.")


def simplified(screen: Screen, why: str, _: Translator, *, words: bool = True) -> Screen:
    """A screen's text, its pictures in words, and its controls: enough to play on with.

    Without `words`, which a filter may object to, only the buttons are left.
    """
    said = (part.alt if isinstance(part, Picture) else part for part in screen.parts)
    text = lines(f"-# {_(why)}", *(each for each in said if isinstance(each, str) and words))[:3000]
    rows = [part for part in screen.parts if isinstance(part, ui.ActionRow)]
    if isinstance(screen, Notice):
        return Notice(
            text, *(each for one in rows for each in one.children), mention=screen.mention
        )
    intact = words and why != MALFORMED
    return Screen(text, *(rows if intact else map(_buttons, rows)), mention=screen.mention)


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
