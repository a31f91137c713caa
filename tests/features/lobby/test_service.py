from functools import partial

import pytest

from okeybot.features.lobby.service.gathering import CALLED_LATELY
from okeybot.features.lobby.service.lobbies import NewTable
from okeybot.features.scores.model.ratings import why_unrated
from okeybot.tables import Options, Place, Role, lobby, seats
from testkit.evening import HERE
from testkit.refusals import refused
from testkit.scenes import ADA, BORA, CAN, DENIZ, ECE, SERVER

DM = Place(None, 5, solo=True)


async def nobody_gone(server_id, people):
    return set()


async def test_hints_when_alone_carry_over_a_rematch_as_such(evening):
    first = await evening.seat(ADA)
    assert first.info.options.hints
    await evening.app.core.tables.change(first.id, lambda table: seats.leave(table, ADA.id))
    await evening.restart()

    again, _opened = await evening.app.lobbies.rematch(first.id, ADA, "en")
    table = await evening.app.lobbies.join(again.id, BORA)

    assert table.info.options.hints is None
    assert why_unrated(lobby.start(table, ADA.id).info) is None


async def test_a_hosts_last_options_outlive_a_restart_and_are_theirs_alone(evening):
    table = await evening.seat(ADA, BORA, start=False, scoring="hands-4")
    await evening.app.lobbies.set_options(table.id, ADA.id, timer=15)
    await evening.restart()

    options_for = evening.app.lobbies.options_for
    assert await options_for(ADA.id, SERVER) == Options.of(scoring="hands-4", timer=15)
    assert await options_for(BORA.id, SERVER) == Options()


async def test_a_server_hears_one_call_at_a_time_and_nobody_is_called_from_a_table(evening, app):
    first, second = [await evening.seat(host, start=False) for host in (ADA, BORA)]
    for person in (BORA, CAN):
        await app.gathering.callers.set(SERVER, person.id, True)

    call = await app.gathering.call(first.id, ADA.id, nobody_gone, role_too=True)
    assert call.people == [CAN.id]
    with refused(CALLED_LATELY):
        await app.gathering.call(second.id, BORA.id, nobody_gone, role_too=True)


async def test_a_host_mentions_a_person_once_in_ten_minutes_across_restarts(evening):
    assert await evening.app.gathering.to_mention(ADA.id, [BORA.id]) == [BORA.id]
    await evening.restart()
    await evening.app.privacy.forget(ADA.id)
    await evening.wait(590)
    gathering = evening.app.gathering

    assert await gathering.to_mention(ADA.id, [BORA.id, CAN.id]) == [CAN.id]
    assert await gathering.to_mention(DENIZ.id, [BORA.id]) == [BORA.id]
    await evening.wait(10)
    assert await gathering.to_mention(ADA.id, [BORA.id, CAN.id]) == [BORA.id]


async def test_not_now_silences_that_host_for_a_day_and_never_gives_up_a_seat(evening):
    table = await evening.seat(ADA, BORA)
    await evening.app.gathering.decline(table.id, ADA.id, BORA.id)
    assert (await evening.app.core.tables.get(table.id)).has(BORA.id)
    await evening.restart()
    await evening.wait(86400 - 10)

    assert await evening.app.gathering.to_mention(ADA.id, [BORA.id]) == []
    await evening.wait(10)
    assert await evening.app.gathering.to_mention(ADA.id, [BORA.id]) == [BORA.id]


async def test_a_call_leaves_out_the_unwilling_the_departed_and_those_just_invited(evening, app):
    async def gone(server_id, people):
        return {CAN.id} & {*people}

    table = await evening.seat(ADA, start=False)
    for person in (BORA, CAN, DENIZ, ECE):
        await app.gathering.callers.set(SERVER, person.id, True)
    await app.core.preferences.change(BORA.id, invitations=False)
    assert await app.gathering.to_mention(ADA.id, [BORA.id, DENIZ.id]) == [DENIZ.id]

    assert (await app.gathering.call(table.id, ADA.id, gone, role_too=True)).people == [ECE.id]
    assert CAN.id not in await app.gathering.callers.of(SERVER)


async def test_a_bar_ends_an_invitation_and_a_wish_to_be_called(evening, app):
    table = await app.lobbies.open(NewTable(ADA, HERE, Options(), "en", [BORA]))
    await app.gathering.callers.set(SERVER, BORA.id, True)

    await app.gathering.barred(SERVER, BORA.id)

    assert not (await app.core.tables.get(table.id)).has(BORA.id, Role.INVITED)
    assert await app.gathering.callers.of(SERVER) == []


async def test_a_rematch_keeps_no_seat_for_the_unwelcome(evening, app):
    async def unwelcome(server_id, people):
        return {BORA.id}

    old = await evening.seat(ADA, BORA, CAN, scoring="single")
    for person in (ADA, BORA, CAN):
        await app.core.tables.change(old.id, partial(seats.end, person_id=person.id))

    again, _opened = await app.lobbies.rematch(old.id, ADA, "en", unwelcome=unwelcome)

    assert [each.name for each in again.info.participants] == ["Ada", "Can"]


@pytest.mark.parametrize("place", [DM, HERE], ids=["after the first throw", "in a server"])
async def test_the_game_cannot_be_changed(evening, app, place):
    table = await evening.seat(ADA, place=place)
    while place.solo and not table.dealt.hand.discards[0]:
        table = await evening.step(table.id)

    with refused(lobby.GAME_IS_SETTLED):
        await app.lobbies.change_game(table.id, ADA, Options(game="101"))
    assert [*app.core.tables.running] == [table.id]
