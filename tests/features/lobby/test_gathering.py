"""Invitations, the list of tables, calls, and where a server's tables open."""

import asyncio

import discord
import pytest

from okeybot.chat.permissions import invite_link
from testkit.chat.hosting import lobbies, notified, pick, set_server


@pytest.fixture
def manager(world):
    return world.person("Mine", moderator=True)


def channel_without(world, name, who=None, **permissions):
    denied = discord.PermissionOverwrite(**permissions)
    return world.guild.create_text_channel(
        name, overwrites={who or world.guild.default_role: denied}
    )


async def test_guests_are_called_once_and_only_they_join_a_private_table(world, ada, bora, can):
    deniz = world.person("Deniz")
    await ada.command("start", invite=bora.member, invite2=can.member, private=True)
    call = world.public()[-1]
    assert "Kept for Bora" in world.board.text and "Call players" not in world.board.choices
    assert call.notifies

    await deniz.tap("Join", call)
    assert "for invited people" in deniz.last.text
    await deniz.command("tables")
    assert "no table to join" in deniz.last.text
    await bora.tap("Join", call)
    await can.tap("Not now", call)
    await ada.command("table")

    assert "**Bora**" in world.board.text and "Can" not in world.board.text
    assert notified(world) == [{bora.id, can.id}]
    assert len(world.public()) == 1


async def test_opening_and_closing_in_turn_mentions_once_and_leaves_nothing(world, ada, bora):
    for _time in range(3):
        await ada.command("start", invite=bora.member)
        await ada.command("end")
    await world.wait(20)

    assert notified(world) == [{bora.id}]
    assert any("could not call Bora" in each.text for each in ada.sees())
    assert not world.public()


async def test_an_invitation_goes_with_its_moment_even_after_a_restart(world, ada, bora):
    await ada.command("start", invite=bora.member)
    await world.restart()

    await ada.tap("Start", world.board)

    assert not any(each.button("Not now") for each in world.public())


async def test_nobody_who_is_barred_or_has_left_is_invited_or_called(
    world, manager, ada, bora, can
):
    for person in (bora, can, manager):
        await world.bot.app.gathering.callers.set(world.guild.id, person.id, True)
    await manager.command("moderate", member=bora.member)
    await manager.tap("Bar")
    await manager.press(manager.last.does("^sure:"), manager.last)
    world.guild.remove_member(can.member)

    await ada.command("start", invite=bora.member)
    assert "Bora cannot play" in ada.last.text
    await bora.command("tables")
    await bora.tap("Call me")
    await ada.command("start")
    await ada.choose("Call players", world.board)

    assert notified(world) == [{manager.id}]
    assert await world.bot.app.gathering.callers.of(world.guild.id) == [manager.id]


async def test_an_invitation_outlasts_leaving_another_table(world, ada, bora):
    await ada.command("start")
    await ada.command("start", invite=bora.member, invite2=bora.member, invite3=ada.member)
    assert notified(world) == []

    await ada.tap("Leave it and play here")

    assert world.board.text.count("Kept for") == 1
    assert notified(world) == [{bora.id}]


async def test_a_guest_who_could_not_play_is_refused_by_name(world, ada, bora, can):
    robot = world.guild.add_member(world.env.create_user("Robot", bot=True))
    hidden = channel_without(world, "hidden", bora.member, view_channel=False)
    for asked, told in [
        ({"invite": robot}, "Robot is a bot"),
        ({"invite": bora.member, "channel": hidden}, f"Bora cannot play in <#{hidden.id}>"),
        ({"invite": bora.user, "dm": True}, "in a server that you share"),
        ({"invite": bora.member, "invite2": can.member, "seats": 2}, "more people than seats"),
    ]:
        await ada.command("start", **asked)
        assert told in ada.last.text
    assert not lobbies(world)


async def test_the_list_has_what_one_can_see_and_quick_join_takes_the_fullest(
    world, ada, bora, can
):
    deniz, ece, fatma = map(world.person, ("Deniz", "Ece", "Fatma"))
    await fatma.command(
        "start", channel=channel_without(world, "x", ece.member, view_channel=False)
    )
    await deniz.command("start", game="101", rising=True)
    await world.seat(ada, bora, start=False)
    lobby = world.board
    await can.command("start", dm=True)

    await ece.command("tables")
    assert ece.last.ephemeral and ece.last.labels.count("Join") == 2
    assert "**101 Okey · 5 hands · Rising opening**\nDeniz" in ece.last.text
    assert "Fatma" not in ece.last.text and "Can" not in ece.last.text
    await ece.tap("Quick join")
    assert "**Ece**" in world.board.text and world.board.id == lobby.id

    await ada.tap("Start", world.board)
    await can.command("tables")
    assert "Ada, Bora, Ece\n-# ▶️ Playing" in can.last.text
    assert can.last.button("Watch")["url"].endswith(f"/{world.channel.id}/{world.board.id}")
    await can.command("tables", dm=True)
    assert "in a server" in can.last.text


