"""Permissions, threads, members and installs."""

import io

import pytest
from discord import File, NotFound, Thread, VoiceChannel, ui
from PIL import Image

from testkit.internals import read_interaction
from testkit.standin import world
from testkit.standin.calling import HELLO, answer, code, command
from testkit.standin.people import Person


async def send(discord, channel, **options):
    return await code(discord, "POST", f"/channels/{channel.id}/messages", HELLO, **options)


async def touch(discord, method, message):
    path = f"/channels/{message.channel.id}/messages/{message.id}"
    return await code(discord, method, path, HELLO if method == "PATCH" else None)


@pytest.mark.parametrize(
    ("denied", "refusal"),
    [(world.VIEW_CHANNEL, 50001), (world.SEND_MESSAGES, 50013), (world.ATTACH_FILES, 50013)],
)
async def test_a_missing_permission_stops_the_bot_but_no_token(discord, person, denied, refusal):
    discord.change(person.channel, denied=denied)
    assert await send(discord, person.channel, file=b"png") == refusal
    tap = command(person)
    assert not int(tap.json()["app_permissions"]) & denied
    assert await answer(tap, file=b"png") == (204, None)


async def test_a_voice_channel_s_chat_needs_connect(discord, client):
    channel = discord.add_channel(world.VOICE, permissions=world.VIEW_CHANNEL | world.SEND_MESSAGES)
    assert await send(discord, channel) == 50001
    discord.change(channel, allowed=world.CONNECT)
    assert await send(discord, channel) is None
    assert isinstance(await client.fetch_channel(channel.id), VoiceChannel)


async def test_sending_wakes_an_archived_thread_and_nothing_opens_a_locked_one(
    discord, person, client
):
    discord.change(person.channel, denied=world.SEND_MESSAGES)  # which threads ignore
    thread = discord.add_thread(person.channel)
    assert isinstance(await client.fetch_channel(thread.id), Thread)
    await send(discord, thread)
    (message,) = thread.messages.values()

    discord.change(thread, archived=True)
    assert await touch(discord, "PATCH", message) == 50083
    assert await send(discord, thread) is None
    assert await touch(discord, "PATCH", message) is None

    discord.change(thread, locked=True)
    assert [await send(discord, thread), await touch(discord, "PATCH", message)] == [160005] * 2
    discord.change(thread, archived=True)
    assert [await send(discord, thread), await touch(discord, "DELETE", message)] == [50083] * 2


async def test_a_private_thread_needs_the_bot_in_it(discord, person):
    thread = discord.add_thread(person.channel, private=True)
    assert await send(discord, thread) == 50001
    discord.change(thread, joined=True)
    assert await send(discord, thread) is None


async def test_a_server_can_have_the_commands_without_the_bot(discord, client):
    person = Person(discord, discord.add_channel(has_bot=False), "Can")
    tap = command(person)
    read = read_interaction(client, tap.json())
    assert read.is_guild_integration() and read.app_permissions.send_messages
    assert client.get_guild(read.guild_id) is None
    assert await answer(tap) == (204, None)
    assert await touch(discord, "PATCH", tap.original) == 50001
    discord.invite_bot(person.channel.guild)
    assert await touch(discord, "PATCH", tap.original) is None


async def test_install_settings_and_public_bot_can_be_read(discord, client):
    assert "bot" in (await client.application_info()).install_params.scopes
    discord.set_install()
    discord.application["bot_public"] = False
    application = await client.application_info()
    asked = application.guild_integration_config.oauth2_install_params
    assert (asked.scopes, application.bot_public) == (["applications.commands"], False)


async def test_a_member_is_there_or_kicked_or_out_of_the_bot_s_sight(discord, person, client):
    server = await client.fetch_guild(person.channel.guild.id)
    assert (await server.fetch_member(person.user.id)).name == "Ayşe"
    for user, refusal in ((person.user, 10007), (discord.bot, 10004)):
        discord.kick(person.channel.guild, user)
        with pytest.raises(NotFound, match=str(refusal)):
            await server.fetch_member(person.user.id)


def picture(width):
    png, view = io.BytesIO(), ui.LayoutView()
    Image.new("P", (width, 1)).save(png, "png")
    view.add_item(ui.MediaGallery().add_item(media="attachment://rack.png")).stop()
    return view, File(io.BytesIO(png.getvalue()), "rack.png")


@pytest.mark.parametrize("stale", [False, True])
async def test_an_edited_picture_can_be_read_back(discord, person, client, stale):
    discord.ignores_new_pictures = stale
    channel = await client.fetch_channel(person.channel.id)
    view, file = picture(1)
    message = await channel.send(view=view, file=file)
    view, file = picture(2)
    await message.edit(view=view, attachments=[file])

    read, width = await channel.fetch_message(message.id), 1 if stale else 2
    (attachment,), media = read.attachments, read.components[0].items[0].media
    assert (media.attachment_id, media.width) == (attachment.id, width)
    assert Image.open(io.BytesIO(await attachment.read())).width == width
    discord.lists_attachments = False
    assert not (await channel.fetch_message(message.id)).attachments
    discord.change(person.channel, denied=world.READ_HISTORY)
    assert await touch(discord, "GET", person.messages()[0]) == 50001
    await message.delete()
    assert not discord.files
