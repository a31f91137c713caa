"""Each of Discord's errors, and the database's."""

import sqlite3

import pytest
import simcord

from okeybot.bot import ShardedOkeyBot
from okeybot.chat.ui.emojis import UNICODE
from okeybot.db.errors import StoreError
from okeybot.settings import Settings
from okeybot.tables import play
from testkit.chat.results import win_a_race
from testkit.chat.world import World, messages_of
from testkit.dealer import JUNK, WINNING, Dealer
from testkit.store.faults import zero_page

PHASES = ["lobby", "hand", "result"]


@pytest.fixture(params=PHASES)
async def phase(request, world, dealer, ada, bora):
    """Ada and Bora at a table, and a tap that changes the public message and Bora's rack."""
    dealer.stack(WINNING)
    await world.seat(ada, bora, start=request.param != "lobby")
    if request.param == "result":
        await ada.tap("Finish")
        await bora.tap("Next hand")
    label = {"lobby": "Start", "hand": "Finish", "result": "Next hand"}[request.param]
    return lambda: ada.tap(label)


def up_to_date(world, screen):
    match, told = world.table.dealt, f"{screen.text} {screen.alt}"
    if screen.tiles:  # Bora's rack, in mid-hand
        return not match.ending and sorted(screen.tiles) == sorted(match.view(1).rack)
    return f"Hand {match.hand_number}" in told and ("finished" in told) == bool(match.ending)


def fail(world, method, path, status, code, times=None):
    world.env.inject_error(method, path, status=status, code=code, times=times)
    return len(world.env.http_requests)


async def in_dms(*people):
    for person in people:
        await person.choose("Move my rack to DMs")


@pytest.mark.parametrize(
    ("status", "code"), [(404, 10008), (429, 30046), (400, 50083), (500, 0), (429, 0)]
)
async def test_the_table_is_shown_despite_a_failed_edit(world, phase, status, code):
    fail(world, "PATCH", "/channels/*", status, code, times=1)
    await phase()

    assert up_to_date(world, world.board)
    assert len(world.public()) == world.table.hand_number


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (503, 0), (429, 0)])
async def test_a_rack_is_shown_despite_a_failed_edit(world, bora, phase, status, code):
    fail(world, "*", "/webhooks/*", status, code, times=2)
    await phase()

    assert up_to_date(world, bora.rack)


async def test_a_deleted_table_is_posted_again(world, phase):
    await world.person("Mod", moderator=True).member.delete(world.board.handle)
    assert len(world.public()) == 1
    await phase()

    assert up_to_date(world, world.board)


@pytest.mark.parametrize("dm", [False, True])
async def test_a_deleted_rack_is_posted_again(world, ada, bora, dm):
    await world.seat(ada, bora)
    await in_dms(*[bora] * dm)
    world.env.backend.delete_message(bora.rack.channel_id, bora.rack.id)
    await ada.turn()

    assert bora.rack.button("Draw")
    assert bora.rack.ephemeral != dm


@pytest.mark.parametrize("gone", ["channel", "server", "unannounced"])
async def test_a_table_without_its_channel_closes_and_frees_its_people(world, ada, phase, gone):
    if gone == "unannounced":
        fail(world, "*", f"/channels/{world.channel.id}/*", 404, 10003)
        await phase()
    elif gone == "channel":
        world.env.backend.delete_channel(world.channel.id)
    else:
        world.env.backend.remove_guild(world.guild.id)
    await world.env.settle()

    assert not world.bot.core.tables.running
    await ada.command("start", dm=True)
    assert ada.last.does(":throw ")


async def test_a_deleted_thread_frees_the_people_of_a_paused_table(world, ada):
    thread = await world.thread()
    await ada.command("start", channel=thread)
    await ada.tap("Start", world.public(thread)[-1])
    await world.wait(700)

    world.env.backend.delete_channel(thread.id)
    await world.env.settle()

    await ada.command("start")
    assert world.board.button("Start")


