"""Faces and badges, stepping out and coming back, and a rack in a busy channel."""

import discord

from okeybot.features.moderation.model import ModAction
from okeybot.features.play.messages.rack import ROUNDS_IN_PLACE
from okeybot.tables.refusals import CANNOT_RETURN
from testkit.chat.results import PAIRS_AND_OKEY
from testkit.company import CDN, give_picture, photo
from testkit.dealer import WINNING
from testkit.refusals import refused
from testkit.scenes import ADA, BORA, ECE, SERVER


async def test_a_face_stands_on_racks_the_table_and_the_podium_until_it_is_turned_off(
    world, dealer, ada, bora, monkeypatch
):
    async def set_face(on):
        await ada.command("settings")
        await ada.press_stale({"custom_id": f"my:face:{on}"}, ada.last)
        await ada.command("rules")  # any tap names the picture
        await bora.command("rack")
        await bora.command("table")
        return bora.rack.files, world.board.files

    monkeypatch.setattr(discord.Asset, "BASE", CDN)
    give_picture(world, ada, photo())
    dealer.stack(WINNING)
    await world.seat(ada, bora, scoring="single")
    pictured = bora.rack.files, world.board.files

    plain = await set_face(0)

    assert plain[0] != pictured[0]
    assert plain[1] != pictured[1]
    assert await set_face(1) == pictured
    await ada.tap("Finish")
    podium = world.board.files
    world.bot.chat.faces.saw(ada.id, None)
    await bora.press_stale(
        {"custom_id": f"rack:{world.board.does('^rematch')['custom_id'][8:]}"}, world.board
    )
    assert bora.last.files["podium.png"] != podium["podium.png"]


async def test_a_badge_stands_on_its_winners_plate(world, dealer, ada):
    async def first_picture():
        dealer.stack(PAIRS_AND_OKEY, pile="K13")
        await world.seat(ada, scoring="single")
        picture = world.board.files
        await ada.tap("Finish")
        return picture

    without, first, second = [await first_picture() for _ in range(3)]
    assert without != first == second


async def test_play_for_me_and_i_am_back(world, ada, bora):
    await world.seat(ada, bora)
    await bora.tap("Play for me", bora.rack)
    assert "A computer plays for you" in bora.rack.text
    await ada.turn()
    assert "▶️" in ada.rack.text
    await bora.tap("I am back", bora.rack)
    await ada.turn()
    assert "▶️" in bora.rack.text


async def test_a_leaver_takes_their_seat_back(world, dealer, ada, bora):
    dealer.stack(WINNING)
    await world.seat(ada, bora)
    await bora.command("leave")
    await bora.tap("Leave", bora.last)
    await bora.tap("Take my seat back", bora.last)
    assert "Bora joins at the next deal" in world.board.text
    await ada.tap("Finish")
    await ada.tap("Next hand")
    assert len(bora.rack.tiles) >= 14


async def test_coming_back_changes_no_rating_and_no_match_result(evening, app, dealer):
    dealer.stack(WINNING, seats=2)
    dealer.stack("", PAIRS_AND_OKEY, starter=1, seats=2)
    table = await evening.seat(ADA, BORA, seats=2, scoring="race-3")
    await evening.step(table.id)
    await app.matches.leave(table.id, BORA.id, sure=True)
    lost = await app.records.store.rating_changes(table.id)
    await app.lobbies.ask_for_seat(table.id, BORA)
    await evening.restart()

    table = await evening.play_out(table.id)

    records = evening.app.records.store
    stats = await records.stats(BORA.id, SERVER)
    assert table.dealt.winners == (1,)
    assert (stats.matches, stats.wins, stats.hands_won) == (1, 0, 1)
    assert len(lost) == 1
    assert set(lost) <= set(await records.rating_changes(table.id))
    assert (await records.match(table.id)).person(BORA.id).left


async def test_someone_whom_a_moderator_removed_cannot_return(evening, app):
    table = await evening.seat(ADA, BORA)
    await app.moderation.rule(SERVER, ECE, ModAction.REMOVE, BORA.id, table.id)
    await evening.restart()
    with refused(CANNOT_RETURN):
        await evening.app.lobbies.ask_for_seat(table.id, BORA)


async def test_in_a_busy_channel_a_rack_moves_every_few_rounds_and_leaves_nothing(world, ada, bora):
    await world.seat(ada, bora, seats=2)
    racks = []
    for _ in range(ROUNDS_IN_PLACE + 2):
        await world.chat(bora, 5)
        await ada.turn()
        await bora.turn()
        racks.append(ada.rack.id)

    assert racks.count(racks[0]) == ROUNDS_IN_PLACE - 1
    assert len(set(racks)) == 2
    stored = world.env.backend.messages[world.channel.id].values()
    assert [m.id for m in stored if m.visible_to(ada.id) and not m.visible_to(None)] == racks[-1:]
