"""The choices that boards, statistics and history share."""

from collections.abc import Callable

from okeybot.chat.codec import Action
from okeybot.chat.ui.parts import Item, row, tab
from okeybot.features.scores.model.records import Ranking
from okeybot.text import N_, Translator

COMPANY = {True: N_("With people"), False: N_("Against computers")}

RANKINGS = {Ranking.WINS: N_("By wins"), Ranking.RATING: N_("By rating")}


def scope_tabs(does: Callable[[str], Action], server_id: int | None, _: Translator) -> Item | None:
    """Someone's own figures are for this server, or with no `server_id` for everywhere."""
    return row(
        tab(_("This server"), does("here"), chosen=server_id is not None),
        tab(_("Everywhere"), does("everywhere"), chosen=server_id is None),
    )


def tell_scope(server_id: int | None, _: Translator) -> str:
    return _("In this server") if server_id else _("In every server and in DMs")
