import discord
import pytest

from okeybot.pictures.sides import SIDES
from okeybot.tables import Options
from testkit.chat.hosting import notified, set_server
from testkit.dealer import WINNING


async def test_alone_it_is_one_command_and_one_tap_to_the_first_rack(world, ada):
    opened = await ada.command("start")
    assert opened.response.id == world.board.id
    assert world.board.labels == ["Join", "Join in DMs", "Start"]
    assert world.board.choices[-4:] == ["Options", "Call players", "How to play", "Leave"]
    assert "Classic Okey · Race to 5" in world.board.text

    await ada.tap("Start")

    assert ada.rack.ephemeral
    assert len(ada.rack.tiles) == 15
    assert [each.id for each in world.public()] == [opened.response.id]
    assert "table.png" in world.board.files


async def test_the_lobby_is_posted_once_as_the_commands_answer(world, ada):
    opened = await ada.command("start", scoring="race-2")

    assert opened.response.id == world.board.id
    assert not world.calls("POST", r"/channels/\d+/messages$")


async def test_every_rack_appears_without_another_click(world, ada, bora, can):
    await ada.command("start")
    await bora.tap("Join")
    await can.tap("Join in DMs")
    await ada.tap("Start")

    assert [len(each.rack.tiles) for each in (ada, bora, can)] == [15, 14, 14]
    assert [each.rack.ephemeral for each in (ada, bora, can)] == [True, True, False]
    assert len(bora.sees()) == 1


async def test_only_the_host_starts_and_changes_options(world, ada, bora):
    await world.seat(ada, bora, start=False)
    await bora.tap("Start")
    for label in ("Options", "101"):
        await bora.choose(label, world.board)
    assert sum("Only the host can" in each.text for each in bora.sees()) == 3

    await ada.choose("Options", world.board)
    for label in ("Length: Countdown from 10", "Computers: hard", "Time for a turn: 12 h"):
        await ada.choose(label, ada.last)

    assert "Countdown from 10 · Hard computers · 12 h a turn" in world.board.text
    assert "racks go to DMs" in world.board.text
    options = ada.last
    await ada.tap("Start", world.board)
    await ada.choose("Length: Race", options)
    assert "started already" in ada.last.text
    assert world.table.dealt.scores == (10,) * 4


async def test_someone_removed_stays_out_but_may_play_elsewhere(world, ada, bora):
    await world.seat(ada, bora, start=False)
    await ada.choose("Options", world.board)
    await ada.choose("2. Bora", ada.last)
    assert "Bora" in world.board.text
    await ada.tap("Remove them")

    assert "Bora" not in world.board.text
    assert "no seat" in bora.last.text
    await bora.tap("Join")
    assert "removed you" in bora.last.text
    await bora.command("start")
    assert len(world.bot.core.tables.running) == 2


async def test_hosting_passes_on_and_the_last_to_leave_closes_the_lobby(world, ada, bora):
    await world.seat(ada, bora, start=False)
    await ada.choose("Leave", world.board)
    assert "**Bora**, host" in world.board.text

    await bora.command("leave")

    assert "Everyone has left" in world.board.text
    assert not world.board.buttons
    await world.wait(20)
    assert not world.public()


async def test_an_unstarted_lobby_closes_after_15_minutes(world, ada):
    await ada.command("start")
    lobby = world.board
    await world.wait(14 * 60)
    assert world.board.button("Start")

    await world.wait(60)

    assert "Nobody started" in world.board.text
    await ada.press_stale(lobby.button("Start"), lobby)
    assert "has closed" in ada.last.text


async def test_partners_choose_their_side(world, ada, bora, can):
    await world.seat(ada, bora, start=False, partners=True, scoring="countdown-10")
    await bora.choose("Red side", world.board)
    await can.choose("Blue side", world.board)
    assert [each.seat for each in world.table.info.participants] == [0, 2, 1]

    await can.choose("Red side", world.board)  # it is full, so the last to come swaps

    assert [each.seat for each in world.table.info.participants] == [0, 1, 2]
    await ada.tap("Start")
    assert "Ada & Can" in world.board.alt and "Bora & Tarçın" in world.board.alt
    assert can.rack


async def test_a_second_table_offers_to_leave_the_first(world, ada, bora):
    await world.seat(ada, bora)
    first = world.table.id
    await ada.command("start", scoring="single")
    assert "counts as a loss" in ada.last.text
    assert len(world.bot.core.tables.running) == 1

    await ada.tap("Leave it and play here")

    assert "Single hand" in world.board.text
    await bora.tap("Join")
    await bora.tap("Leave it and play here")
    assert first not in world.bot.core.tables.running
    assert [each.name for each in world.table.info.participants] == ["Ada", "Bora"]


async def test_missing_permissions_are_named_at_the_start(world, ada):
    denied = discord.PermissionOverwrite(attach_files=False, embed_links=False)
    channel = world.guild.create_text_channel("bare", overwrites={world.guild.default_role: denied})

    await ada.command("start", channel=channel)

    assert "give me **Attach Files**." in ada.last.text
    assert not world.bot.core.tables.running

    await world.allow(embed_links=False)
    await ada.command("start")
    assert world.board.button("Join")


@pytest.mark.parametrize("kind", ["thread", "voice"])
async def test_a_table_works_in_a_thread_and_in_a_voice_channels_chat(world, ada, kind):
    channel = await world.thread() if kind == "thread" else world.guild.create_voice_channel("v")
    await ada.command("start", channel=channel)
    await ada.tap("Start", world.public(channel)[-1])
    await ada.turn()

    assert "Ada threw" in world.public(channel)[-1].text