async def test_without_its_channel_a_match_goes_on_if_everyone_plays_in_dms(
    world, dealer, ada, bora
):
    dealer.stack(JUNK + " Y13", WINNING.removesuffix(" Y13"))
    await world.seat(ada, bora, scoring="single")
    await in_dms(ada, bora)
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    since = len(world.env.http_requests)

    await world.play_out(ada, bora)

    assert "Bora wins the hand" in ada.last.text
    assert not world.calls("PATCH", f"/channels/{world.channel.id}", since)


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (403, 50013), (403, 160005)])
async def test_a_forbidden_channel_is_not_tried_again(world, ada, bora, phase, status, code):
    since = fail(world, "*", f"/channels/{world.channel.id}/*", status, code)
    await phase()
    tried = len([r for r in world.env.http_requests[since:] if r.path.startswith("/channels")])
    assert 1 <= tried <= 1 + (code == 160005)  # a locked thread refuses an edit, then a post
    assert "I cannot post in the table's channel" in bora.rack.text

    await world.wait(35)
    for _ in range(3):
        await ada.step() or await bora.step()

    assert (
        len([r for r in world.env.http_requests[since:] if r.path.startswith("/channels")]) == tried
    )
    world.env.backend.faults.clear()
    await ada.command("table")
    assert up_to_date(world, world.board)


async def test_permissions_taken_away_are_named_and_the_game_goes_on(world, ada, bora):
    await world.seat(ada, bora)
    await world.allow(attach_files=False)
    since = len(world.env.http_requests)
    await ada.turn()

    assert "**Attach Files**" in ada.rack.text
    assert not world.calls("PATCH", "^/channels", since)
    await world.allow(attach_files=True)
    await bora.tap("Draw")
    assert "**Bora** is playing" in world.board.text
    assert "Attach Files" not in bora.rack.text


@pytest.mark.parametrize(("status", "code"), [(403, 50007), (403, 50278)])
async def test_closed_dms_fall_back_to_an_ephemeral_rack(world, ada, bora, status, code):
    dm = f"/channels/{bora.user.dm_channel.id}/"
    fail(world, "*", dm + "*", status, code)
    await ada.command("start")
    await bora.tap("Join in DMs")
    await ada.tap("Start")

    assert bora.rack.ephemeral
    assert "I cannot DM you" in bora.rack.text
    await ada.turn()
    await bora.turn()
    assert len(world.calls("POST", dm)) == 1


@pytest.mark.parametrize("minutes", [0, 16])
async def test_dms_closed_in_mid_hand(world, ada, bora, minutes):
    await world.seat(ada, bora, timer=43200)
    assert not bora.rack.ephemeral
    await world.wait(minutes * 60)
    since = fail(world, "*", f"/channels/{bora.user.dm_channel.id}/*", 403, 50007)
    await ada.turn()
    if minutes:
        await bora.tap("My rack", world.reminders[0])

    assert bora.rack.ephemeral
    assert "I cannot DM you" in bora.rack.text
    await bora.turn()
    refused = [r for r in world.env.http_requests[since:] if str(bora.user.dm_channel.id) in r.path]
    assert len(refused) == 1


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027)])
async def test_a_dead_token_is_dropped(world, ada, bora, status, code):
    await world.seat(ada, bora)
    since = fail(world, "*", "/webhooks/*", status, code, times=1)
    await ada.turn()

    assert len([r for r in world.env.http_requests[since:] if "/webhooks" in r.path]) == 1
    await bora.tap("My rack", world.reminders[0])
    await bora.turn()
    assert "Your turn" in ada.rack.text


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (400, 40060)])
async def test_an_answer_that_comes_late_or_twice_is_not_retried(world, ada, status, code):
    await world.seat(ada)
    rack = ada.rack
    since = fail(world, "POST", "/interactions/*", status, code, times=1)
    await ada.member.click(
        rack.handle, custom_id=rack.does(f":throw {rack.tiles[-1]}:")["custom_id"]
    )

    assert len(world.calls("POST", "^/interactions", since)) == 1
    assert ada.rack.button("Draw")  # through the token before it


