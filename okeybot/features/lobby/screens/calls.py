"""The messages with which a lobby notifies people."""

from collections.abc import Iterable
from datetime import datetime

from discord import ButtonStyle

from okeybot.chat.actions import AtTable
from okeybot.chat.ui.options import summary
from okeybot.chat.ui.parts import Screen, button, countdown, lines, link, note
from okeybot.chat.ui.table_names import named
from okeybot.chat.ui.words import name_of
from okeybot.features.lobby.actions import Join
from okeybot.features.lobby.service.gathering import Call
from okeybot.features.play.actions import Leave
from okeybot.tables import Role, TableInfo
from okeybot.tables.lobby import host_of
from okeybot.text import Translator


class Accept(Join, word="accept"):
    """Not a plain Join, by which a lobby's own message is known after a crash."""


class KeepOpen(AtTable, word="keep-open"): ...


def invitation_screen(info: TableInfo, _: Translator) -> Screen:
    host, guests = name_of(info, host_of(info)), _mentions(g.id for g in info.people(Role.INVITED))
    if info.rematch:
        text = _("{guests}: {name} asked for a rematch.", guests=guests, name=host)
    else:
        text = _("{guests}: {name} invited you to play Okey.", guests=guests, name=host)
    join = button(_("Join"), Accept(info.id), ButtonStyle.primary)
    return named(note(text, join, button(_("Not now"), Leave(info.id))), info, _)


def call_screen(call: Call, url: str, _: Translator) -> Screen:
    info = call.info
    return note(
        lines(
            "📣 " + _("{name} called for players.", name=name_of(info, host_of(info))),
            f"-# {summary(info.options, _)}",
            f"<@&{call.role}>" if call.role else None,
            _mentions(call.people),
        ),
        button(_("Join"), Accept(info.id), ButtonStyle.primary),
        link(_("Go to the table"), url),
    )


def warning_screen(info: TableInfo, closes: datetime, _: Translator) -> Screen:
    text = _(
        "{name}, your lobby has been quiet and closes {when}.",
        name=_mentions([host_of(info).id]),
        when=countdown(closes),
    )
    return named(note(text, button(_("Keep it open"), KeepOpen(info.id))), info, _)


def _mentions(people: Iterable[int]) -> str:
    return " ".join(f"<@{each}>" for each in people)
