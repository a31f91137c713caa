"""The REST routes that the bot uses. Each takes the stand-in, the call and the path's values."""

from testkit.standin import errors
from testkit.standin.commands import ENTRY_POINT, as_listed, check_commands
from testkit.standin.messages import EPHEMERAL, SILENT, Message
from testkit.standin.world import (
    ATTACH_FILES,
    CREATE_THREADS,
    READ_HISTORY,
    SEND_IN_THREADS,
    SEND_MESSAGES,
    snowflake,
)

ROUTES = []


def route(method, path):
    def register(handler):
        ROUTES.append((method, path, handler))
        return handler

    return register


@route("GET", "/users/@me")
def me(discord, call):
    return discord.bot.json()


@route("GET", "/applications/@me")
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
        "session_start_limit": limit | {"max_concurrency": gateway.max_concurrency},
    }


@route("GET", "/applications/{app}/commands")
def commands(discord, call, app):
    translated = call.query.get("with_localizations") in ("1", "true")
    return [as_listed(command, translated) for command in discord.commands]


@route("PUT", "/applications/{app}/commands")
def sync_commands(discord, call, app):
    check_commands(call.body)
    if has_entry_point(discord.commands) and not has_entry_point(call.body):
        raise errors.entry_point_dropped()
    ids = {command["name"]: command["id"] for command in discord.commands}
    discord.commands = [
        command | {"id": ids.get(command["name"]) or str(snowflake()), "application_id": app}
        for command in call.body
    ]
    return discord.commands


def has_entry_point(commands):
    return any(command.get("type") == ENTRY_POINT for command in commands)


@route("GET", "/applications/{app}/emojis")
def emojis(discord, call, app):
    return {"items": list(discord.emojis.values())}


@route("POST", "/applications/{app}/emojis")
def add_emoji(discord, call, app):
    name, number = call.body["name"], snowflake()
    if any(name == emoji["name"] for emoji in discord.emojis.values()):
        raise errors.invalid("name", "APPLICATION_EMOJI_NAME_ALREADY_TAKEN", "The name is taken.")
    if len(call.body["image"]) * 3 // 4 > 256 * 1024:
        raise errors.invalid("image", "BINARY_TYPE_MAX_SIZE", "File cannot be larger than 256 kb.")
    discord.emojis[number] = {"id": str(number), "name": name}
    return discord.emojis[number]


@route("POST", "/users/@me/channels")
def open_dm(discord, call):
    return discord.dms[int(call.body["recipient_id"])].json()


def guild_named(discord, name):
    guild = next((each for each in discord.guilds if str(each.id) == name), None)
    if not (guild and guild.has_bot):
        raise errors.unknown_guild()
    return guild


@route("GET", "/guilds/{guild}")
def fetch_guild(discord, call, guild):
    return guild_named(discord, guild).brief_json()


@route("GET", "/guilds/{guild}/members/{user}")
def fetch_member(discord, call, guild, user):
    members = guild_named(discord, guild).members | {discord.bot.id: discord.bot}
    if int(user) not in members:
        raise errors.unknown_member()
    return members[int(user)].member_json()


def channel_named(discord, name):
    channel = discord.channels.get(int(name))
    if not channel:
        raise errors.unknown_channel()
    channel.check_access()
    return channel


def message_named(channel, name):
    message = channel.messages.get(int(name))
    if not message or message.flags & EPHEMERAL:
        raise errors.unknown_message()
    return message


@route("GET", "/channels/{channel}")
def fetch_channel(discord, call, channel):
    return channel_named(discord, channel).json()


@route("POST", "/channels/{channel}/threads")
@route("POST", "/channels/{channel}/messages/{message}/threads")
def open_thread(discord, call, channel, message=None):
    channel, form = channel_named(discord, channel), errors.Form()
    channel.require(CREATE_THREADS, errors.missing_access)
    form.length(call.body.get("name"), ("name",), 1, 100)
    form.check()
    traits = {"awake_for": call.body.get("auto_archive_duration", 1440)}
    if message:  # the thread takes its id
        traits["id"] = message_named(channel, message).id
    return discord.add_thread(channel, call.body["name"], owner=discord.bot, **traits).json()