async def test_a_failed_answer_is_acknowledged_and_then_edited(world, ada):
    await world.seat(ada)
    fail(world, "POST", "/interactions/*", 500, 0, times=2)
    await ada.turn()

    assert ada.rack.button("Draw")


async def test_deleted_emojis_give_way_to_unicode(world, ada):
    await world.seat(ada)
    assert ada.rack.does(":throw ")["emoji"]["id"]
    fail(world, "POST", "/interactions/*", 400, 10014, times=1)
    await ada.turn()

    assert {b["emoji"]["name"] for b in ada.rack.buttons if "emoji" in b} <= set(UNICODE.values())
    assert ada.rack.button("Draw")


async def test_emojis_are_uploaded_once_and_unicode_stands_in_if_that_fails(world, ada):
    await world.restart()
    assert len(world.calls("POST", "/emojis")) == 6
    fail(world, "*", "*/emojis", 500, 0)
    await world.restart()
    await world.seat(ada)

    assert ada.rack.does(":throw ")["emoji"]["name"] in UNICODE.values()


async def test_a_refused_bot_token_is_used_no_more(world, ada, bora, expected_errors):
    await world.seat(ada, bora)
    since = fail(world, "*", "/channels/*", 401, 0)
    await ada.turn()
    await bora.turn()

    assert len(world.calls("PATCH", "^/channels", since)) == 1
    assert ["DISCORD_TOKEN" in record.getMessage() for record in expected_errors] == [True]


async def test_a_locked_database_refuses_the_move_and_costs_no_turn(world, ada, bora, tmp_path):
    await world.seat(ada, bora)
    await world.wait(20)
    tiles = ada.rack.tiles
    other = sqlite3.connect(tmp_path / "okeybot.db", isolation_level=None)
    other.execute("BEGIN IMMEDIATE")
    await ada.turn()
    other.close()

    assert "could not save that" in ada.last.text
    assert ada.rack.tiles == tiles
    await world.wait(50)
    assert world.table.log_length == len(await world.bot.core.tables.log_of(world.table.id)) == 1
    await ada.turn()
    assert bora.rack.button("Draw")


@pytest.mark.parametrize("landed", [False, True])
async def test_after_a_failed_save_memory_follows_the_disk(world, ada, bora, monkeypatch, landed):
    await world.seat(ada, bora)
    save = world.bot.core.table_store.save

    async def failing(*args, **named):
        if landed:
            await save(*args, **named)
        raise StoreError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(world.bot.core.table_store, "save", failing)
        await world.wait(60)
    await world.wait(10)
    await ada.tap("Sort runs")

    assert (
        world.table.log_length
        == len(await world.bot.core.tables.log_of(world.table.id))
        == 1 + landed
    )
    assert bool(bora.rack.button("Draw")) == landed


@pytest.mark.parametrize("line", ["person 0 throw Z9", "person 3 draw", "deal 0 x R1", ""])
async def test_an_unreadable_table_is_set_aside_and_stops_no_other(
    world, ada, bora, line, expected_errors
):
    await world.seat(ada)
    broken = world.table.id
    await world.seat(bora)
    await world.bot.core.table_store.save(broken, lines=[(1, line)])

    await world.restart()

    assert [record.args[0] for record in expected_errors] == [broken]
    await bora.turn()
    await ada.turn()
    assert "has closed" in ada.last.text
    await ada.command("start")
    assert len(world.bot.core.tables.running) == 2


async def test_a_computer_that_fails_does_not_stop_the_table(
    world, ada, monkeypatch, expected_errors
):
    monkeypatch.setattr(play, "computer", lambda game, level: lambda view: 1 / 0)
    await world.seat(ada)
    await ada.turn()

    assert ada.rack.button("Draw")
    assert expected_errors


async def test_a_match_that_ended_unseen_shows_its_end_at_the_next_tap(world, dealer, ada):
    dealer.stack(WINNING)
    await world.seat(ada, scoring="single")
    world.bot.core.tables.subscribers.clear()  # as if killed between the commit and the screens
    await world.fast_forward(["finish"])
    await world.restart()

    await ada.tap("Finish")

    assert "Ada wins" in ada.last.text
    assert "Ada wins" in world.board.text
    assert (await world.record(ada))["hands_won"] == 1