async def test_quick_join_opens_a_table_rather_than_join_one_by_the_day(world, ada, bora, can):
    await ada.command("start", timer=86400)
    for person, label in ((bora, "Quick join"), (can, "New table")):
        await person.command("tables")
        await person.tap(label)
        assert f"**{person.user.name}**, host" in world.board.text
        assert person.last.button("Start")
    assert len(lobbies(world)) == 3


async def test_a_lobby_calls_the_role_and_volunteers_once_in_ten_minutes(
    world, manager, ada, bora, can
):
    role = world.guild.create_role("okey", mentionable=True)
    await ada.command("start")
    await ada.choose("Call players", world.board)
    assert "nobody to call" in ada.last.text
    await manager.command("server")
    await manager.tap("Gathering")
    await pick(manager, "server-role", role)
    for person in (ada, bora, can):
        await person.command("tables")
        await person.tap("Call me")
    await can.tap("Stop calling me")
    await can.choose("Call players", world.board)
    assert "no seat" in can.last.text

    await ada.choose("Call players", world.board)
    assert notified(world) == [{role.id, bora.id}]
    assert f"<@&{role.id}>\n<@{bora.id}>" in world.public()[-1].text
    await world.restart()
    await world.wait(9 * 60)
    await ada.choose("Call players", world.board)
    assert "try again in 1 min" in ada.last.text and len(notified(world)) == 1

    await bora.tap("Join", world.public()[-1])
    await world.wait(60)
    await bora.choose("Call players", world.board)
    assert notified(world)[1:] == [{role.id}]
    assert len(world.public()) == 2  # the new call has replaced the old


async def test_a_role_that_cannot_be_mentioned_is_named_and_the_others_are_called(
    world, manager, ada, bora
):
    channel = channel_without(world, "quiet", world.guild.me, mention_everyone=False)
    await manager.command("server", channel=channel)
    await manager.tap("Gathering")
    await pick(manager, "server-role", world.guild.create_role("okey"))
    assert "**Mention @everyone, @here, and All Roles**" in manager.last.text
    await ada.command("start", channel=channel)
    await ada.choose("Call players", world.public(channel)[0])
    assert "**Mention @everyone" in ada.last.text
    await world.bot.app.gathering.callers.set(world.guild.id, bora.id, True)

    await ada.choose("Call players", world.public(channel)[0])

    assert "I have called" in ada.last.text and "**Mention @everyone" in ada.last.text
    assert notified(world) == [{bora.id}]
    await pick(manager, "server-role", world.guild.default_role)
    assert "may not call everyone" in manager.last.text


async def test_a_table_opens_in_its_own_thread_of_the_games_channel(world, manager, ada, bora, can):
    games = world.guild.create_text_channel("games")
    await manager.command("server")
    await manager.tap("Gathering")
    await pick(manager, "server-channel", games)
    await manager.choose("Threads: one for each table", manager.last)
    assert "⚠️" not in manager.last.text
    await world.bot.app.gathering.callers.set(world.guild.id, can.id, True)

    await ada.command("start", invite=bora.member)
    await ada.command("start")  # it is refused, and leaves no thread behind

    (thread,) = games.threads
    lobby, invitation = world.public(thread)
    assert thread.name == "Classic Okey · Ada" and not world.public()
    assert f"<#{thread.id}>" in ada.sees()[0].text
    start = world.public(games)[0]  # SimCord adds a system message below it
    assert start.id == thread.id and invitation.button("Not now")
    await bora.tap("Join", start)
    await bora.choose("Call players", lobby)
    await can.tap("Join", world.public(games)[-1])
    await ada.tap("Start", ada.sees()[0])
    assert all(person.rack for person in (ada, bora, can))
    assert world.public(games)[0].text == "🪑 Okey table · Ada, Bora, Can"
    assert not any(each.buttons for each in world.public(games))
    added = {int(each.path.split("/")[-1]) for each in world.calls("PUT", "thread-members")}
    assert added == {ada.id, bora.id, can.id}

    await pick(manager, "server-channel")
    await manager.command("start", timer=86400)
    assert len(world.channel.threads) == 1
    opened = world.calls("POST", "/threads$")
    assert [each.json["auto_archive_duration"] for each in opened] == [1440, 10080]


