"""The daily deal, through its command and buttons."""

import re

import pytest

from okeybot.features.daily.model import DailyBoard, Day, HandScore, Score, Try
from okeybot.features.daily.screens import board_screen
from okeybot.rules.record import check_record
from okeybot.text import LANGUAGES, translator
from testkit.chat.limits import check_limits
from testkit.chat.tables import LONGEST_ID, components_of
from testkit.days import stack_short_day
from testkit.scenes import NOW

DAY = 86400


@pytest.fixture(autouse=True)
def short_day(dealer):
    stack_short_day(dealer)


async def play(world, person):
    await person.command("daily")
    await person.tap("Play")
    await world.play_out(person)


async def test_a_try_is_private_and_ends_with_the_result_and_a_line_to_share(world, ada, bora):
    await ada.command("daily")
    walls = re.findall("`([0-9a-f]{32})`", ada.last.text)
    assert ada.last.ephemeral and ada.last.labels == ["Play"] and len(walls) == 3
    await ada.tap("Play")
    assert walls[0] in ada.rack.text and "Hint" not in ada.rack.labels
    assert "The daily deal" in ada.rack.text
    await world.restart()
    await ada.command("rack")
    await world.play_out(ada)

    assert not world.public()
    for told in (
        "**Hand 1**: 1 point · 1 turn to finish",
        "**Hand 3**: 5 tiles short",
        "Your place: **1** of 1",
        "Hard computer, same seat: **1 point**",
        "Your streak: 1 day",
    ):
        assert told in ada.last.text
    assert not {"Review", "Hand record", "All racks", "Rematch"} & set(ada.last.labels)

    await ada.tap("Share")
    (line,) = world.public()
    assert (
        line.text
        == "📅 The daily deal · January 1 · **Ada** ✅⬜⬜ · 1 point · place 1 of 1 · 🔥 1"
    )
    assert not line.files
    await bora.tap("Play", line)
    assert "Ada** 🥇 · 1 point · 🔥 1" in bora.last.text and bora.last.button("Play")
    await ada.tap("Daily board")
    assert not ada.last.button("Play")


async def test_history_and_review_keep_the_walls_until_yesterdays_board_opens_them(
    world, ada, bora
):
    await play(world, ada)
    await ada.command("history")
    await ada.tap("Score sheet")
    assert not ada.last.choices and not ada.last.files
    await ada.command("review")
    assert "when the day is over" in ada.last.text and not ada.last.files

    await world.wait(DAY)
    walls = []
    for person in (ada, bora):
        await person.command("daily")
        await person.tap("Yesterday")
        board = person.last
        assert board.labels.count("Review") == (3 if person is ada else 0)
        await person.tap("Hand record")
        walls.append(check_record(person.last.files["hand-1.json"]).deal)
        assert walls[-1].fingerprint[:32] in board.text
    assert walls[0] == walls[1]
    await ada.tap("Review")
    assert "Review of hand 1" in ada.last.text
    await ada.tap("Today")
    assert any("January 2" in each.text and each.button("Play") for each in ada.sees())


async def test_leaving_warns_of_the_one_try_and_an_old_play_button_gives_no_other(world, ada):
    await ada.command("daily")
    old = ada.last
    await ada.command("daily")
    await ada.tap("Play")
    await ada.command("leave")
    assert "no second try" in ada.last.text
    await ada.tap("Leave")
    await ada.tap("Play", old)

    assert "You have had your try" in ada.last.text and not world.bot.core.tables.running


async def test_a_rack_in_dms_shares_to_the_channel_and_midnight_says_why_it_ends(world, ada):
    await ada.command("daily", dm=True)
    assert "Each server has its own daily deal" in ada.last.text
    await ada.command("daily")
    await ada.tap("Play")
    await ada.choose("Move my rack to DMs")
    await ada.tap("Finish")
    await world.wait(DAY)

    (ended,) = (each for each in ada.sees() if each.button("Share"))
    assert not ended.ephemeral and "The day is over" in ended.text
    assert "**Hand 2**: not played" in ended.text and not world.public()
    await ada.tap("Share", ended)
    assert "✅➖➖" in world.board.text


async def test_nobody_shares_where_they_cannot_write(world, ada):
    await play(world, ada)
    await world.allow(send_messages=False)
    await ada.tap("Share")

    assert not world.public()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["Ğ" * 32, "@everyone *_[x](y)_* <@1> " + "`" * 6])
def test_the_fullest_board_fits_in_a_message_and_names_stay_text(language, name):
    score = Score((HandScore(4, 12, 0), HandScore(4, 12, 0), HandScore(0, 12, 10)))
    *tries, own = (Try(n, name, LONGEST_ID, score, 999, 1000 + n) for n in range(11))
    day = Day(LONGEST_ID, 1, NOW.date(), NOW, ("f" * 64,) * 3, score)
    earlier = LONGEST_ID, NOW.date()
    board = DailyBoard(day, True, tuple(tries), 100, 200, 2000, own, 1000, False, earlier)

    components = components_of(board_screen(board, True, translator(language)))

    check_limits(components)
    assert not re.search(r"@everyone|<@1>|\[x\]\(", str(components))
