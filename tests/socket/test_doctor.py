"""`okeybot doctor`, and its trial of the real screens in a channel."""

import re

import pytest
from discord.http import Route

from okeybot.hosting.doctor import examine
from okeybot.settings import Settings
from testkit.standin import errors, hurried
from testkit.standin.process import Bot, until
from testkit.standin.server import StandIn
from testkit.standin.world import ATTACH_FILES, CONNECT, READ_HISTORY, VOICE
from testkit.store.databases import sql

SCREENS = ["Lobby", "Table", "Classic rack", "101 rack", "101 Lay panel", "Podium"]


@pytest.fixture
def doctor(discord, new_database, monkeypatch):
    """Its findings by subject, each with whether it is well and its line."""
    monkeypatch.setattr(Route, "BASE", discord.api_base)

    async def doctor(channel=None, discord=discord):
        found = []
        address = {"token": discord.token, "api_base": discord.api_base}
        settings = Settings(**address, database_url=new_database)
        await examine(settings, found.append, channel and channel.id)
        return {each.subject: each for each in found}

    return doctor


def failing(finding):
    assert not finding.well, finding
    return finding.line


async def test_beside_a_running_bot_it_posts_edits_reads_back_and_deletes(discord, tmp_path):
    channel, seen = discord.add_channel(), {}
    channel.watchers.append(lambda message: seen.setdefault(message.id, message))
    link = f"https://discord.com/channels/{channel.guild.id}/{channel.id}"
    doctor = Bot(discord, tmp_path, program=("-m", "okeybot", "doctor", "--channel", link))
    async with Bot(discord, tmp_path, program=hurried.PROGRAM) as bot:
        await until(lambda: len(discord.emojis) == 6)
        assert await doctor.run() == 0, doctor.output
        for table in ("tables", "entries", "people"):
            assert not await sql(bot.settings["database_url"], f"SELECT * FROM {table}")
        assert bot.alive

    timed = re.findall(r"^ok   ([^:]+): .* \(\d+\.\d\d s\)$", doctor.output, re.MULTILINE)
    assert timed == ["Channel", *SCREENS, "Edit", "Read back", "Delete"]
    lobby, _table, classic, fullest, panel, podium = seen.values()
    assert lobby.button("Join") and podium.button("Rematch")
    tiles = [sum(b.emoji is not None for b in each.buttons) for each in (classic, fullest)]
    assert tiles == [15, 22]
    assert panel.button("Lay everything")
    assert all(each.deleted and each.size < 8000 for each in seen.values())
    assert discord.gateway.identifies == 1


async def test_a_picture_that_an_edit_leaves_unchanged_is_noticed(discord, doctor):
    discord.ignores_new_pictures, discord.lists_attachments = True, False
    found = await doctor(channel := discord.add_thread(discord.add_channel()))
    assert "kept the old picture" in failing(found["Read back"])
    assert not channel.messages


async def test_a_refused_screen_is_named_with_its_code_and_field(discord, doctor):
    channel = discord.add_channel()
    discord.change(channel, denied=READ_HISTORY)
    discord.weather.refuse(errors.invalid("components.2.label"), "send")
    discord.weather.refuse(errors.unknown_message(), "delete")
    found = await doctor(channel)
    assert re.search(r"50035.*components\.2\.label.*please report", failing(found["Lobby"]))
    assert all(found[name].well for name in SCREENS[1:])
    assert "cannot be read back" in found["Edit"].line
    assert found["Delete"].well and len(channel.messages) == 1  # the one said to be gone


async def test_a_channel_that_cannot_be_played_in_gets_its_mend_and_no_message(discord, doctor):
    text, voice, gone = discord.add_channel(), discord.add_channel(VOICE), discord.add_channel()
    discord.change(text, denied=ATTACH_FILES)
    discord.change(voice, denied=CONNECT)
    discord.delete_channel(gone)
    for channel, mend in [
        (text, "lacks Attach Files"),
        (discord.add_thread(text), "lacks Attach Files"),
        (voice, "50001.*Connect"),
        (gone, "10003.*Copy Channel ID"),
        (discord.add_channel(has_bot=False), "50001.*invite link"),
    ]:
        assert re.search(mend, failing((await doctor(channel))["Channel"]))
    assert {call.method for call in discord.calls} == {"GET"}


async def test_the_add_app_button_and_public_bot_are_checked(discord, doctor):
    found = await doctor()
    assert found["Add App"].well and "Public Bot is on" in found["Application"].line
    assert "User Install" not in found["Application"].line

    discord.set_install()
    discord.application["bot_public"] = False
    discord.application["integration_types_config"]["1"] = {}
    found = await doctor()
    assert "without the bot" in failing(found["Add App"])
    assert "Public Bot is off" in found["Application"].line
    assert "User Install is on" in found["Application"].line


async def test_a_certificate_that_is_not_trusted_is_not_blamed_on_the_network(doctor):
    async with StandIn(tls=True) as untrusted:
        line = failing((await doctor(discord=untrusted))["Token"])
    assert "Install Certificates.command" in line and "OKEYBOT_PROXY" not in line

    line = failing((await doctor(discord=untrusted))["Token"])  # nothing listens there now
    assert "OKEYBOT_PROXY" in line and "ertificate" not in line
