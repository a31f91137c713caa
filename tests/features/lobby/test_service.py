from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from okeybot.features.lobby.service.gathering import CALLED_LATELY
from okeybot.features.scores.model.ratings import why_unrated
from okeybot.features.settings.zones import NO_SUCH_ZONE, zone_label, zone_named
from okeybot.tables import Options, lobby
from testkit.refusals import refused
from testkit.scenes import ADA, BORA, CAN, SERVER


async def test_hints_when_alone_carry_over_a_rematch_as_such(evening):
    first = await evening.seat(ADA)
    assert first.info.options.hints
    await evening.app.matches.leave(first.id, ADA.id, sure=True)
    await evening.restart()

    again, _opened = await evening.app.lobbies.rematch(first.id, ADA, "en")
    table = await evening.app.lobbies.join(again.id, BORA)

    assert table.info.options.hints is None
    assert why_unrated(lobby.start(table, ADA.id).info) is None


async def test_a_hosts_last_options_outlive_a_restart_and_are_theirs_alone(evening):
    table = await evening.seat(ADA, BORA, start=False, scoring="hands-4")
    await evening.app.lobbies.set_option(table.id, ADA.id, "timer", 15)
    await evening.restart()

    options_for = evening.app.lobbies.options_for
    assert await options_for(ADA.id, SERVER) == Options.of(scoring="hands-4", timer=15)
    assert await options_for(BORA.id, SERVER) == Options()


async def test_a_server_hears_one_call_at_a_time_and_nobody_is_called_from_a_table(evening, app):
    first, second = [await evening.seat(host, start=False) for host in (ADA, BORA)]
    for person in (BORA, CAN):
        await app.gathering.callers.set(SERVER, person.id, True)

    assert (await app.gathering.call(first.id, ADA.id, role_too=True)).people == [CAN.id]
    with refused(CALLED_LATELY):
        await app.gathering.call(second.id, BORA.id, role_too=True)


@pytest.mark.parametrize(
    ("zone", "spellings"),
    [
        ("Europe/Istanbul", "Europe/Istanbul|europe / istanbul| İSTANBUL |ıstanbul|Türkiye|turkey"),
        ("America/New_York", "new york|New-York|America/New_York"),
        ("Europe/Berlin", "Berlin|Germany|Almanya"),
        ("Europe/London", "Londra|UK|united kingdom"),
        ("UTC", "utc|GMT|+0|UTC-00:00"),
        ("UTC+3", "UTC+3|gmt + 3|+03:00|+0300"),
        ("UTC-5", "UTC-5|utc−05|-5"),
    ],
)
def test_a_time_zone_is_found_as_people_type_it(zone, spellings):
    assert {zone_label(zone_named(typed)) for typed in spellings.split("|")} == {zone}


def test_an_offset_has_the_sign_that_people_mean():
    assert ZoneInfo(zone_named("UTC+3")).utcoffset(datetime(2026, 1, 1)) == timedelta(hours=3)


@pytest.mark.parametrize("typed", ["", "3", "UTC+15", "+5:10", "IST", "United States", "../UTC"])
def test_an_unknown_or_ambiguous_time_zone_is_refused(typed):
    with refused(NO_SUCH_ZONE):
        zone_named(typed)
