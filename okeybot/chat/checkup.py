"""What `okeybot doctor` looks at. It changes nothing, so it is safe beside a running bot."""

from collections.abc import AsyncIterator, Awaitable, Iterable
from typing import NamedTuple

import discord
from discord.app_commands import AppCommand, CommandTree, Group

from okeybot.chat.bot import OkeyBot
from okeybot.chat.connection import (
    PORTAL,
    CannotRun,
    explained,
    invite_link,
    point_at_api,
    token_in,
)
from okeybot.chat.emojis import EMOJI_NAMES
from okeybot.settings import Settings
from okeybot.store import StoreError, inspect_database


class Finding(NamedTuple):
    subject: str
    well: bool
    line: str  # for a fault, with its mend


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    async def check(subject: str, look: Awaitable[str]) -> Finding:
        try:
            with explained(settings):
                return Finding(subject, True, await look)
        except (CannotRun, StoreError) as fault:
            return Finding(subject, False, str(fault))

    point_at_api(settings)
    yield await check("Database", inspect_database(settings.database_url))
    # A bare client, since the bot's own login would claim the database and sync the commands.
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        yield (login := await check("Token", _log_in(client, settings)))
        if login.well:
            yield await check("Application", _application(client))
            yield await check("Commands", _commands(client, OkeyBot(settings)))
            yield await check("Emojis", _emojis(client))
            yield Finding("Invite link", True, invite_link(client))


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
    return f"{application.name} (servers: {application.approximate_guild_count})"


async def _commands(client: discord.Client, bot: OkeyBot) -> str:
    ours = _spelled(each for each in bot.tree.get_commands() if isinstance(each, Group))
    registered = _spelled(await CommandTree(client).fetch_commands())
    if not registered:
        raise CannotRun("None is registered yet. Start `okeybot run`, which registers them.")
    if odd := ours ^ registered:
        raise CannotRun(
            f"Discord's list differs in {', '.join(sorted(odd))}. "
            "Restart `okeybot run`, and stop any other program that uses this token."
        )
    return f"all {len(ours)} are registered"


def _spelled(groups: Iterable[Group | AppCommand]) -> set[str]:
    return {
        f"/{group.name} {command.name}"
        for group in groups
        for command in (group.commands if isinstance(group, Group) else group.options)
    }


async def _emojis(client: discord.Client) -> str:
    uploaded = {emoji.name for emoji in await client.fetch_application_emojis()}
    if missing := [name for name in EMOJI_NAMES.values() if name not in uploaded]:
        raise CannotRun(
            f"{len(missing)} of {len(EMOJI_NAMES)} are missing, so buttons show plainer marks. "
            "Start or restart `okeybot run`, which uploads them."
        )
    return f"all {len(EMOJI_NAMES)} are uploaded"
