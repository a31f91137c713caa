import pytest

from okeybot import text
from okeybot.features.settings.actions import ChooseZone, ShowPresets
from testkit.chat.hosting import fill
from testkit.chat.world import MENU


@pytest.fixture
def german(monkeypatch, tmp_path):
    """A second language of three sentences, whichever ones are shipped."""
    words = {"Your settings": "Einstellungen", "Draw": "Ziehen", "Okey table": "Okey-Tisch"}
    entries = (f'msgid "{english}"\nmsgstr "{words[english]}"\n' for english in words)
    (tmp_path / "de.po").write_text("\n".join(entries))
    monkeypatch.setattr(text, "CATALOGUES", tmp_path)
    for module in ("text", "features.settings.screens.personal"):
        monkeypatch.setattr(f"okeybot.{module}.LANGUAGES", ("en", "de"))
    text.translator.cache_clear()
    yield
    text.translator.cache_clear()


@pytest.fixture
def manager(world):
    return world.person("Mine", moderator=True)


def panel(person):
    return next(each for each in reversed(person.sees()) if "⚙️" in each.text)


async def pick(person, label):
    await person.choose(label, panel(person))


def chosen(person):
    """What the panel's closed menus show."""
    options = (option for menu in panel(person).of(MENU) for option in menu["options"])
    return {option["label"] for option in options if option.get("default")}


def racks(person):
    return [each for each in person.sees() if each.is_rack]


async def test_settings_outlive_a_restart_and_shape_the_next_table(world, ada):
    await ada.command("settings", dm=True)
    assert {"Rack in DMs: off", "Reminders: on", "Quick draw: on"} <= chosen(ada)
    await pick(ada, "Rack in DMs: on")
    await pick(ada, "Reminders: off")

    await world.restart()

    await ada.command("settings")
    assert {"Rack in DMs: on", "Reminders: off"} <= chosen(ada)
    await world.seat(ada)
    assert not ada.rack.ephemeral


async def test_the_language_changes_the_settings_and_the_live_rack(world, german, ada):
    await world.seat(ada)
    await ada.command("settings")

    await pick(ada, "Language: Deutsch")
    assert "Einstellungen" in panel(ada).text and "Ziehen" in ada.rack.labels
    await pick(ada, "Language: same")
    assert "Your settings" in panel(ada).text and "Draw" in ada.rack.labels


async def test_a_live_rack_moves_to_dms_and_back(world, ada):
    await world.seat(ada)
    tiles = ada.rack.tiles
    await ada.command("settings")

    await pick(ada, "Rack in DMs: on")
    assert [(each.ephemeral, each.tiles) for each in racks(ada)] == [(False, tiles)]
    assert "Rack in DMs: on" in chosen(ada)
    await pick(ada, "Rack in DMs: off")
    assert [(each.ephemeral, each.tiles) for each in racks(ada)] == [(True, tiles)]

    await ada.turn()
    assert ada.rack.button("Draw") and "Rack in DMs: off" in chosen(ada)
    assert not any(each.is_rack for each in world.public())


async def test_closed_dms_leave_the_rack_and_the_setting_in_the_channel(world, ada):
    await world.seat(ada)
    await ada.command("settings")
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)

    await pick(ada, "Rack in DMs: on")

    assert ada.rack.ephemeral and "I cannot DM you" in ada.rack.text
    assert "Rack in DMs: off" in chosen(ada)


@pytest.mark.parametrize(("label", "reminders"), [("Reminders: on", 1), ("Reminders: off", 0)])
async def test_reminders_follow_in_mid_turn(world, ada, bora, label, reminders):
    await world.seat(ada, bora, timer=60)
    await ada.command("settings")
    await pick(ada, label)

    await world.wait(35)

    assert len(world.reminders) == reminders


