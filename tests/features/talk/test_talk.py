"""Say and Tea, as the people at a table see them."""

import pytest

from okeybot.features.moderation.model import ModAction
from okeybot.tables import Member
from testkit.chat.scope import as_bot


@pytest.fixture
async def table(world, ada, bora, can):
    await world.seat(ada, bora, seats=2, start=False)
    await bora.tap("Join in DMs")
    await ada.tap("Start", world.board)


async def says(person, what):
    await person.tap("Say", person.rack)
    await person.choose(what)


async def test_a_phrase_reaches_each_in_their_language_by_one_edit_a_round(
    world, table, ada, bora, can
):
    await world.bot.core.preferences.change(ada.id, language="tr")
    before, picture, since = world.table, world.board.files, len(world.env.http_requests)

    await says(bora, "Come on!")
    assert "Bora: Hadi!" in ada.rack.text
    assert "Bora: Come on!" in world.board.text
    assert world.board.files != picture
    edits = len(world.calls("PATCH", "", since))
    await can.tap("Tea", world.board)

    assert "next turn" in can.last.text
    assert len(world.calls("PATCH", "", since)) == edits == 2
    assert not world.calls("POST", "/channels/|/webhooks/", since)
    after = world.table
    assert (after.info, after.log_length, after.deadline) == (
        before.info,
        before.log_length,
        before.deadline,
    )
    await bora.tap("Say", bora.rack)
    assert "One word or tea a round" in bora.rack.text
    assert "Come on!" not in bora.rack.choices
    await world.fast_forward(["throw " + str(ada.rack.tiles[0])])
    assert "Can (onlooker) sent tea for everyone" in bora.rack.text


async def test_muting_hides_talk_and_tea_and_a_restart_lets_them_lapse(world, table, ada, bora):
    await ada.choose("Say")
    await ada.tap("Mute", ada.rack)
    await ada.tap("Discards")
    await ada.tap("Show table")
    quiet = ada.rack

    await says(bora, "Tea for Ada")

    assert "Bora sent tea to Ada" in bora.rack.text
    assert (ada.rack.text, ada.rack.files) == (quiet.text, quiet.files)
    await world.restart()
    await says(bora, "Good game")
    assert "Good game" in bora.rack.text
    assert "tea" not in bora.rack.text


async def test_someone_barred_sends_no_tea_and_someone_erased_is_not_named(world, table, bora, can):
    await can.tap("Tea", world.board)
    assert "Can (onlooker)" in bora.rack.text
    async with as_bot(world):
        await world.bot.app.privacy.forget(can.id)
        await world.bot.app.moderation.rule(
            world.guild.id, Member(9, "Mod"), ModAction.BAR, can.id, 0
        )

    await can.tap("Tea", world.board)
    await bora.tap("Discards")

    assert "barred" in can.last.text
    assert "Can" not in bora.rack.text