@pytest.mark.parametrize("outage", ["calls", "gateway"])
async def test_an_outage_at_discord_costs_nobody_a_turn(world, ada, bora, outage):
    await world.seat(ada, bora)
    if outage == "calls":
        fail(world, "*", "/webhooks/*", 503, 0)
    else:
        await world.bot.on_disconnect()
    await world.wait(1)
    await world.fast_forward([f"throw {ada.rack.tiles[-1]}"])
    await world.wait(200)
    assert world.table.log_length == 2

    world.env.backend.faults.clear()
    await world.bot.on_resumed()
    await world.wait(120)

    assert world.table.log_length > 2


@pytest.mark.parametrize(
    ("down", "in_dms", "waits"), [(1, False, True), (0, False, False), (0, True, True)]
)
async def test_a_shards_outage_stops_only_the_clocks_of_those_who_tap_through_it(
    new_database, unlimited, down, in_dms, waits
):
    settings = Settings(database_url=new_database, computer_delay=0, shards=2)
    async with simcord.run(ShardedOkeyBot(settings, Dealer()), shard_count=2) as env:
        world = World(env, settings, id=1 << 22)  # on shard 1
        ada, bora = world.person("Ada"), world.person("Bora")
        await world.seat(ada, bora)
        if in_dms:
            await ada.choose("Move my rack to DMs")
        world.bot.dispatch("disconnect")
        world.bot.dispatch("shard_disconnect", down)
        world.bot.dispatch("resumed")
        world.bot.dispatch("shard_resumed", 1 - down)

        await world.wait(61)

        assert (world.table.log_length == 1) == waits
    await world.bot.core.close()


async def test_a_matchs_last_screen_outlasts_a_long_outage(world, dealer, ada):
    dealer.stack(WINNING)
    await world.seat(ada, scoring="single")
    fail(world, "*", "/channels/*", 503, 0)
    await ada.tap("Finish")
    await world.wait(20 * 60)

    world.env.backend.faults.clear()
    await world.wait(120)

    assert "Ada wins" in world.board.text
    assert not messages_of(world.bot)


async def test_a_table_that_is_deleted_again_and_again_waits_for_its_next_change(world, ada):
    await world.seat(ada)
    moderator = world.person("Mod", moderator=True)
    for _ in range(3):
        await moderator.member.delete(world.board.handle)
    assert not world.public()

    await ada.turn()

    assert len(world.public()) == 1


async def test_an_old_tables_button_disturbs_nobody_else(world, dealer, ada, bora):
    await win_a_race(world, dealer, ada, bora)
    podium = world.board
    assert "Ratings" in podium.alt
    await world.wait(120)
    await world.bot.core.preferences.change(bora.id, dm_rack=True)
    seen = len(bora.sees())

    await ada.tap("My rack", world.public()[0])

    assert world.board.alt == ada.last.alt == podium.alt
    assert len(bora.sees()) == seen


async def test_opening_dms_too_fast_passes_and_the_choice_stands(world, ada, bora):
    fail(world, "POST", "/users/@me/channels", 403, 40003)
    await ada.command("start")
    await bora.tap("Join in DMs")
    await ada.tap("Start")
    assert bora.rack.ephemeral
    assert "I cannot DM you" not in bora.rack.text
    assert (await world.bot.core.preferences.of(bora.id)).dm_rack

    world.env.backend.faults.clear()
    await world.wait(11)

    assert not bora.rack.ephemeral


async def test_a_message_is_replaced_before_discord_rations_its_edits(world, ada, bora):
    await world.seat(ada, bora, timer=43200)
    old = world.board.id, ada.rack.id, bora.rack.id
    await world.wait(56 * 60)
    since = len(world.env.http_requests)

    await world.fast_forward([f"throw {ada.rack.tiles[-1]}"])

    assert not world.calls("PATCH", "^/channels", since)
    assert not {world.board.id, ada.rack.id, bora.rack.id} & set(old)
    assert len(world.public()) == 1


