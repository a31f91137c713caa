"""House rules, and a server's presets."""

import pytest

from testkit.chat.hosting import fill, lobbies


@pytest.fixture
def manager(world):
    return world.person("Mine", moderator=True)


async def test_house_rules_are_explained_under_options_and_named_in_the_lobby(world, ada):
    await ada.command("start", game="101")
    await ada.tap("Options")
    assert "Side penalty" not in ada.last.choices
    await ada.tap("House rules")
    assert "**Side penalty** (yandan açma)\n-# Whoever opens with your throw" in ada.last.text

    await ada.choose("Side penalty", ada.last)

    assert "\n101 Okey · 5 hands · Side penalty\n" in world.board.text
    await ada.tap("Start", ada.last)
    assert world.table.dealt.rules.side_penalty


async def test_a_preset_is_made_used_made_the_default_and_deleted(world, manager, ada, bora, can):
    await manager.command("server")
    await manager.tap("Presets")
    await fill(manager, "New preset", " İzmir  *usulü*: #1 ")
    await manager.choose("Race to 3", manager.last)
    await manager.tap("House rules")
    await manager.choose("Coloured indicator", manager.last)
    await manager.tap("Back")
    assert manager.last.text.startswith("### ⚙️ İzmir \\*usulü\\*\\: \\#1\n")
    await world.restart()

    offered = await ada.member.autocomplete(world.channel, "okey start", "preset", "IZM")
    assert [each["value"] for each in offered] == ["İzmir *usulü*: #1"]
    await ada.command("start", preset="izmir")
    assert "no preset of that name" in ada.last.text
    await ada.command("start", preset="IZMIR *USULU*:#1", seats=2)
    assert "· Race to 3 · Coloured indicator · Two seats\n" in world.board.text
    await bora.command("start")
    assert "\nClassic Okey · Race to 5\n" in world.board.text

    await manager.tap("Make default")
    await manager.choose("Race to 2", manager.last)
    await can.command("start")
    assert "\nClassic Okey · Race to 2 · Coloured indicator\n" in world.board.text

    await manager.tap("Delete")
    await manager.tap("Delete")
    assert "0 of 10" in manager.last.text
    await manager.tap("Back")
    assert "New tables: **Classic Okey · Race to 5**" in manager.last.text


async def test_a_lobby_saves_and_picks_presets_and_only_a_manager_keeps_them(world, manager, ada):
    await manager.command("start", game="101", hands=3, partners=True)
    await manager.tap("Options")
    await manager.tap("Presets")
    await fill(manager, "Save as a preset", "\u3164")
    assert "visible characters" in manager.last.text
    await fill(manager, "Save as a preset", "Cuma")

    await ada.command("start", seats=3)
    await ada.tap("Options")
    await ada.tap("Presets")
    assert not ada.last.button("Save as a preset")
    await ada.choose("Cuma", ada.last)
    assert lobbies(world)[0].options == lobbies(world)[1].options
    await ada.tap("Presets")
    await ada.choose("Standard game", ada.last)
    assert "\n101 Okey · 5 hands\n" in world.board.text

    form = await manager.tap("Save as a preset")
    world.env.backend.get_member(world.guild.id, manager.id).role_ids.clear()
    await manager.member.submit_modal(form, {"text": "Pazar"})
    assert "Manage Server" in manager.last.text
    assert [*(await world.bot.core.preferences.of_server(world.guild.id)).presets] == ["Cuma"]
