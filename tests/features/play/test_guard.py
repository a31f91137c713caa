"""Buttons in DMs outlive a kick, and do nothing in the server after it."""

import pytest

from testkit.dealer import WINNING

REFUSED = "You cannot write in that channel now"


@pytest.fixture
async def finished(world, dealer, ada):
    """Ada wins a hand at a table in the server, from her DMs."""

    async def finished(**options):
        dealer.stack(WINNING)
        await world.seat(ada, **options)
        await ada.choose("Move my rack to DMs")
        await ada.tap("Finish")

    return finished


async def tap_in_dms(person, label):
    message = next(each for each in person.sees() if each.button(label) and not each.ephemeral)
    await person.tap(label, message)


async def refused(world, person, label):
    since = len(world.env.http_requests)
    await tap_in_dms(person, label)
    assert REFUSED in person.last.text
    assert not world.calls("POST", f"^/channels/{world.channel.id}/", since)


@pytest.mark.parametrize("lost", ["server", "view_channel", "send_messages"])
async def test_no_rematch_for_someone_who_cannot_write_there(world, ada, finished, lost):
    await finished(scoring="single")
    if lost == "server":
        world.guild.remove_member(ada.member)
    else:
        await world.allow(ada, **{lost: False})

    await refused(world, ada, "Rematch")

    assert not world.bot.core.tables.running


async def test_a_members_rematch_from_dms_is_dealt(world, ada, finished):
    await finished(scoring="single")
    await tap_in_dms(ada, "Rematch")
    assert world.table.match and "table.png" in world.board.files


@pytest.mark.parametrize("paused", [False, True])
async def test_someone_kicked_deals_no_hand_there_but_can_leave(world, ada, finished, paused):
    await finished()
    world.guild.remove_member(ada.member)
    await world.wait(1200 * paused)

    await refused(world, ada, "Next hand")

    assert bool(world.bot.core.tables.running) != paused
    await ada.command("leave", dm=True)
    await ada.tap("Leave", ada.last)
    assert not await world.bot.core.tables.all_of(ada.id)


async def test_the_next_hand_is_dealt_in_dms_when_the_channel_is_gone(world, ada, finished):
    await finished()
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    await tap_in_dms(ada, "Next hand")
    assert world.table.hand_number == 2
