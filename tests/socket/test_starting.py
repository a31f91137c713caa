"""Whatever keeps the bot from starting gets one clear line."""

import asyncio
import socket
import sqlite3

import pytest

from testkit.standin import errors, hurried
from testkit.standin.parties import Party
from testkit.standin.process import Bot, until
from testkit.standin.proxy import Proxy
from testkit.standin.weather import Fault, Weather
from testkit.store.databases import sql

pytestmark = pytest.mark.usefixtures("new_database")  # where a `Bot` looks for it

DOCTOR = ("-m", "okeybot", "doctor")
WAITING = (*hurried.PROGRAM, "--wait")


async def refusal(bot, exit_code):
    assert await bot.run() == exit_code, bot.output
    (line,) = bot.output.splitlines()
    return line


async def test_a_missing_token_is_named(discord, tmp_path):
    assert "DISCORD_TOKEN is not set" in await refusal(Bot(discord, tmp_path, token=None), 2)
    assert not discord.calls


async def test_a_refused_token_is_tried_once_and_not_printed(discord, tmp_path):
    line = await refusal(Bot(discord, tmp_path, token="an.outdated.one"), 2)
    assert "refused DISCORD_TOKEN" in line
    assert "outdated" not in line
    assert [call.status for call in discord.calls] == [401]


async def test_an_api_that_cannot_be_reached_is_named(discord, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        host = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        line = await refusal(Bot(discord, tmp_path, api_base=f"{host}/api/v10"), 1)
    assert f"Cannot reach Discord at {host}" in line
    assert "OKEYBOT_API_BASE" in line


async def test_a_database_from_a_newer_release_costs_no_login(discord, tmp_path):
    bot = Bot(discord, tmp_path, program=WAITING)
    await sql(bot.settings["database_url"], "UPDATE alembic_version SET version_num = '9999'")
    assert "newer release" in await refusal(bot, 2)
    assert not discord.calls


async def test_the_last_login_of_the_day_is_never_passed(discord, tmp_path):
    discord.gateway.identifies = 1000
    assert "used up today's logins" in await refusal(Bot(discord, tmp_path, log_level="error"), 1)
    assert discord.gateway.identifies == 1000


async def test_the_doctor_says_how_to_mend_each_fault_and_changes_nothing(discord, tmp_path):
    discord.application["interactions_endpoint_url"] = "https://elsewhere.invalid"
    (tmp_path / "okeybot.db").write_text("This is no database, though it is long enough for one.")
    doctor = Bot(discord, tmp_path, program=DOCTOR)
    assert await doctor.run() == 1
    assert "Traceback" not in doctor.output, doctor.output
    findings = dict(line.split(": ", 1) for line in doctor.output.splitlines())
    assert "not a database" in findings["FAIL Database"]
    assert "Okey" in findings["ok   Token"]
    assert "Clear Interactions Endpoint URL" in findings["FAIL Application"]
    assert "okeybot run" in findings["FAIL Commands"]
    assert "okeybot run" in findings["FAIL Emojis"]
    assert f"client_id={discord.bot.id}" in findings["ok   Invite link"]
    assert {call.method for call in discord.calls} == {"GET"}


async def test_commands_are_synced_after_the_login_and_only_when_they_differ(discord, tmp_path):
    async def syncs_in_a_start():
        discord.calls.clear()
        async with Bot(discord, tmp_path, program=hurried.PROGRAM):
            await until(lambda: any(call.path.endswith("/emojis") for call in discord.calls))
        paths = [call.path.rpartition("/")[2] for call in discord.calls]
        assert paths.index("commands") > len(paths) - 1 - paths[::-1].index("bot")
        return sum(call.method == "PUT" for call in discord.calls)

    assert [await syncs_in_a_start(), await syncs_in_a_start()] == [1, 0]
    discord.commands[0]["options"][0]["name_localizations"]["tr"] = "eski"
    assert await syncs_in_a_start() == 1


async def test_commands_that_discord_will_never_take_are_logged_with_the_mend(discord, tmp_path):
    discord.enable_activities()
    async with Bot(discord, tmp_path, program=hurried.PROGRAM) as bot:
        await until(lambda: discord.emojis)
        assert "code 50240: You cannot remove this app's Entry Point" in bot.output
        assert "Turn off Activities" in bot.output and bot.alive


async def test_a_passing_failure_to_register_the_commands_stops_nothing(discord, tmp_path):
    discord.weather.refuse(errors.ApiError(503, 0, "Unavailable"), "sync_commands")
    async with Bot(discord, tmp_path, program=hurried.PROGRAM) as bot:
        await until(lambda: discord.emojis)
        assert "The commands stay as Discord last had them: HTTP 503" in bot.output


async def test_a_place_that_can_never_hold_the_database_is_not_waited_for(discord, tmp_path):
    (tmp_path / "data").touch()
    bot = Bot(discord, tmp_path, program=WAITING, database_url="sqlite:///data/okey.db")
    assert f"{tmp_path / 'data'} is not a folder" in await refusal(bot, 2)
    assert not discord.calls


async def test_it_waits_out_the_database_and_then_discord_for_one_login(discord, tmp_path):
    discord.weather = Weather(failing=1, faults=(Fault.ERROR_503,))
    other_program = sqlite3.connect(tmp_path / "okeybot.db", isolation_level=None)
    other_program.execute("BEGIN IMMEDIATE")
    bot = Bot(discord, tmp_path, program=WAITING)
    starting = asyncio.create_task(bot.start())
    try:
        await until(lambda: bot.process and "has it locked. Trying again" in bot.output)
        assert not discord.calls
        other_program.close()
        await until(lambda: "answered 503" in bot.output)
        discord.weather = Weather()
        await starting
        await Party(discord, 1).sit()
    finally:
        await bot.kill()
    assert discord.gateway.identifies == 1


async def test_every_call_and_the_gateway_go_through_the_proxy(discord, tmp_path):
    async with Proxy(discord, "ayse:s3cret") as proxy:
        wrong = Bot(discord, tmp_path, proxy=proxy.url.replace("s3cret", "guessed"))
        line = await refusal(wrong, 2)
        assert "another name or password" in line and "guessed" not in line

        async with Bot(discord, tmp_path, program=hurried.PROGRAM, proxy=proxy.url) as bot:
            party = await Party(discord, 2).sit()
            await until(lambda: party.public)
            discord.gateway.drop()
            await until(lambda: discord.gateway.connected)
            assert discord.gateway.sessions[0].connection.proxied
    assert {call.by_token for call in discord.calls} == {True, False}
    assert all(call.proxied for call in discord.calls)
    assert "s3cret" not in bot.output
