import re
from datetime import timedelta

import discord
from simcord.backend.models import Overwrite

from okeybot.chat.context import MOST_POSTS
from okeybot.features.scores.screens import leaderboard
from testkit.chat.results import read, store_match, win_a_race


def names(shown):
    return re.findall(r"^\d+\. (.+): ", shown.alt, re.MULTILINE)


async def test_a_rated_match_is_on_the_podium_and_on_the_board_after_a_restart(
    world, dealer, ada, bora
):
    await win_a_race(world, dealer, ada, bora)
    assert "1006" in world.board.text + world.board.alt
    assert "994" not in world.board.text + world.board.alt  # a newcomer is spared the fall

    await world.restart()
    await bora.command("leaderboard")

    board = bora.last
    assert board.ephemeral and board.files["leaderboard.png"].startswith(b"\x89PNG")
    assert board.alt.splitlines() == [
        "Classic Okey · By wins · All time: Wins, Hands won, Matches, Win rate",
        "1. Ada: 1, 2, 1, 100%",
        "2. Bora: 0, 0, 1, 0%",
    ]
    assert "Ada" not in board.text
    assert "Your place: **2** of 2" in board.text
    await world.restart()
    await bora.choose("Board: Classic Okey · By rating", board)
    assert bora.last.id == board.id
    assert "Your rating: 994\nProvisional" in read(bora.last)


async def test_it_opens_against_computers_until_people_have_played(world, ada, bora):
    await ada.command("leaderboard")
    assert "Nobody is on this board yet" in ada.last.text
    assert not ada.last.button("Share")

    await store_match(world, ada, scoring="single")
    await ada.command("leaderboard")
    assert "Against computers" in ada.last.alt and "1. Ada: 0, 1, 0" in ada.last.alt

    await store_match(world, bora, ada)
    await ada.command("leaderboard")
    assert names(ada.last) == ["Bora", "Ada"]
    await ada.choose("Board: Classic Okey · Against computers", ada.last)
    assert names(ada.last) == ["Ada"]


async def test_only_matches_with_people_and_no_hints_have_a_rating(world, ada, bora):
    await store_match(world, ada)
    await store_match(world, bora, ada, hints=True)
    await ada.command("leaderboard", ranking="rating")
    assert "Nobody has a settled rating" in ada.last.text


async def test_periods_follow_the_clock(world, ada, bora, can, monkeypatch):
    await store_match(world, can, ada, at=world.env.now() - timedelta(days=40))
    await store_match(world, bora, ada)
    await ada.command("leaderboard", period="week")
    assert names(ada.last) == ["Bora", "Ada"]
    await ada.choose("Period: All time", ada.last)
    assert set(names(ada.last)) == {"Ada", "Bora", "Can"}
    await ada.choose("Period: This month", ada.last)
    assert names(ada.last) == ["Bora", "Ada"]

    monkeypatch.setattr(world.bot.core.tables, "now", lambda: world.env.now() + timedelta(days=32))
    await ada.command("leaderboard", period="month")
    assert not names(ada.last)


async def test_each_server_and_game_has_its_own_board(world, ada, bora, can):
    await store_match(world, can, ada, server=5)
    await store_match(world, can, server=None)
    await store_match(world, ada, bora, game="101")

    await can.command("leaderboard")
    assert "101 Okey" in can.last.alt and names(can.last) == ["Ada", "Bora"]
    assert "You are not on this board yet" in can.last.text
    await can.choose("Board: Classic Okey · By wins", can.last)
    assert not names(can.last)
    await can.command("leaderboard", game="classic")
    assert not names(can.last)


async def test_every_page_shows_the_callers_place_and_fits_the_longest_names(world, ada):
    for number in range(1, 13):
        await store_match(world, (number, "*🎲"[number % 2] * 32), ada)

    await ada.command("leaderboard")
    assert len(names(ada.last)) == 11 and names(ada.last)[-1] == "Ada"
    assert "Your place: **13** of 13" in ada.last.text and "Page 1 of 2" in ada.last.text
    assert not ada.last.button("Previous")
    await ada.tap("Next")
    assert len(names(ada.last)) == 3 and not ada.last.button("Next")
    await ada.tap("Previous")
    assert "Page 1 of 2" in ada.last.text


