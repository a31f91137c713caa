"""Whole matches, through commands and buttons only."""

from testkit.chat.world import open_world
from testkit.dealer import JUNK, WINNING

THIRD_ROUND = "K13 K12 K11 Y13 Y12 B13 B12 R12 R13 R4"  # Can draws the red 4 in his third turn


async def test_one_person_plays_a_race_in_dms_across_a_restart(world, ada):
    await ada.command("start", scoring="race-2")
    await ada.tap("Join in DMs")
    await ada.tap("Start")
    for _ in range(6):
        await ada.step()
    before = ada.rack
    assert not before.ephemeral

    await world.restart()

    assert (ada.rack.id, ada.rack.tiles) == (before.id, before.tiles)
    await world.play_out(ada)
    assert "the match" in world.board.text
    assert set(world.board.files) == {"podium.png"}
    assert ada.last.files == world.board.files
    hands = int(world.board.button("Review")["custom_id"].split(":")[-1])
    assert len(world.public()) == hands


async def test_four_people_play_on_ephemeral_racks_across_a_restart(
    database_url, dealer, unlimited
):
    dealer.stack(JUNK + " Y13", "", WINNING.replace(" R4 Y13", " K1"), pile=THIRD_ROUND)
    async with open_world(database_url, dealer) as world:
        people = [world.person(name) for name in ("Ada", "Bora", "Can", "Deniz")]
        await world.seat(*people, scoring="single")
        for person in people:
            await person.turn()
        await people[0].tap("Draw")
        racks = [person.rack.tiles for person in people]

        await world.restart()

        await people[0].turn()  # on the buttons from before
        await people[1].tap("My rack", world.reminders[-1])
        assert people[1].rack.tiles == racks[1]
        for person in people[2:]:
            await person.command("rack")
        await world.play_out(*people)
        assert all(person.last.button("Rematch") for person in people)
        assert "Can wins" in world.board.text and not world.reminders


async def test_the_bots_dm_starts_at_once_against_three_computers(world, ada):
    await ada.command("start", dm=True, scoring="single")

    assert len(ada.rack.tiles) == 15
    assert not ada.rack.ephemeral
    assert ada.rack.button("Change game")
    await ada.choose("Fair deal")
    assert world.table.fingerprint[:32] in ada.last.text and not ada.last.buttons
    await ada.tap("Back")
    await ada.turn()
    assert "Change game" not in ada.rack.labels
    await world.play_out(ada)
    await ada.tap("Rematch")
    assert ada.rack.does(":throw ")
    assert not world.public()
