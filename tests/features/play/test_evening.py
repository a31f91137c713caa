"""What a company sees of each other in a match: votes, leavers, names, racks and the tally."""

from testkit.chat.results import win_a_hand
from testkit.dealer import JUNK, WINNING


async def test_a_vote_shows_on_each_rack_and_the_last_hand_counts(world, dealer, ada, bora):
    dealer.stack(WINNING)
    dealer.stack(WINNING.removesuffix(" Y13"), starter=1, pile="K13 K12 K11 Y13 Y12")
    await world.seat(ada, bora)
    await ada.tap("Finish")
    await world.wait(21)
    await bora.choose("Last hand")
    assert "Last hand? In favour: Bora" in ada.rack.text
    await ada.tap("Agree")
    assert "This is the last hand" in ada.rack.text

    await world.play_out(ada, bora)

    assert "Ada wins the match" in world.board.text
    assert await world.record(ada) == {"matches": 1, "wins": 1, "hands_won": 2}


async def test_alone_last_hand_asks_first_and_the_result_stands(world, dealer, ada):
    dealer.stack(JUNK + " K2", WINNING.removesuffix(" Y13"), pile="Y13")
    await world.seat(ada)
    await ada.choose("Last hand")
    await ada.tap("Play on")
    assert not world.table.dealt.last_hand
    await ada.choose("Last hand")
    await ada.tap("Last hand")

    await ada.throw("K2")

    assert "Pamuk wins the match" in world.board.text
    assert await world.record(ada) == {"matches": 1, "wins": 0, "hands_won": 0}


async def test_a_tea_break_holds_the_clock_even_across_a_restart(world, ada, bora):
    await world.seat(ada, bora)
    for person in (ada, bora):
        await person.choose("Tea break")
    await world.restart()
    await world.wait(10 * 60)
    await ada.press(ada.rack.button("I am back"), ada.rack)
    assert "Tea break. Not back yet: Bora" in world.board.text
    assert not ada.rack.does(":throw ") and world.table.log_length == 1

    await bora.choose("I am back")

    assert ada.rack.does(":throw ")


async def test_a_staller_is_hurried(world, ada, bora, can):
    await world.seat(ada, bora, can)
    for person in (bora, can):
        await person.choose("Hurry up: Ada")
    assert "Ada has 15 s a turn" in ada.rack.text

    await world.wait(16)

    assert bora.rack.button("Draw")


async def test_all_racks_at_a_hands_end_are_for_anyone_who_asks(world, dealer, ada, bora, can):
    dealer.stack(WINNING, "B13 B13")
    await world.seat(ada, bora)
    assert not world.board.button("All racks")
    await ada.tap("Finish")
    shown = world.board.button("All racks")

    await can.tap("All racks", world.board)

    assert all(f"{name}: " in can.last.alt for name in ("Ada", "Bora", "Zeytin", "Tarçın"))
    assert can.last.alt.count("blue 13") == 2
    for person in (ada, bora):
        await person.tap("Next hand")
    await can.press_stale({"custom_id": shown["custom_id"][:-1] + "2"}, world.public()[0])
    assert not can.last.files


async def test_the_podium_carries_the_evenings_tally(world, dealer, ada, bora):
    for _ in range(2):
        await win_a_hand(world, dealer, ada, bora)
    assert "Wins tonight: Ada: 2 · Bora: 0" in world.board.alt


async def test_a_single_hand_is_not_called_a_match(world, dealer, ada):
    dealer.stack(WINNING)
    await world.seat(ada, scoring="single")
    await ada.command("leave")
    assert "loss" not in ada.last.text

    await ada.tap("Finish")

    assert "Ada wins the hand" in world.board.text


async def test_the_table_says_who_left_and_who_plays_on(world, ada, bora):
    await world.seat(ada, bora)
    await bora.command("leave")
    await bora.tap("Leave", bora.last)

    for screen in (world.board, ada.rack):
        assert "Bora left, and Pamuk took over" in screen.text


async def test_a_newcomer_is_announced_only_until_they_have_joined(world, dealer, ada, bora):
    dealer.stack(WINNING)
    await world.seat(ada)
    await bora.tap("Take a seat")
    await ada.tap("Give a seat", world.board)
    await ada.tap("Finish")
    assert "Bora joins at the next deal" in world.board.text

    await ada.tap("Next hand")

    assert not any("joins at" in each.text for each in world.public())


async def test_names_that_look_alike_are_told_apart(world, dealer):
    people = [world.person(name) for name in ("Ali", "ALİ", "Zeytin")]
    await win_a_hand(world, dealer, *people)

    scores = world.board.alt.removeprefix("The podium: ").partition(".")[0]
    names = [each.partition(":")[0] for each in scores.split(" · ")]
    assert len({name.replace("İ", "i").lower() for name in names}) == 4


async def test_a_name_that_cannot_be_seen_gets_a_stand_in(world, dealer):
    await win_a_hand(world, dealer, world.person("\u3164\u200b"))
    assert "🏆 Player" in world.board.text


async def test_a_countdowns_finish_does_not_read_like_a_penalty(world, dealer, ada):
    dealer.stack(WINNING)
    await world.seat(ada, scoring="countdown-10")
    assert "Finish: others −2" in ada.rack.labels


async def test_show_indicator_gives_up_its_place_after_its_moment(world, ada):
    await world.seat(ada, scoring="countdown-10")
    await ada.turn()
    await ada.turn()
    assert "Show indicator" not in ada.rack.labels


async def test_the_table_of_someone_alone_follows_their_language(world, ada):
    await world.seat(ada)
    await ada.command("settings")
    await ada.choose("Language: Türkçe", ada.last)

    assert world.board.button("Istakam")


async def test_a_moderator_is_asked_first_and_reaches_a_channels_threads(world, ada):
    thread, moderator = await world.thread(), world.person("Mod", moderator=True)
    await ada.command("start", channel=thread)
    await ada.tap("Start", world.public(thread)[-1])
    await moderator.command("end")
    await moderator.tap("Let them play")
    assert world.table.running

    await moderator.command("end")
    await moderator.tap("Close it")

    assert "A moderator has closed" in world.public(thread)[-1].text
