"""A place in the queue, the call to a free seat, and the choice of whom to watch."""

from collections.abc import Sequence

from discord import ButtonStyle

from okeybot.chat.actions import AskForSeat
from okeybot.chat.ui.parts import Notice, Screen, button, choice, lines, mentions, menu, note
from okeybot.chat.ui.words import raw_name
from okeybot.features.lobby.actions import Accept
from okeybot.features.onlookers.actions import LeaveQueue
from okeybot.features.play.actions import Watch
from okeybot.tables import Participant, Stage, TableInfo
from okeybot.tables.queueing import offer_time
from okeybot.text import Translator


def queue_screen(info: TableInfo, person_id: int, _: Translator) -> Screen:
    places = {each.id: place for place, each in enumerate(info.queue, 1)}
    text = _(
        "You are number {place} in the queue. I call you for a free seat, and for the rematch.",
        place=places.get(person_id, 1),
    )
    return note(text, button(_("Leave the queue"), LeaveQueue(info.id)))


def offer_notice(info: TableInfo, people: Sequence[int], _: Translator) -> Notice:
    text, sit = _("You were next, and a seat is free at the Okey table."), _("Join")
    in_lobby = info.stage is Stage.LOBBY
    if not in_lobby:
        minutes = round(offer_time(info).total_seconds() / 60)
        kept = _("It is kept for {minutes} min.", minutes=minutes)
        if info.options.slow:
            kept = _("It is kept for {hours} h.", hours=minutes // 60)
        text, sit = f"{text} {kept}", _("Take a seat")
    return Notice(
        lines(text, mentions(*people)),
        button(sit, Accept(info.id) if in_lobby else AskForSeat(info.id), ButtonStyle.primary),
        button(_("Not now"), LeaveQueue(info.id)),
    )


def whom_to_watch_screen(info: TableInfo, players: Sequence[Participant], _: Translator) -> Screen:
    choices = (choice(raw_name(info, each), Watch(info.id, each.id)) for each in players)
    return Screen(
        _("You can watch one rack in a hand, if its player agrees. The table sees that you do."),
        menu("watch", _("Whose rack?"), choices),
    )
