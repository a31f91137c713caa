"""Setting a tournament up, changing it until its check-in, and opening its sign-up."""

import secrets
from dataclasses import replace
from datetime import datetime, time, timedelta
from typing import Any

from okeybot.features.tournaments.model.refusals import TIME_PASSED
from okeybot.features.tournaments.model.values import CHECK_IN, Manager, Phase, Tournament
from okeybot.rules import Refusal
from okeybot.text import N_
from okeybot.text.typed import as_typed

LONGEST_NAME = 40
DRAFT_LASTS, SIGN_UP_LASTS = timedelta(days=1), timedelta(days=7)
USUAL_HOUR = time(21)
SET_UP = ("options", "name", "rounds", "most_hands", "final", "final_if_many", "zone")

POSTED_ALREADY = N_("This tournament has been posted already: use the buttons on its message.")
TOO_LATE_TO_CHANGE = N_("The set-up cannot change once the check-in has opened.")
BAD_NAME = N_("A tournament's name takes up to {most} visible characters.")


def new_draft(
    server_id: int, channel_id: int, organiser_id: int | None, now: datetime, **facts: Any
) -> Tournament:
    where = secrets.randbits(52), server_id, channel_id, organiser_id
    return Tournament(*where, now=now, since=now, deadline=now + DRAFT_LASTS, **facts)


def set_up_of(tournament: Tournament) -> dict[str, Any]:
    """The choices that another tournament takes over to be the same again."""
    return {name: getattr(tournament, name) for name in SET_UP}


def revise(tournament: Tournament, by: Manager, **changes: Any) -> Tournament:
    """Change the set-up. A weekly night's new time holds for the nights after it too."""
    tournament.check_manager(by)
    if not tournament.editable:
        raise Refusal(TOO_LATE_TO_CHANGE)
    tournament = replace(tournament, **changes)
    if tournament.weekly and "starts_at" in changes:
        tournament = replace(tournament, slot=slot_of(tournament))
    if tournament.phase is Phase.DRAFT:
        return tournament.with_phase(Phase.DRAFT, DRAFT_LASTS)
    if "starts_at" in changes and (tournament.phase is Phase.SIGN_UP or not tournament.weekly):
        return open_sign_up(tournament)
    return tournament


def choose_option(tournament: Tournament, by: Manager, name: str, value: Any) -> Tournament:
    return revise(tournament, by, options=tournament.options.choosing(**{name: value}))


def repeat_weekly(tournament: Tournament, by: Manager, *, on: bool) -> Tournament:
    """Turn the repetition on or off. A tournament without a time gets the usual evening hour."""
    if not on:
        return revise(tournament, by, slot=None, starts_at=tournament.starts_at)
    starts_at = tournament.starts_at or next_at(tournament, USUAL_HOUR)
    return revise(tournament, by, slot=0, starts_at=starts_at)


def next_at(tournament: Tournament, hour: time) -> datetime:
    """The next moment at which the tournament's clock shows this hour."""
    now = tournament.now.astimezone(tournament.clock)
    today = datetime.combine(now.date(), hour, tournament.clock)
    return (today if today > now else today + timedelta(days=1)).astimezone(tournament.now.tzinfo)


def slot_of(tournament: Tournament) -> int | None:
    """A tournament's starting time, as minutes from Monday 00:00 on its clock."""
    if tournament.starts_at is None:
        return None
    local = tournament.starts_at.astimezone(tournament.clock)
    return (local.weekday() * 24 + local.hour) * 60 + local.minute


def name_from(typed: str) -> str:
    """Clean a typed name, which may be empty. Joiners stay, since emoji are made with them."""
    name = " ".join(typed.split())
    letters = name.replace("\u200d", "")
    if name and not (as_typed(letters) and letters.isprintable() and len(name) <= LONGEST_NAME):
        raise Refusal(BAD_NAME, most=LONGEST_NAME)
    return name


def post(draft: Tournament, by: Manager, channel_id: int) -> Tournament:
    draft.check_manager(by)
    if draft.phase is not Phase.DRAFT:
        raise Refusal(POSTED_ALREADY)
    if draft.starts_at and draft.starts_at <= draft.now:
        raise Refusal(TIME_PASSED)
    return open_sign_up(replace(draft, channel_id=channel_id))


def open_sign_up(tournament: Tournament) -> Tournament:
    """Take sign-ups until the check-in is due."""
    now, starts_at = tournament.now, tournament.starts_at
    lasting = starts_at - CHECK_IN - now if starts_at else SIGN_UP_LASTS
    posted = replace(tournament, posted_at=tournament.posted_at or now)
    return posted.with_phase(Phase.SIGN_UP, lasting)