async def test_a_table_opens_though_discord_refuses_its_thread_and_its_call(world, ada, bora):
    await set_server(world, threads=True)
    world.env.inject_error("POST", "/channels/*/messages/*/threads", status=403, code=50013)
    await ada.command("start")
    assert [each.labels[0] for each in world.public()] == ["Join"] and not world.channel.threads

    await set_server(world, threads=False)
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await bora.command("start", invite=ada.member)

    assert "Kept for Ada" in world.board.text and "could not call Ada" in bora.last.text


async def test_a_thread_that_is_held_up_leaves_the_table_in_the_channel(world, ada, monkeypatch):
    create = discord.TextChannel.create_thread

    async def held_up(channel, message, **how):  # as discord.py sleeps through a 429
        await asyncio.sleep(200)
        return await create(channel, **how)

    monkeypatch.setattr(discord.TextChannel, "create_thread", held_up)
    await set_server(world, threads=True)
    await ada.member.slash(world.channel, "okey start")
    await world.wait(5)

    assert [each.labels[0] for each in world.public()] == ["Join"]
    assert world.table.info.channel_id == world.channel.id
    await world.wait(200)
    assert [each.json for each in world.calls("PATCH", r"/channels/\d+$")] == [{"archived": True}]


async def test_someone_who_may_write_only_in_its_thread_cannot_call_in_the_channel(
    world, ada, bora, can
):
    games = channel_without(world, "games", bora.member, send_messages=False)
    await set_server(world, threads=True)
    await world.bot.app.gathering.callers.set(world.guild.id, can.id, True)
    await ada.command("start", channel=games)
    (lobby,) = world.public(games.threads[0])
    await bora.tap("Join", lobby)

    await bora.choose("Call players", lobby)

    assert "cannot write" in bora.last.text and notified(world) == []
    await ada.choose("Options", lobby)
    await ada.choose("Time for a turn: 24 h", ada.last)
    assert world.calls("PATCH", r"/channels/\d+$")[-1].json == {"auto_archive_duration": 10080}


async def test_a_games_channel_that_the_bot_cannot_see_blames_no_member(world, ada, bora):
    # As Discord obfuscates it: one overwrite, which shuts everyone out.
    unseen = channel_without(world, "___hidden___", view_channel=False)
    await set_server(world, games_channel=unseen.id)

    await ada.command("start", invite=bora.member)

    assert "Kept for Bora" in world.board.text
    assert "**View Channel**" in ada.last.text and f"<#{unseen.id}>" in ada.last.text


async def test_a_missing_permission_is_named_and_play_goes_on_without_its_feature(
    world, manager, ada, bora, can
):
    bare = channel_without(world, "bare", world.guild.me, create_public_threads=False)
    await set_server(world, games_channel=bare.id, threads=True)
    await manager.command("server")
    await manager.tap("Gathering")
    await ada.command("start")
    for told in (manager.last.text, ada.last.text):
        assert f"**Create Public Threads** in <#{bare.id}>" in told
    assert world.public(bare)[-1].button("Join")

    shut = channel_without(world, "shut", world.guild.me, attach_files=False)
    await set_server(world, games_channel=shut.id, threads=False)
    await bora.command("start")
    assert f"**Attach Files** in <#{shut.id}>" in bora.last.text
    assert "**Bora**, host" in world.board.text

    muted = channel_without(world, "muted", can.member, send_messages=False)
    await set_server(world, games_channel=muted.id)
    await can.command("start")
    assert "where you cannot write" in can.last.text and len(lobbies(world)) == 2

    await set_server(world, games_channel=404, role=404)  # both since deleted
    await can.command("start")
    assert "**Can**, host" in world.board.text
    await manager.command("server")
    assert "Tables open in any channel" in manager.last.text

    asked = int(invite_link(world.bot).rpartition("permissions=")[2].partition("&")[0])
    assert discord.Permissions(asked) >= discord.Permissions(
        create_public_threads=True, send_messages_in_threads=True, embed_links=True
    )
    assert not discord.Permissions(asked).mention_everyone
