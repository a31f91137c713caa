"""A server's presets."""

import pytest

from okeybot.chat.actions import Confirmed
from okeybot.features.settings.actions import NamePreset, ReplacePreset
from okeybot.features.settings.screens.presets import key_of
from okeybot.tables import Options
from testkit.chat.hosting import fill, lobbies, set_server

SHORT = Options.of(scoring="single")


@pytest.fixture
def manager(world):
    return world.person("Mine", moderator=True)


async def presets(world):
    return (await world.bot.core.preferences.of_server(world.guild.id)).presets


async def test_a_preset_is_made_used_made_the_default_and_deleted(world, manager, ada, can):
    await set_server(world, own_options=Options.of(bots="hard"))
    await manager.command("server")
    await manager.tap("Presets")
    await fill(manager, "New preset", " İzmir  *usulü*: #1 ")
    await manager.choose("Length: Race to 3", manager.last)
    await manager.tap("House rules")
    await manager.choose("Coloured indicator: yes", manager.last)
    await manager.tap("Back")
    assert manager.last.text.startswith("### ⚙️ İzmir \\*usulü\\*\\: \\#1 ")
    await world.restart()

    offered = await ada.member.autocomplete(world.channel, "okey start", "preset", "IZM")
    assert [each["value"] for each in offered] == ["İzmir *usulü*: #1"]
    await ada.command("start", preset="izmir")
    assert "no preset of that name" in ada.last.text
    await ada.command("start", preset="IZMIR *USULU*:#1", seats=2)
    await manager.tap("Make default")
    await manager.choose("Length: Race to 2", manager.last)
    await can.command("start")
    assert [each.options for each in lobbies(world)] == [
        Options.of(scoring="race-3", coloured=True, bots="hard", seats=2),
        Options.of(scoring="race-2", coloured=True, bots="hard"),
    ]

    await manager.tap("Delete")
    assert "are lost: Classic Okey · Race to 2" in manager.last.text
    await manager.tap("Delete")
    assert "0 of 10" in manager.last.text
    await manager.tap("Back")
    assert "New tables: **Classic Okey · Race to 5 · Hard computers**" in manager.last.text


async def test_a_name_that_is_taken_asks_before_it_replaces(world, manager):
    await set_server(world, presets={"Cuma": SHORT})
    await manager.command("server")
    await manager.tap("Presets")

    await fill(manager, "New preset", " CUMA")
    assert "**Cuma** already" in manager.last.text and "Single hand" in manager.last.text
    await manager.tap("Keep it")
    assert await presets(world) == {"Cuma": SHORT}

    await fill(manager, "New preset", "cuma")
    await manager.tap("Replace")
    assert await presets(world) == {"Cuma": Options()}


async def test_a_tables_options_are_saved_and_only_by_a_manager(world, manager, ada):
    await set_server(world, presets={"Cuma": SHORT})
    await manager.command("start", game="101", hands=3)
    await manager.command("server")
    table, message = world.table.info, manager.last

    async def save(name):
        form = await manager.press_stale({"custom_id": str(NamePreset(table.id))}, message)
        await manager.member.submit_modal(form, {"text": name})
        return manager.last.text

    assert "visible characters" in await save("\u3164")
    assert "Saved as **Pazar**" in await save("Pazar")
    assert "Replace it?" in await save("cuma")
    await ada.command("settings")
    await ada.press_stale({"custom_id": str(Confirmed(ReplacePreset(key_of("Cuma"))))}, ada.last)
    assert "Manage Server" in ada.last.text
    assert await presets(world) == {"Cuma": SHORT, "Pazar": table.options}

    await manager.tap("Replace")
    assert await presets(world) == {"Cuma": table.options, "Pazar": table.options}
