"""The messages with which a lobby calls people. Each must read well on a lock screen."""

from collections.abc import Iterable

from discord import ButtonStyle

from okeybot.chat.ui.options import summary
from okeybot.chat.ui.parts import Item, Notice, button, dotted, lines, link, mentions
from okeybot.chat.ui.table_names import table_name
from okeybot.chat.ui.words import list_names, name_of
from okeybot.features.lobby.actions import Accept, Decline, KeepOpen
from okeybot.features.lobby.screens.lobby import tell_if_rated
from okeybot.features.lobby.service.gathering import Call
from okeybot.features.play.screens.onlookers import tell_queue
from okeybot.tables import TableInfo
from okeybot.tables.clock import Pace
from okeybot.tables.lobby import host_of
from okeybot.text import Translator


def invitation_notice(
    info: TableInfo, host_id: int, guests: Iterable[int], _: Translator
) -> Notice:
    name = _name(info, host_id)
    if info.rematch:
        text = _("{name} wants a rematch.", name=name) + " " + tell_if_rated(info, _)
    else:
        text = _("{name} invited you to play Okey.", name=name)
    return Notice(
        lines(
            f"{text} {_tell_wait(info, _)}", _which(info, _), tell_queue(info, _), mentions(*guests)
        ),
        *_answers(info, host_id, _),
    )


def call_notice(call: Call, url: str, _: Translator) -> Notice:
    info = call.info
    text = _("{name} is looking for Okey players.", name=_name(info, call.host))
    return Notice(
        lines(
            f"📣 {text} {_tell_wait(info, _)}",
            _which(info, _),
            mentions(role=call.role),
            mentions(*call.people),
        ),
        *_answers(info, call.host, _),
        link(_("Go to the table"), url),
    )


def warning_notice(info: TableInfo, seconds_left: float, _: Translator) -> Notice:
    text = _(
        "Your Okey lobby has been quiet, and closes in {minutes} min.",
        minutes=round(seconds_left / 60),
    )
    return Notice(
        lines(text, _which(info, _), mentions(host_of(info).id)),
        button(_("Keep it open"), KeepOpen(info.id), ButtonStyle.primary),
    )


def thread_notice(info: TableInfo, _: Translator, *, join: bool = False) -> Notice:
    """The message that a table's thread starts from. It names no game, which may yet change."""
    text = "🪑 " + dotted(_("Okey table"), list_names(info, info.people()))
    return Notice(text, _join(info, _) if join and not info.private else None)


def _name(info: TableInfo, person_id: int) -> str:
    return name_of(info, info.person(person_id) or host_of(info))


def _which(info: TableInfo, _: Translator) -> str:
    return dotted(None if info.live else table_name(info, _), summary(info.options, _))


def _tell_wait(info: TableInfo, _: Translator) -> str:
    if info.options.slow:
        return _("The table waits for a day.")
    return _("The table waits for {minutes} min.", minutes=round(Pace.lobby / 60))


def _join(info: TableInfo, _: Translator) -> Item:
    return button(_("Join"), Accept(info.id), ButtonStyle.primary)


def _answers(info: TableInfo, host_id: int, _: Translator) -> list[Item]:
    return [_join(info, _), button(_("Not now"), Decline(info.id, host_id))]