@pytest.mark.parametrize(("times", "shown"), [(1, "a simpler version"), (2, "nothing is lost")])
async def test_a_refused_rack_gets_plainer_until_it_is_taken(
    world, ada, bora, times, shown, expected_errors
):
    await world.seat(ada, bora)
    fail(world, "PATCH", "/webhooks/*", 400, 50035, times)
    await ada.turn()

    assert shown in bora.last.text
    assert bool(bora.last.button("Draw")) == (times == 1)
    await bora.command("rack")
    await bora.turn()
    assert len(expected_errors) == times


async def test_a_rack_whose_unicode_emojis_are_refused_too_does_not_freeze(world, ada, bora):
    await world.seat(ada, bora)
    fail(world, "PATCH", "/webhooks/*", 400, 10014, times=3)
    await ada.turn()

    assert "nothing is lost" in bora.last.text


async def test_after_a_restart_a_guest_s_note_brings_their_rack(world, ada, bora):
    await world.seat(ada, bora, start=False)
    note = bora.last
    await world.restart()
    await ada.tap("Start", world.board)
    assert bora.rack is None

    await bora.tap("My rack", note)

    assert len(bora.rack.tiles) == 14


@pytest.mark.parametrize("lost", ["the first's address", "the second's address", "the deletion"])
async def test_a_crash_as_a_lobby_appears_leaves_only_one(world, ada, bora, monkeypatch, lost):
    async def never(*_):
        pass

    if lost != "the first's address":
        await ada.command("start")
    with monkeypatch.context() as patch:
        patch.setattr(world.bot.chat.api, "delete", never)
        if lost != "the deletion":
            patch.setattr(world.bot.core.table_store, "remember", never)
        await ada.command("table" if world.public() else "start")
    newest = world.board.id
    await world.wait(1)

    await world.restart()
    await bora.tap("Join", world.board)

    assert [each.id for each in world.public()] == [newest]
    assert "Bora" in world.board.text


async def test_a_restart_deletes_no_earlier_hand_s_result(world, dealer, ada):
    dealer.stack(WINNING)
    await world.seat(ada)
    await ada.tap("Finish")
    await ada.tap("Next hand")
    before = [each.id for each in world.public()]
    await world.wait(1)

    await world.restart()

    assert [each.id for each in world.public() if each.files] == before and len(before) == 2


@pytest.mark.parametrize("table", ["entries", "people"])
async def test_a_table_in_a_damaged_database_can_be_left(
    world, ada, bora, tmp_path, table, expected_errors
):
    await world.seat(ada, bora)
    await world.bot.core.close()
    zero_page(tmp_path / "okeybot.db", table)
    await world.restart()

    await ada.command("leave")
    if ada.last.button("Leave"):
        await ada.tap("Leave", ada.last)

    assert not await world.bot.core.table_store.tables_of(ada.id), ada.last.text


@pytest.mark.parametrize(
    "code, cause",
    [(400001, "limited uploads"), (20009, "explicit"), (200000, "AutoMod"), (240000, "links")],
)
async def test_a_blocked_rack_names_the_cause_and_plays_on(world, ada, bora, code, cause):
    await world.seat(ada, bora)
    fail(world, "PATCH", "/webhooks/*", 403, code, times=1)
    await ada.turn()
    assert cause in bora.rack.text and not bora.rack.files

    await bora.turn()  # and Discord is not asked for the picture again
    assert cause in bora.rack.text and not bora.rack.files
    assert world.table.dealt.turn == 0


async def test_a_rack_whose_words_are_blocked_too_keeps_its_buttons(world, ada, bora):
    await world.seat(ada, bora)
    fail(world, "PATCH", "/webhooks/*", 400, 200000, times=2)
    await ada.turn()
    assert "AutoMod" in bora.last.text and "Ada" not in bora.last.text
    assert bora.last.does("^move:")


async def test_a_blocked_screen_that_answers_a_command_names_the_cause(world, ada):
    fail(world, "POST", "/interactions/*", 403, 400001, times=1)
    await ada.command("rules")
    assert "limited uploads" in ada.last.text and ada.last.buttons and not ada.last.files
