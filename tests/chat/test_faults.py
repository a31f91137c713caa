"""Each of Discord's errors and outages."""

import pytest
import simcord

from okeybot.bot import ShardedOkeyBot
from okeybot.settings import Settings
from testkit.chat.faults import fail
from testkit.chat.results import win_a_race
from testkit.chat.world import World, messages_of
from testkit.dealer import JUNK, WINNING, Dealer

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


async def test_a_refused_bot_token_is_used_no_more(world, ada, bora, expected_errors):
    await world.seat(ada, bora)
    since = fail(world, "*", "/channels/*", 401, 0)
    await ada.turn()
    await bora.turn()

    assert len(world.calls("PATCH", "^/channels", since)) == 1
    assert ["DISCORD_TOKEN" in record.getMessage() for record in expected_errors] == [True]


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
