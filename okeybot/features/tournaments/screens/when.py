"""Choosing or typing a tournament's starting time."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from functools import partial

from discord import ui

from okeybot.chat.ui.parts import Item, Screen, button, choice, lines, menu, row
from okeybot.features.settings.zones import LIKELY_ZONES, describe_zone
from okeybot.features.tournaments import actions
from okeybot.features.tournaments.model import Tournament
from okeybot.features.tournaments.model.drafting import LONGEST_NAME, USUAL_HOUR
from okeybot.features.tournaments.model.times import LONGEST_TIME, WHICH_TIME, WHICH_ZONE
from okeybot.features.tournaments.screens.words import on_the_clock
from okeybot.text import Translator

NAME, WHEN = "name", "when"  # the form's fields
HOURS = (time(15), time(18), time(19), time(20), time(20, 30), time(21), time(21, 30), time(22))
DAYS = 7
AS_TYPED = "%Y-%m-%d %H.%M"


def day_menu(tournament: Tournament, _: Translator) -> Item:
    """The next seven days on which there is still an hour to start at."""
    start, today = _local_start(tournament), tournament.now.astimezone(tournament.clock).date()
    hours = [*([start.time()] if start else []), USUAL_HOUR, *HOURS]
    days = (_ahead(tournament, today + timedelta(n), hours) for n in range(DAYS + 1))

    def label(moment: datetime) -> str:
        return _("Day: {day}", day=on_the_clock(moment, "EEEE, d MMMM", _))

    choices = [
        choice(
            label(each),
            _start_at(tournament, each),
            chosen=bool(start and start.date() == each.date()),
        )
        for each, *_later in filter(None, days)
    ][:DAYS]
    by_hand = _("Day: when I press Begin")
    if not tournament.weekly:
        choices.insert(0, choice(by_hand, actions.SetStart(tournament.id), chosen=not start))
    return menu("day", label(start) if start else by_hand, choices)


def hour_menu(tournament: Tournament, _: Translator) -> Item | None:
    """The usual hours of the chosen day. With no day, each means the next such hour."""
    start = _local_start(tournament)
    zone = describe_zone(tournament.zone, tournament.now, _.language) if tournament.zone else ""
    if start:
        offered = {
            e.time(): _start_at(tournament, e) for e in _ahead(tournament, start.date(), HOURS)
        }
    else:
        offered = {each: actions.SetStart(tournament.id, f"{each:%H.%M}") for each in HOURS}

    def label(hour: time) -> str:
        return _("Hour: {hour}", hour=hour.strftime("%H:%M"))

    choices = [
        choice(label(hour), does, chosen=bool(start and start.time() == hour), more=zone)
        for hour, does in offered.items()
    ]
    return (
        menu("hour", label(start.time()) if start else _("Hour: not set"), choices)
        if choices
        else None
    )


def zone_menu(tournament: Tournament, _: Translator) -> Item:
    choices = (
        choice(
            _("Time zone: {zone}", zone=describe_zone(zone, tournament.now, _.language)),
            actions.ZoneChosen(tournament.id, zone),
            chosen=zone == tournament.zone,
        )
        for zone in LIKELY_ZONES
    )
    return menu("zone", _("Time zone"), choices)


def which_zone_screen(tournament: Tournament, _: Translator) -> Screen:
    """Ask someone who cannot set the server's zone for one that holds for their tournament."""
    other = _("If yours is not here, type the time with its offset, such as `21:00 UTC+5`.")
    return Screen(
        lines(_(WHICH_ZONE), f"-# {other}"), zone_menu(tournament, _), _ways_back(tournament, _)
    )


def which_time_screen(tournament: Tournament, moments: Sequence[datetime], _: Translator) -> Screen:
    local = [each.astimezone(tournament.clock) for each in moments]
    twice = len({each.replace(tzinfo=None) for each in local}) < len(local)  # as the clocks go back
    pattern = "EEEE HH:mm, d MMMM" + " (OOOO)" * (twice or not tournament.zone)
    choices = (
        choice(
            on_the_clock(each, pattern, _),
            actions.SetStart(tournament.id, f"{each.astimezone(UTC):{AS_TYPED}} UTC"),
        )
        for each in local
    )
    return Screen(
        _(WHICH_TIME), menu("time", _("Starting time"), choices), _ways_back(tournament, _)
    )


def details_form(tournament: Tournament, _: Translator) -> ui.Modal:
    start, zone = _local_start(tournament), tournament.zone
    starts_at = f"{start:%Y-%m-%d %H:%M}{'' if zone else ' UTC'}" if start else None
    field = partial(ui.TextInput[ui.Modal], required=False)
    name = field(custom_id=NAME, default=tournament.name or None, max_length=LONGEST_NAME)
    example = _("45 min, 21:00, tomorrow 20:30")
    when = field(custom_id=WHEN, default=starts_at, max_length=LONGEST_TIME, placeholder=example)
    if zone:
        named = describe_zone(zone, tournament.now, _.language)
        about = _("A delay, or a time in {zone}. Leave it empty to begin by hand.", zone=named)
    else:
        about = _("A delay, or a day and a time. Leave it empty to begin by hand.")
    form = ui.Modal(title=_("Name and time"), custom_id=str(actions.SetDetails(tournament.id)))
    form.add_item(ui.Label(text=_("Tournament name"), component=name))
    return form.add_item(ui.Label(text=_("Starting time"), description=about[:100], component=when))


def _ways_back(tournament: Tournament, _: Translator) -> Item | None:
    return row(
        button(_("Name and time"), actions.AskDetails(tournament.id)),
        button(_("Back"), actions.ShowSetUp(tournament.id)),
    )


def _local_start(tournament: Tournament) -> datetime | None:
    return tournament.starts_at and tournament.starts_at.astimezone(tournament.clock)


def _ahead(tournament: Tournament, day: date, hours: Sequence[time]) -> list[datetime]:
    """Return the moments at these hours of a day that have yet to come."""
    moments = (datetime.combine(day, each, tournament.clock) for each in hours)
    return [each for each in moments if each > tournament.now]


def _start_at(tournament: Tournament, moment: datetime) -> actions.SetStart:
    return actions.SetStart(tournament.id, f"{moment:{AS_TYPED}}")
