"""The checks of `okeybot doctor`. They change no data, so they are safe beside a running bot."""

from collections.abc import Awaitable, Callable
from time import perf_counter
from typing import NamedTuple

import discord
from discord.app_commands import Command, CommandTree

from okeybot.bot import OkeyBot
from okeybot.chat.connection import PORTAL, CannotRun, explained, token_in
from okeybot.chat.permissions import NAMES, invite_link
from okeybot.chat.transport.client import Client
from okeybot.chat.ui.emojis import EMOJI_NAMES
from okeybot.db.errors import StoreError
from okeybot.hosting.database import inspect_database
from okeybot.hosting.doctor_channel import ChannelCheck, Step
from okeybot.settings import Settings


class Finding(NamedTuple):
    subject: str
    well: bool
    line: str  # for a fault, with its mend


async def examine(
    settings: Settings, tell: Callable[[Finding], object], channel_id: int | None = None
) -> None:
    async def find(subject: str, look: Awaitable[str]) -> Finding:
        try:
            with explained(settings):
                return Finding(subject, True, await look)
        except (CannotRun, StoreError) as fault:
            return Finding(subject, False, str(fault))

    async def timed(step: Step) -> Finding:
        began, found = perf_counter(), await find(step[0], step[1]())
        return found._replace(line=f"{found.line} ({perf_counter() - began:.2f} s)")

    tell(await find("Database", inspect_database(settings.database_url)))
    # A bare client, since the bot's own login would claim the database.
    async with Client(settings) as client:
        tell(login := await find("Token", _log_in(client, settings)))
        if not login.well:
            return
        tell(await find("Application", _application(client)))
        tell(await find("Add App", _add_app(client)))
        tell(await find("Commands", _commands(client, OkeyBot(settings))))
        tell(await find("Emojis", _emojis(client)))
        tell(Finding("Invite link", True, invite_link(client)))
        if channel_id:
            trial = ChannelCheck(client, channel_id)
            try:
                for step in trial.steps():
                    tell(await timed(step))
            finally:  # after Ctrl+C too
                if trial.posted:
                    tell(await timed(("Delete", trial.delete)))


async def _log_in(client: discord.Client, settings: Settings) -> str:
    await client.login(token_in(settings))
    return f"logs in as {client.user}"


async def _application(client: discord.Client) -> str:
    application = await client.application_info()
    if application.interactions_endpoint_url:
        raise CannotRun(
            "Commands and clicks go to a web address, and never reach the bot. "
            f"Clear Interactions Endpoint URL at {PORTAL}, under General Information."
        )
    if application.bot_require_code_grant:
        raise CannotRun(
            "The invite link cannot work. "
            f"Turn off Requires OAuth2 Code Grant at {PORTAL}, under Bot."
        )
    public = "on: anyone can add it" if application.bot_public else "off: only you can add it"
    servers = application.approximate_guild_count
    line = f"{application.name} (servers: {servers}). Public Bot is {public}"
    if application.user_integration_config is not None:
        line += (
            ". User Install is on, but whoever adds the bot to their own apps gets no commands: "
            f"turn it off at {PORTAL}, under Installation"
        )
    return line


async def _add_app(client: discord.Client) -> str:
    """Check the profile's Add App button, which in a new application installs no bot user."""
    application = await client.application_info()
    config = application.guild_integration_config
    asked = (config and config.oauth2_install_params) or application.install_params
    if application.custom_install_url or not asked:
        return "Discord's own install link is not in use"
    if "bot" not in asked.scopes:
        raise CannotRun(
            "Discord's Add App button would install the commands without the bot. "
            f"At {PORTAL}, under Installation, set Install Link to None, "
            "or add the bot scope to Guild Install."
        )
    if unasked := [NAMES[name] for name in NAMES if not getattr(asked.permissions, name)]:
        return f"installs the bot, and leaves it to each server to allow {', '.join(unasked)}"
    return "installs the bot with the permissions that it needs"


async def _commands(client: Client, bot: OkeyBot) -> str:
    ours = {each.qualified_name for each in bot.tree.walk_commands() if isinstance(each, Command)}
    client.know_commands(await CommandTree(client).fetch_commands())
    if not client.mentions:
        raise CannotRun("None is registered yet. Start `okeybot run`, or read why in its log.")
    if odd := ours ^ set(client.mentions):
        raise CannotRun(
            f"Discord's list differs in /{', /'.join(sorted(odd))}. "
            "Stop any other program that uses this token, restart `okeybot run`, and read its log."
        )
    return f"all {len(ours)} are registered"


async def _emojis(client: discord.Client) -> str:
    uploaded = {emoji.name for emoji in await client.fetch_application_emojis()}
    if missing := [name for name in EMOJI_NAMES.values() if name not in uploaded]:
        raise CannotRun(
            f"{len(missing)} of {len(EMOJI_NAMES)} are missing, so buttons show plainer marks. "
            "Start or restart `okeybot run`, which uploads them."
        )
    return f"all {len(EMOJI_NAMES)} are uploaded"
