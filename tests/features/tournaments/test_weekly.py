"""The weekly night, on a virtual clock. It starts on a Wednesday, 11 days before summer time."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import pytest

from okeybot.db.shards import ShardSet, WrongProcess
from okeybot.features.scores.store.seasons import close_season
from okeybot.features.tournaments.model import Phase, PostKind, drafting, rounds, weekly
from okeybot.features.tournaments.model.league import league_of
from okeybot.tables import Options
from testkit.scenes import ADA, BORA, CAN, CHANNEL, DENIZ, SERVER
from testkit.tournaments import HOST, begun, later, signed_up

BERLIN = ZoneInfo("Europe/Berlin")
FRIDAY = datetime(2026, 3, 20, 21, tzinfo=BERLIN)
SLOT = (4 * 24 + 21) * 60


@pytest.fixture
async def first(hall):
    app = hall.evening.app
    await app.core.preferences.set_server(SERVER, zone=BERLIN.key, zone_set=True)
    set_up = {"name": "Cuma", "rounds": 1, "most_hands": 1, "options": Options.of(bots="easy")}
    draft = await app.tournaments.draft(SERVER, CHANNEL, HOST.id, "en", starts_at=FRIDAY, **set_up)
    await app.tournaments.change(draft.id, partial(drafting.repeat_weekly, by=HOST, on=True))
    return await app.tournaments.post(draft.id, HOST, CHANNEL)


def until(hall, moment):
    return (moment.astimezone(UTC) - hall.evening.now()).total_seconds()


async def play_night(hall):
    evening, cups = hall.evening, hall.evening.app.tournaments
    night = await cups.next_in(SERVER)
    for each in (ADA, BORA, CAN, DENIZ):
        await cups.sign_up(night.id, each)
    await evening.wait(until(hall, night.starts_at) + 1)
    await evening.play_out((await cups.get(night.id)).fixtures[0].table_id)


def local(moment):
    return f"{moment.astimezone(BERLIN):%m-%d %H:%M}"


async def test_a_month_with_nightly_restarts_keeps_the_hour_and_posts_nothing_twice(
    hall, first, quick
):
    evening = hall.evening
    for day in (FRIDAY + timedelta(n) for n in range(-1, 30)):
        await evening.wait(until(hall, day.replace(hour=4)))
        await hall.restart(down=60)
        if day.weekday() == 4:
            await evening.wait(until(hall, day) - 300)
            await play_night(hall)
        if day == FRIDAY + timedelta(days=16):
            await evening.app.core.database.write(
                partial(close_season, server_id=SERVER, number=1, now=evening.now())
            )

    calls = hall.posted(PostKind.SIGN_UP_CALL)
    assert [local(each.starts_at) for each in calls] == [
        f"{day} 21:00" for day in ("03-20", "03-27", "04-03", "04-10", "04-17")
    ]
    assert {each.starts_at - each.posted_at for each in calls[1:]} == {timedelta(days=2)}
    assert {(each.name, each.rounds, each.options.bots) for each in calls} == {("Cuma", 1, "easy")}
    for kind in (PostKind.EVENT, PostKind.REMINDER, PostKind.TABLE_CALL, PostKind.WINNER):
        assert [each.id for each in hall.posted(kind)] == [each.id for each in calls]
    assert len(hall.removed) == 4 * 5, "all but the winners' notices have gone"
    store = evening.app.tournaments.store
    past, present = await store.league(SERVER, 1), await store.league(SERVER)
    assert (past.nights, present.nights, present.season) == (3, 2, 2)
    assert sum(each.points for each in past.rows) == 3 * (10 + 8 + 8 + 8)

    await evening.app.privacy.forget(ADA.id)
    await evening.app.privacy.forget(HOST.id)
    assert len((await store.league(SERVER)).rows) == 3
    night = await evening.app.tournaments.next_in(SERVER)
    assert night.phase is Phase.PLANNED and night.organiser_id is None


async def test_same_again_does_not_clash_with_the_next_night(hall, first):
    draft = await hall.evening.app.tournaments.same_again(first.id, CHANNEL, ADA.id, "en")
    assert (draft.name, draft.starts_at, draft.weekly) == ("Cuma", None, False)


async def test_after_three_empty_nights_it_stops_and_says_so(hall, first):
    await hall.evening.wait(until(hall, FRIDAY + timedelta(days=22)))
    assert len(hall.posted(PostKind.SIGN_UP_CALL)) == 3
    assert [local(each.starts_at) for each in hall.posted(PostKind.STOPPED)] == ["04-03 21:00"]
    assert await hall.evening.app.tournaments.open_in(SERVER) == []


@pytest.mark.parametrize(
    ("down", "back", "next_night"),
    [(-3600, 60, "03-27"), (-300, 1800, "03-27"), (-3600, 15 * 86400, "04-10")],
)
async def test_a_night_that_fell_in_an_outage_is_skipped(hall, first, down, back, next_night):
    await hall.evening.wait(until(hall, FRIDAY) + down)
    await hall.restart(down=back - down)
    cups = hall.evening.app.tournaments
    assert (await cups.get(first.id)).phase is Phase.SKIPPED
    (night,) = await cups.open_in(SERVER)
    assert local(night.starts_at) == f"{next_night} 21:00" and night.empty_nights == 0


async def test_another_processes_night_is_neither_run_nor_changed(hall, first, monkeypatch):
    await hall.evening.wait()
    sent = len(hall.sent)
    monkeypatch.setattr(ShardSet, "owns", lambda self, server_id: server_id != SERVER)
    await hall.restart()
    await hall.evening.wait(until(hall, FRIDAY) + 3600)

    cups = hall.evening.app.tournaments
    assert (await cups.get(first.id)).phase is Phase.SIGN_UP and len(hall.sent) == sent
    with pytest.raises(WrongProcess):
        await cups.sign_up(first.id, ADA)


def test_a_restart_at_the_very_start_skips_nothing():
    night = later(signed_up(4, starts_at=FRIDAY, slot=SLOT), hours=47, minutes=25)
    night = rounds.after_outage(replace(night, now=FRIDAY + timedelta(seconds=20)))
    assert rounds.run_due(night).phase is Phase.CHECK_IN


def test_the_next_night_follows_a_start_or_a_cancelled_night_but_not_a_stop():
    night = signed_up(4, starts_at=FRIDAY, slot=SLOT, zone=BERLIN.key, empty_nights=2)
    assert weekly.following(night, begun(night)).empty_nights == 0
    planned = weekly.following(night, rounds.cancel(night, HOST))
    assert local(planned.starts_at) == "03-27 21:00" and planned.empty_nights == 2
    assert weekly.following(planned, rounds.cancel(planned, HOST)) is None
    moved = rounds.run_due(replace(planned, zone="Europe/Istanbul"))
    assert local(moved.starts_at) == "03-27 19:00"


def test_the_league_adds_up_places_and_wins_break_ties():
    nights = [
        (1, 1, "Ada", 1),
        (1, 2, "Bora", 2),
        (2, 1, "Ada", 3),
        (2, 2, "Bo", 2),
        (2, 3, "Can", 9),
    ]
    assert [row[:5] for row in league_of(1, 1, nights).rows] == [
        (1, 1, "Ada", 16, 1),
        (2, 2, "Bo", 16, 0),
        (3, 3, "Can", 1, 0),
    ]
