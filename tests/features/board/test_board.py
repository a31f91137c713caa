"""The board, through its buttons and on the virtual clock, which begins at midnight in UTC."""

import asyncio
from datetime import UTC, date, datetime
from itertools import count

import pytest
from simcord.backend.models import Overwrite

from okeybot.db.shards import ShardSet, WrongProcess
from okeybot.features.board.model import MORNING, last_morning, next_time
from okeybot.features.board.store import BoardStore
from testkit.chat.scope import as_bot
from testkit.dealer import WINNING
from testkit.scenes import NOW, SERVER

MINUTE, HOUR, DAY = 60, 3600, 86400
A_LOOK = MINUTE + 5


@pytest.fixture
def manager(world):
    return world.person("Mod", moderator=True)


async def set_up(manager):
    await manager.command("server")
    await manager.tap("The board")


@pytest.fixture
async def posted(manager):
    await set_up(manager)
    await manager.tap("Post the board")


def boards(world, channel=None):
    return [each for each in world.public(channel) if each.does("^board-join")]


def board(world):
    (only,) = boards(world)
    return only


def edits(world):
    return len(world.calls("PATCH", f"/messages/{board(world).id}"))


async def delete(world, message):
    world.env.backend.delete_message(message.channel_id, message.id)
    await world.env.settle()


async def win_a_match(world, dealer, winner, *others):
    dealer.stack(WINNING)
    await world.seat(winner, *others, scoring="single")
    await winner.tap("Finish")


async def test_it_follows_the_tables_and_the_week_with_one_edit_a_minute(
    world, posted, dealer, ada, bora
):
    assert board(world).button("Quick join") and not board(world).notifies
    await ada.tap("Quick join", board(world))
    await world.wait(50)
    assert edits(world) == 0
    await world.wait(15)
    assert "Ada · 3 free seats" in board(world).text

    await bora.tap("Join", board(world))
    await world.wait(50)
    assert edits(world) == 1
    await world.wait(15)
    assert "Ada, Bora · 2 free seats" in board(world).text

    await ada.command("end")
    if world.bot.core.tables.running:
        await ada.press(ada.last.does("^sure:"), ada.last)
    await win_a_match(world, dealer, ada, bora)
    await world.wait(A_LOOK)
    assert "🥇 Ada · 1 hand won" in board(world).text and not board(world).button("Join")

    await ada.command("forget")
    await ada.tap("Erase my data")
    if sure := ada.last.does("^sure:"):
        await ada.press(sure, ada.last)
    await world.wait(2 * A_LOOK)
    assert "Ada" not in board(world).text and edits(world) == 4


async def test_a_table_in_a_channel_that_not_everyone_sees_is_left_out(world, posted, ada):
    other = world.guild.create_text_channel("staff")
    await world.env.settle()
    await ada.command("start", channel=other)
    await world.wait(A_LOOK)
    assert "Ada" in board(world).text

    everyone = Overwrite(target_id=world.guild.id, type=0, allow=0, deny=1 << 10)
    world.env.backend.set_overwrite(other.id, everyone)
    await ada.tap("All tables", board(world))
    await world.wait(A_LOOK)
    assert "Ada" not in board(world).text


async def test_deleted_it_comes_back_once_until_the_morning_and_turned_off_it_goes(
    world, posted, manager
):
    await delete(world, board(world))
    await world.restart()
    await delete(world, board(world))
    await world.wait(HOUR)
    assert not boards(world)

    await world.wait(8 * HOUR + A_LOOK)
    await delete(world, board(world))
    assert board(world)

    await set_up(manager)
    await manager.tap("Turn it off")
    assert not boards(world) and manager.last.button("Post the board")
    await world.restart()
    await world.wait(2 * DAY)
    assert not boards(world)


async def test_it_moves_with_the_games_channel(world, posted):
    games = world.guild.create_text_channel("games")
    await world.bot.core.preferences.set_server(world.guild.id, games_channel=games.id)
    await world.restart()
    await world.wait(A_LOOK)

    assert (len(boards(world)), len(boards(world, games))) == (0, 1)


async def test_a_month_with_nightly_restarts_has_one_post_on_each_morning_after_play(
    world, posted, dealer, ada
):
    mornings = []
    for day in range(30):
        before = board(world).id
        await world.wait(4 * HOUR)
        await world.restart()
        await world.wait(5 * HOUR - MINUTE)
        assert board(world).id == before
        await world.wait(3 * HOUR + MINUTE)
        if board(world).id != before:
            mornings.append(day)
        if day in (3, 20):
            await win_a_match(world, dealer, ada)
        await world.wait(12 * HOUR)

    assert mornings == [*range(11), *range(21, 28)]


async def test_a_crash_at_any_step_of_the_morning_posts_nothing_twice(world, posted, monkeypatch):
    """A morning has four writes, with a deletion before the first and the post before the last."""
    change = BoardStore.change

    async def boards_after_crash(point):
        """Die before (even) or after (odd) a write, and return when the nonce is long forgotten."""
        steps, since = count(), len(world.env.http_requests)

        async def dying(*args, **changes):
            if next(steps) != point:
                changed = await change(*args, **changes)
                if next(steps) != point:
                    return changed
            raise asyncio.CancelledError

        with monkeypatch.context() as patch:
            patch.setattr(BoardStore, "change", dying)
            await world.wait(10 * HOUR)
        assert next(steps) == point + 1
        await world.restart()
        await world.wait(14 * HOUR)
        assert len(world.calls("POST", r"^/channels/\d+/messages", since)) == len(boards(world))
        return len(boards(world))

    assert [await boards_after_crash(point) for point in (0, 1, 3, 5, 6)] == [1] * 5
    await world.allow(read_message_history=False)  # so a post in doubt is not made again
    assert [await boards_after_crash(point) for point in (5, 6)] == [0, 1]


async def test_a_post_that_fails_is_tried_again(world, posted):
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=3)
    before = board(world).id
    await world.wait(10 * HOUR)

    assert board(world).id != before


async def test_the_hello_comes_once_and_its_set_up_is_for_managers(world, manager, ada):
    for _again in range(2):
        async with as_bot(world):
            await world.bot.on_guild_join(world.bot.get_guild(world.guild.id))
    (hello,) = world.public()
    assert hello.labels == ["Play", "Tutorial", "Set up"]

    await ada.tap("Set up", hello)
    assert "Manage Server" in ada.last.text
    await manager.tap("Set up", hello)
    assert manager.last.ephemeral and manager.last.button("Post the board")
    await ada.tap("Play", hello)
    assert world.table.has(ada.id) and world.public()[0].labels == hello.labels


async def test_another_processes_board_is_neither_resumed_nor_written(app, monkeypatch):
    await BoardStore(app.core.database).turn_on(SERVER, 1, "en", NOW)
    monkeypatch.setattr(app.core.database.backend, "shards", ShardSet(2, (1,)))
    theirs = BoardStore(app.core.database)

    assert await theirs.ours() == []
    with pytest.raises(WrongProcess):
        await theirs.change(await theirs.get(SERVER), enabled=False)


def test_the_morning_is_at_nine_by_the_servers_clock_through_daylight_saving():
    saturday, sunday = (datetime(2026, 3, *each, tzinfo=UTC) for each in ((28, 8), (29, 7)))

    assert next_time(MORNING, saturday, "Europe/Berlin") == sunday
    assert last_morning(sunday, "Europe/Berlin") == date(2026, 3, 29)
    assert last_morning(sunday, "UTC") == date(2026, 3, 28)