async def test_an_option_names_its_game_and_a_mixture_is_refused(world, ada):
    await ada.command("start", scoring="race", hands=3)
    assert "`hands` and `rising` are for 101" in ada.last.text

    await ada.command("start", hands=3)

    assert "\n101 Okey · 3 hands\n" in world.board.text
    assert world.table.info.options.turn_seconds == 120


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", "@\u200beveryone"),
        ("**x** `y` _z_", r"\*\*x\*\* \`y\` \_z\_"),
        ("<@&1> [a](http://b)", "\\<@\u200b&1\\> \\[a\\]\\(http\\://b\\)"),
        ("# big'); DROP--", r"\# big'\); DROP\-\-"),
        ("{name} \u202eمحمد", "\u2068{name} محمد\u2069"),
    ],
)
async def test_a_name_stays_text(world, name, shown):
    person = world.person(name)
    await person.command("start")
    assert shown in world.board.text
    await person.tap("Start")
    await person.turn()

    assert shown in world.board.text
    bodies = [r.json.get("data", r.json) for r in world.env.http_requests if type(r.json) is dict]
    screens = [body for body in bodies if "components" in body]
    assert screens
    assert all(body["allowed_mentions"] == {"parse": []} for body in screens)


async def test_someone_seated_takes_over_from_a_silent_host(world, ada, bora):
    await world.seat(ada, bora, start=False)
    await world.wait(119)
    await bora.tap("Start")
    assert "two minutes" in bora.last.text
    await world.wait(1)

    await bora.choose("Quick classic", world.board)

    assert "**Bora**, host" in world.board.text and "Race to 2" in world.board.text
    assert "You are the host" in bora.sees()[0].text
    await bora.tap("Start", bora.sees()[0])
    assert ada.rack and bora.rack


async def test_the_lobby_has_its_seats_its_sides_and_whether_it_is_rated(world, ada):
    twin = world.person("ada")
    await ada.command("start", seats=2)
    assert "Not rated: that takes two people." in world.board.text
    await twin.tap("Join")
    assert "This match will be rated." in world.board.text
    assert "👑 **Ada \\(1\\)**, host\n🙂 **ada \\(2\\)**" in world.board.text
    assert "Free" not in world.board.text and "Call players" not in world.board.choices

    await ada.choose("Classic with partners", world.board)
    await twin.choose(SIDES[0].label, world.board)

    assert "Not rated: all the people are on one side." in world.board.text
    marks = [line[0] for line in world.board.text.splitlines() if "Free" in line or "ada" in line]
    assert marks == [SIDES[0].emoji, SIDES[1].emoji, SIDES[1].emoji]


async def test_the_host_is_warned_and_can_keep_the_lobby_open(world, ada):
    await ada.command("start")
    await world.wait(13 * 60)
    assert notified(world) == [{ada.id}]
    assert world.public()[-1].notifies and "closes in 2 min" in world.public()[-1].text

    await ada.tap("Keep it open")
    assert len(world.public()) == 1
    await world.wait(14 * 60)
    assert world.board.button("Start") and len(notified(world)) == 2

    await world.wait(60)
    assert [each.text for each in world.public()] == [
        "Nobody started this table, so it has closed."
    ]


async def test_a_rematch_keeps_the_seats_calls_once_and_starts_when_all_agree(
    world, ada, bora, can, dealer
):
    dealer.stack(WINNING)
    await world.seat(ada, bora, can, start=False, scoring="single", partners=True)
    await bora.choose("Red side", world.board)
    await ada.tap("Start")
    seats = {each.id: each.seat for each in world.table.info.people()}
    await ada.tap("Finish")

    await can.tap("Rematch")
    await bora.tap("Rematch")
    assert "Kept for Ada" in world.board.text and world.public()[-1].notifies
    await ada.tap("Join", world.public()[-1])

    assert notified(world) == [{ada.id, bora.id}]
    assert not any(each.button("Not now") for each in world.public())
    assert {each.id: each.seat for each in world.table.info.people()} == seats
    assert all(f":{world.table.id}" in str(each.rack.parts) for each in (ada, bora, can))


async def test_the_game_menu_has_the_servers_presets_and_advanced_the_standard_game(world, ada):
    await set_server(world, presets={"Friday": Options.of(game="101", hands=3, rising=True)})
    await ada.command("start")

    await ada.choose("Friday", world.board)
    assert "101 Okey · 3 hands · Rising opening" in world.board.text

    await ada.choose("Options", world.board)
    await ada.tap("Advanced")
    await ada.tap("Standard game")
    assert "101 Okey · 5 hands\n" in world.board.text


async def test_in_a_dm_the_game_and_its_house_rules_change_at_no_cost(world, ada):
    await ada.command("start", dm=True, rising=True)
    await ada.tap("Change game")
    await ada.tap("Options")
    await ada.tap("House rules")
    await ada.choose("Rising opening: no", ada.last)
    await ada.tap("Start")
    assert world.table.info.options.unusual == {"game": "101", "hints": True}

    await ada.tap("Change game")
    await ada.choose("Quick classic", ada.last)

    assert world.table.info.options.rules.scoring == "race-2"
    assert [each.is_rack for each in ada.sees()] == [True]
    assert (await world.record(ada))["matches"] == 0