async def test_a_servers_defaults_shape_new_tables_until_they_are_reset(world, manager, ada, bora):
    await manager.command("server")
    assert manager.last.ephemeral
    await manager.tap("Options")
    await pick(manager, "Length: Countdown from 20")
    await pick(manager, "Computers: hard")
    await world.restart()

    await ada.command("start", bots="easy")
    assert "Countdown from 20 · Easy computers" in world.board.text
    await manager.tap("Reset the options")
    assert "are lost: Classic Okey · Countdown from 20 · Hard computers" in manager.last.text
    assert (await world.bot.core.preferences.of_server(world.guild.id)).options.bots == "hard"
    await manager.tap("Reset the options")
    assert not manager.last.button("Reset the options")
    await bora.command("start")
    assert "\nClassic Okey · Race to 5\n" in world.board.text


async def test_a_servers_language_is_for_public_messages_only(world, german, manager, ada):
    await manager.command("server")
    await pick(manager, "Language: Deutsch")

    await ada.command("start")
    assert "Okey-Tisch" in world.board.text
    await ada.tap("Start")
    assert "Draw" in ada.rack.labels


async def test_server_settings_take_manage_server_on_the_command_and_every_click(
    world, manager, ada
):
    await ada.command("server")
    assert "Manage Server" in ada.last.text and not ada.last.choices
    await manager.command("server", dm=True)
    assert "in a server" in manager.last.text
    await manager.command("server")
    hub = manager.last
    await manager.command("server")
    await manager.tap("Options")
    await pick(manager, "Length: Single hand")
    options = manager.last
    before = await world.bot.core.preferences.of_server(world.guild.id)

    world.env.backend.get_member(world.guild.id, manager.id).role_ids.clear()

    for label, message in (("Language: E", hub), ("Time zone: L", hub), ("Game: 101", options)):
        await manager.choose(label, message)
        assert "Manage Server" in manager.last.text
    await manager.press_stale({"custom_id": "sure:server-reset"}, options)
    assert await world.bot.core.preferences.of_server(world.guild.id) == before


async def test_the_aids_and_sorts_are_in_the_settings_and_the_rack_follows(world, ada):
    await world.seat(ada)
    await ada.command("settings")

    await pick(ada, "Sorting: by number")
    okey = world.table.dealt.hand.okey
    numbers = [tile.plays_as(okey).number for tile in ada.rack.tiles[:14] if tile is not okey]
    assert numbers == sorted(numbers)
    before = ada.rack.tiles
    await pick(ada, "Keep my order: on")
    await pick(ada, "Sorting: by colour")
    assert ada.rack.tiles == before
    await pick(ada, "Quick draw: off")

    assert {"Quick draw: off", "Sorting: by colour"} <= chosen(ada)
    assert world.table.settings_of(ada.id).quick_draw is False


async def test_invitations_picture_and_talk_can_be_turned_off(world, ada):
    await ada.command("settings")
    for label in ("Invitations: off", "My picture: off", "Table talk: off"):
        await pick(ada, label)

    person = await world.bot.core.preferences.of(ada.id)
    assert (person.invitations, person.face, person.talk) == (False, False, False)


async def test_the_time_zone_is_chosen_or_typed_and_shown_with_its_time(world, manager):
    await manager.command("server")
    assert not any("Time zone" in each for each in chosen(manager))
    await pick(manager, "Time zone: Berlin")
    assert "Time zone: Berlin (UTC+1)" in chosen(manager)
    await fill(manager, "Time zone", "Mars")
    assert "time zone" in manager.last.text

    await fill(manager, "Time zone", "gmt +3")

    assert "Time zone: UTC+3" in chosen(manager)
    assert "now says 03:00" in panel(manager).text  # SimCord starts at midnight
    await manager.tap("Seasons")
    assert manager.sees()[0].button("Close the season")


async def test_another_screen_can_ask_for_the_zone_and_go_on(world, manager):
    await manager.command("server")
    await manager.press_stale({"custom_id": str(ChooseZone(ShowPresets()))}, manager.last)

    await manager.choose("Time zone: UTC", manager.last)

    assert manager.last.button("New preset")
    assert (await world.bot.core.preferences.of_server(world.guild.id)).zone_set