async def test_sharing_posts_the_board_and_others_open_their_own(world, bora):
    loud = world.person("@everyone **hi**")
    for _ in range(5):
        await store_match(world, loud, bora, (1, "Can"), (2, "Deniz"))
    await loud.command("leaderboard", ranking="rating")
    assert not world.public()

    await loud.tap("Share")

    (shared,) = world.public()
    assert "By rating" in shared.alt and "leaderboard.png" in shared.files
    assert "Your place" not in shared.text
    assert "@everyone" not in shared.text and shared.text.count(r"\*\*hi\*\*") == 1
    await bora.tap("My place", shared)
    assert "Your place: **2** of 4" in bora.last.text
    assert world.board.text == shared.text


async def test_sharing_takes_the_right_to_write_in_the_channel(world, ada, bora):
    await store_match(world, ada, bora)
    await ada.command("leaderboard")
    board = ada.last
    deny = discord.Permissions(send_messages=True).value
    world.env.backend.set_overwrite(world.channel.id, Overwrite(ada.id, type=1, allow=0, deny=deny))
    await world.env.settle()

    await ada.tap("Share", board)

    assert "cannot write in that channel" in ada.last.text and not world.public()


async def test_sharing_again_and_again_is_refused(world, ada, bora):
    await store_match(world, ada, bora)
    await ada.command("leaderboard")
    board = ada.last
    for _ in range(MOST_POSTS + 1):
        await ada.tap("Share", board)
    assert len(world.public()) == MOST_POSTS and "posted a lot" in ada.last.text


async def test_in_dms_it_points_to_servers_and_to_ones_own_statistics(world, ada):
    await store_match(world, ada, server=None)
    await ada.command("leaderboard", dm=True)
    assert "Each server has its own leaderboard" in ada.last.text

    await ada.tap("My stats")
    assert "Matches won: **1** of 1" in ada.last.text


async def test_a_button_for_a_board_that_no_longer_exists_is_refused(world, ada):
    await ada.command("leaderboard")
    await ada.press_stale({"custom_id": "board:classic:1:decade:wins:0"}, ada.last)
    assert "no longer works" in ada.last.text


async def test_nobody_has_a_place_until_there_is_something_to_rank(world, ada, bora, can):
    await store_match(world, ada, bora, can, scores=(0, 1, 2, 5))
    await ada.command("leaderboard")
    assert not names(ada.last) and "\nAda: 0, 0, 1" in ada.last.alt
    assert "no places" in ada.last.text and "Your place" not in ada.last.text


async def test_any_tap_refreshes_a_name(world, bora):
    yeni = world.person("Yeni")
    await store_match(world, (yeni.id, "Eski"), bora)
    await yeni.command("rules")
    for command in ("leaderboard", "history"):
        await bora.command(command)
        assert "Yeni" in (shown := bora.last.text + bora.last.alt) and "Eski" not in shown


async def test_alike_blank_and_undrawable_names_are_told_apart(world, ada, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        leaderboard, "leaderboard_picture", lambda *a, **_: drawn.extend(a[2]) or b""
    )
    for wins, name in enumerate(["Ali", "ALİ", "\u3164", "李", "王"], 1):
        for _ in range(wins):
            await store_match(world, (wins, name))
    await ada.command("leaderboard")
    assert names(ada.last) == ["王", "李", "Player", "ALİ (2)", "Ali (1)"]
    assert "Player 1: 王 · Player 2: 李" in ada.last.text
    assert [row.plate.label for row in drawn] == [
        "Player 1",
        "Player 2",
        "Player",
        "ALİ (2)",
        "Ali (1)",
    ]


async def test_a_manager_closes_a_season_and_its_podium_is_kept(world, ada, bora):
    boss = world.person("Boss", moderator=True)
    await store_match(world, ada, bora)
    await ada.command("leaderboard")
    await ada.tap("Seasons")
    assert "No season has been closed" in ada.last.text and not ada.last.button("Close the season")
    await ada.press_stale({"custom_id": "close-season:1"}, ada.last)
    assert "Manage Server" in ada.last.text

    await boss.command("leaderboard")
    await boss.tap("Seasons")
    await boss.tap("Close the season")
    asked = boss.last
    await boss.tap("Close it")
    await boss.press_stale(asked.button("Close it"), asked)
    assert "Season 2 is on" in boss.last.text and names(boss.last) == ["Ada"]

    await boss.tap("Leaderboard")
    assert "Period: This season" in boss.last.choices
    assert "Nobody is on this board" in boss.last.text
    await store_match(world, bora, ada)
    await ada.command("stats")
    assert "Matches won: 1 of 2" in read(ada.last) and "1 of 5 matches" in read(ada.last)
    assert "Gold medal" in ada.last.alt
