"""Choosing a server's time zone."""

from datetime import datetime
from zoneinfo import ZoneInfo

from okeybot.chat.codec import Action
from okeybot.chat.ui.parts import Item, Screen, button, choice, menu, row
from okeybot.core.server import Server
from okeybot.features.settings.actions import SetZone, TypeZone
from okeybot.features.settings.zones import LIKELY_ZONES, describe_zone
from okeybot.text import Translator


def zone_screen(server: Server, now: datetime, then: Action, _: Translator) -> Screen:
    return Screen(
        _("Which time zone is this server in? If the list lacks it, type it with **Time zone**."),
        zone_menu(server, now, then, _),
        row(button(_("Time zone"), TypeZone(then)), button(_("Back"), then)),
    )


def zone_menu(server: Server, now: datetime, then: Action, _: Translator) -> Item:
    """The likely zones and the server's own, each with its time, so that a slip is easy to see."""
    choices = (
        choice(
            _("Time zone: {zone}", zone=describe_zone(zone, now, _.language)),
            SetZone(zone, then),
            chosen=server.zone_set and zone == server.zone,
            more=_("It is {time} there.", time=time_in(zone, now)),
        )
        for zone in dict.fromkeys([*LIKELY_ZONES, server.zone])
    )
    return menu("zone", _("Time zone: not chosen, so UTC"), choices)


def time_in(zone: str, now: datetime) -> str:
    return f"{now.astimezone(ZoneInfo(zone)):%H:%M}"
