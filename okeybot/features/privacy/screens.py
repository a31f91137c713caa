"""A person's data, and the offer to erase it."""

import gzip

from discord import ButtonStyle

from okeybot.chat.actions import Cancel
from okeybot.chat.ui.parts import Download, Screen, button, lines, row
from okeybot.features.privacy.actions import Forget
from okeybot.text import Translator

LARGEST_FILE = 2_000_000  # bytes; Discord takes 10 MiB, but slowly


def data_screen(kept: bytes, seated: bool, _: Translator) -> Screen:
    file = Download("okeybot-data.json", kept)
    if len(kept) > LARGEST_FILE:
        file = Download(f"{file.name}.gz", gzip.compress(kept, compresslevel=1))
    about = _("This file holds all that I keep about you. Save it first if you want it.")
    erased = _(
        "**Erase my data** removes your name, settings, results, ratings and awards, "
        "in every server and for good."
    )
    stays = _(
        "Other people's results, a moderator's bar and messages in Discord stay. "
        "Today's daily deal gives no second try."
    )
    return Screen(
        lines("### " + _("Your data"), about),
        file,
        lines(erased, _("You will also leave your table.") if seated else None, f"-# {stays}"),
        row(
            button(_("Erase my data"), Forget(), ButtonStyle.danger),
            button(_("Keep it"), Cancel()),
        ),
    )