@route("PUT", "/channels/{channel}/thread-members/{user}")
def add_thread_member(discord, call, channel, user):
    channel_named(discord, channel).members.add(int(user))


@route("GET", r"/users/{user:\d+}")
def fetch_user(discord, call, user):
    if int(user) not in discord.dms:
        raise errors.ApiError(404, 10013, "Unknown User")
    return discord.dms[int(user)].recipient.json()


@route("PATCH", "/channels/{channel}")
def edit_thread(discord, call, channel):
    thread = channel_named(discord, channel)
    if thread.shut:
        raise errors.thread_locked()
    archived = call.body.get("archived", thread.archived)
    if thread.archived and archived:
        raise errors.thread_archived(400)
    awake_for = call.body.get("auto_archive_duration", thread.awake_for)
    discord.change(thread, archived=archived, awake_for=awake_for)
    return thread.json()


@route("GET", "/channels/{channel}/messages")
def history(discord, call, channel):
    channel = channel_named(discord, channel)
    newest_first = sorted(channel.messages.values(), key=lambda message: -message.id)
    public = [each.json() for each in newest_first if not each.flags & EPHEMERAL]
    return public[: int(call.query["limit"])] if channel.permissions & READ_HISTORY else []


@route("POST", "/channels/{channel}/messages")
def send(discord, call, channel):
    channel, body = channel_named(discord, channel), call.body
    if channel.recipient and channel.recipient.dms_closed:
        raise errors.dms_closed()
    if channel.parent:
        channel.require(SEND_IN_THREADS, errors.missing_access)
    else:
        channel.require(SEND_MESSAGES)
    if call.files:
        channel.require(ATTACH_FILES)
    form, nonce = errors.Form(), body.get("nonce")
    form.length(str(nonce), ("nonce",), 0, 25)
    form.check()
    if not (body.get("enforce_nonce") and nonce and nonce in channel.nonces):
        message = Message(discord, channel, replies_to=replied_to(channel, body))
        channel.nonces[nonce] = discord.post(message, body, call.files)
        if not (body.get("flags") or 0) & SILENT:
            notify(discord, message)
    return channel.nonces[nonce].json()


def notify(discord, message):
    """A lock screen shows a message's content, and so nothing of a Components V2 message."""
    channel = message.channel
    called = [discord.dms[each].recipient for each in message.mentioned if each in discord.dms]
    for user in [channel.recipient] if channel.recipient else called:
        user.notifications.append(message.content)
        if channel.parent:
            channel.members.add(user.id)


def replied_to(channel, body):
    if not (reference := body.get("message_reference")):
        return None
    channel.require(READ_HISTORY, errors.reply_without_history)
    message = channel.messages.get(int(reference["message_id"]))
    if message and not message.flags & EPHEMERAL:
        return message
    if reference.get("fail_if_not_exists", True):
        raise errors.invalid("message_reference", "REPLIES_UNKNOWN_MESSAGE", "Unknown message")
    return None


@route("GET", "/channels/{channel}/messages/{message}")
def fetch(discord, call, channel, message):
    channel = channel_named(discord, channel)
    channel.require(READ_HISTORY, errors.missing_access)
    return message_named(channel, message).json()


@route("PATCH", "/channels/{channel}/messages/{message}")
def edit(discord, call, channel, message):
    message = message_named(channel_named(discord, channel), message)
    if call.files:
        message.channel.require(ATTACH_FILES)
    discord.limits.count_edit(message)
    return discord.edit(message, call.body, call.files).json()


@route("DELETE", "/channels/{channel}/messages/{message}")
def delete(discord, call, channel, message):
    channel = channel_named(discord, channel)
    if channel.shut and channel.archived:
        raise errors.thread_archived(403)
    discord.delete(message_named(channel, message))


def interaction_of(discord, token):
    if token not in discord.interactions:
        raise errors.invalid_token()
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
