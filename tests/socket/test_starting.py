"""Whatever keeps the bot from starting gets one clear line."""

import socket

from okeybot.store import Store
from tests.standin.process import Bot
from tests.store.databases import sql

DOCTOR = ("-m", "okeybot", "doctor")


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
    bot = Bot(discord, tmp_path)
    store = Store(bot.settings["database_url"])
    await store.open()
    await store.close()
    await sql(bot.settings["database_url"], "UPDATE alembic_version SET version_num = '9999'")
    assert "newer release" in await refusal(bot, 1)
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
