"""The choices that boards, statistics and history share."""

from collections.abc import Callable

from okeybot.chat.codec import Action
from okeybot.chat.ui.parts import Item, button
from okeybot.features.scores.model.records import Ranking
from okeybot.text import N_, Translator

RANKINGS = {Ranking.WINS: N_("By wins"), Ranking.RATING: N_("By rating")}


def other_scope(does: Callable[[str], Action], server_id: int | None, _: Translator) -> Item:
    """The button between a person's own figures for this server and those for everywhere."""
    if server_id:
        return button(_("Everywhere"), does("everywhere"))
    return button(_("This server"), does("here"))


def tell_scope(server_id: int | None, _: Translator) -> str:
    return _("In this server") if server_id else _("In every server and in DMs")
