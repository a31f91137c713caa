"""The REST routes that the bot uses. Each takes the stand-in, the call and the path's values."""

from tests.standin.messages import EPHEMERAL, Message, require
from tests.standin.world import ApiError, snowflake

ROUTES = []


def route(method, path):
    def register(handler):
        ROUTES.append((method, path, handler))
        return handler

    return register


@route("GET", "/users/@me")
def me(discord, call):
    return discord.bot.json()


@route("GET", "/oauth2/applications/@me")
def application(discord, call):
    return {
        "id": str(discord.bot.id),
        "name": discord.bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": discord.bot.json(),
        "verify_key": "",
        "flags": 0,
        "approximate_guild_count": len(discord.guilds),
    } | discord.application


@route("GET", "/gateway/bot")
def gateway(discord, call):
    gateway = discord.gateway
    limit = {"total": 1000, "remaining": 1000 - gateway.identifies, "reset_after": 3_600_000}
    return {
        "url": gateway.url,
        "shards": gateway.recommended_shards,
        "session_start_limit": limit | {"max_concurrency": 1},
    }


@route("GET", "/applications/{app}/commands")
def commands(discord, call, app):
    return discord.commands


@route("PUT", "/applications/{app}/commands")
def sync_commands(discord, call, app):
    ids = {command["name"]: command["id"] for command in discord.commands}
    discord.commands = [
        command | {"id": ids.get(command["name"]) or str(snowflake()), "application_id": app}
        for command in call.body
    ]
    return discord.commands


@route("GET", "/applications/{app}/emojis")
def emojis(discord, call, app):
    return {"items": list(discord.emojis.values())}


@route("POST", "/applications/{app}/emojis")
def add_emoji(discord, call, app):
    name, number = call.body["name"], snowflake()
    require(all(name != emoji["name"] for emoji in discord.emojis.values()), "the name is taken")
    require(len(call.body["image"]) * 3 // 4 <= 256 * 1024, "the image is too large")
    discord.emojis[number] = {"id": str(number), "name": name}
    return discord.emojis[number]


@route("POST", "/users/@me/channels")
def open_dm(discord, call):
    return discord.dms[int(call.body["recipient_id"])].json()


def channel_named(discord, name):
    channel = discord.channels.get(int(name))
    if not channel:
        raise ApiError(404, 10003, "Unknown Channel")
    if channel.forbidden:
        raise ApiError(403, 50001, "Missing Access")
    return channel


def message_named(discord, channel, name):
    message = channel_named(discord, channel).messages.get(int(name))
    if not message or message.flags & EPHEMERAL:
        raise ApiError(404, 10008, "Unknown Message")
    return message


@route("POST", "/channels/{channel}/messages")
def send(discord, call, channel):
    channel = channel_named(discord, channel)
    if channel.recipient and channel.recipient.dms_closed:
        raise ApiError(403, 50007, "Cannot send messages to this user")
    nonce = call.body.get("nonce")
    require(len(str(nonce)) <= 25, "the nonce is too long")
    if not (call.body.get("enforce_nonce") and nonce and nonce in channel.nonces):
        channel.nonces[nonce] = discord.post(Message(channel, discord.bot), call.body, call.files)
    return channel.nonces[nonce].json()


@route("PATCH", "/channels/{channel}/messages/{message}")
def edit(discord, call, channel, message):
    return discord.edit(message_named(discord, channel, message), call.body, call.files).json()


@route("DELETE", "/channels/{channel}/messages/{message}")
def delete(discord, call, channel, message):
    discord.delete(message_named(discord, channel, message))


def interaction_of(discord, token):
    if token not in discord.interactions:
        raise ApiError(401, 50027, "Invalid Webhook Token")
    return discord.interactions[token]


@route("POST", "/interactions/{interaction}/{token}/callback")
def answer(discord, call, interaction, token):
    response = interaction_of(discord, token).answer(call.body, call.files)
    return response if call.query.get("with_response") in ("1", "true") else None


@route("POST", "/webhooks/{app}/{token}")
def follow_up(discord, call, app, token):
    return interaction_of(discord, token).follow_up(call.body, call.files).json()


@route("GET", "/webhooks/{app}/{token}/messages/{message}")
def fetch_by_token(discord, call, app, token, message):
    return interaction_of(discord, token).message(message).json()


@route("PATCH", "/webhooks/{app}/{token}/messages/{message}")
def edit_by_token(discord, call, app, token, message):
    message = interaction_of(discord, token).message(message)
    return discord.edit(message, call.body, call.files).json()


@route("DELETE", "/webhooks/{app}/{token}/messages/{message}")
def delete_by_token(discord, call, app, token, message):
    discord.delete(interaction_of(discord, token).message(message))
