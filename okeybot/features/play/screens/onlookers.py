"""A table's queue and watchers in words, and the question that a watcher's request asks."""

from okeybot.chat.ui.parts import Part, button, dotted, row
from okeybot.chat.ui.words import list_names, name_of
from okeybot.features.play.actions import AnswerWatcher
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


def watch_request(info: TableInfo, seat: int, _: Translator) -> list[Part | None]:
    """The first request to watch this seat, directly above its answers."""
    asking = next((e for e in info.onlookers if e.beside == seat and not e.allowed), None)
    if asking is None:
        return []
    return [
        "👁️ " + _("{name} asks to watch your rack.", name=name_of(info, asking)),
        row(
            button(_("Let them watch"), AnswerWatcher(info.id, asking.id, True)),
            button(_("No"), AnswerWatcher(info.id, asking.id, False)),
        ),
    ]
