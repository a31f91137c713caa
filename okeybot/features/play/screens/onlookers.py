"""A table's queue and watchers in words."""

from okeybot.chat.ui.parts import dotted
from okeybot.chat.ui.words import list_names, name_of
from okeybot.tables import TableInfo
from okeybot.tables.queueing import offered
from okeybot.text import Translator


def tell_watchers(info: TableInfo, _: Translator) -> str:
    told = (
        _("{name} watches {other}", name=name_of(info, each), other=name_of(info, each.beside or 0))
        for each in info.watchers
    )
    return (text := dotted(*told)) and f"👁️ {text}"


def tell_queue(info: TableInfo, _: Translator) -> str:
    kept = list_names(info, offered(info))
    rest = list_names(info, (each for each in info.queue if each not in offered(info)))
    return dotted(
        kept and "🪑 " + _("A seat is kept for {names}", names=kept),
        rest and "🧍 " + _("Next for a seat: {names}", names=rest),
    )
