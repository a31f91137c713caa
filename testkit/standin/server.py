"""A small Discord on loopback, for what SimCord skips: HTTP, the gateway, limits and races.

async with StandIn() as discord:
    ...  # start the bot with OKEYBOT_API_BASE=discord.api_base
"""

import base64
import secrets
import ssl
from functools import partial

import trustme
from aiohttp import web

from testkit.standin import api, errors
from testkit.standin.commands import ENTRY_POINT
from testkit.standin.gateway import DIRECT_MESSAGES, GUILD_MESSAGES, Gateway
from testkit.standin.interactions import Interaction
from testkit.standin.limits import Limits
from testkit.standin.messages import EPHEMERAL
from testkit.standin.routes import ROUTES
from testkit.standin.weather import Weather
from testkit.standin.world import (
    BOT_PERMISSIONS,
    PRIVATE_THREAD,
    TEXT_CHANNEL,
    THREAD,
    Channel,
    Guild,
    User,
    snowflake,
)


class StandIn:
    """With `tls`, it has a certificate from `authority`, which no machine trusts."""

    def __init__(self, *, tls=False):
        self.bot = User("Okey", bot=True)
        name = base64.b64encode(str(self.bot.id).encode()).decode().rstrip("=")
        self.token = f"{name}.{secrets.token_hex(3)}.{secrets.token_hex(19)}"
        self.authority = trustme.CA() if tls else None
        self.application = {}  # what its owner changed in the developer portal
        self.set_install(["applications.commands", "bot"], BOT_PERMISSIONS)
        self.commands = []
        self.emojis = {}
        self.guilds = []
        self.channels = {}
        self.dms = {}  # by user id
        self.interactions = {}  # by token
        self.files = {}  # each attachment's bytes, by its id
        self.calls = []
        self.written = 0  # messages sent or edited
        self.proxy_ports = set()
        self.backdating = 0  # seconds: new messages are born this old
        # Two things that are reported of Components V2, and that Discord's docs do not say.
        self.lists_attachments = True  # if not, only a component names its attachment
        self.ignores_new_pictures = False  # in an edit
        self.weather = Weather()
        self.limits = Limits()
        self.gateway = Gateway(self)

    async def __aenter__(self):
        app = web.Application(client_max_size=10 * 2**20)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/attachments/{channel}/{number}/{name}", self._download)
        app.router.add_get("/avatars/{user}/{name}", self._avatar)
        for method, path, handler in ROUTES:
            app.router.add_route(method, f"/api/v10{path}", partial(api.serve, self, handler))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        tls, secure = None, "s" if self.authority else ""
        if self.authority:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            self.authority.issue_cert("127.0.0.1").configure_cert(tls)
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024, ssl_context=tls).start()
        self.port = self._runner.addresses[0][1]
        self.origin = f"http{secure}://127.0.0.1:{self.port}"
        self.api_base = f"{self.origin}/api/v10"
        self.gateway.url = f"ws{secure}://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        self.gateway.drop()
        await self._runner.cleanup()

    async def _avatar(self, request):
        return web.Response(body=self.dms[int(request.match_info["user"])].recipient.picture)

    async def _download(self, request):
        if (data := self.files.get(request.match_info["number"])) is None:
            raise web.HTTPNotFound
        return web.Response(body=data)

    def came_by_proxy(self, request):
        peer = request.get_extra_info("peername")
        return bool(peer) and peer[1] in self.proxy_ports

    # What the application's owner does

    def set_install(self, scopes=("applications.commands",), permissions=0):
        """What the Add App button asks for. By default, as in a new application: no bot user."""
        asked = {"scopes": list(scopes), "permissions": str(permissions)}
        self.application["install_params"] = asked
        self.application["integration_types_config"] = {"0": {"oauth2_install_params": asked}}

    def enable_activities(self):
        """Discord then adds a command, which no sync may drop."""
        ids = {"id": str(snowflake()), "application_id": str(self.bot.id)}
        launch = {"name": "launch", "description": "Launch an activity", "handler": 2}
        self.commands.append(ids | launch | {"type": ENTRY_POINT})

    # What a server's moderators do

    def add_channel(self, kind=TEXT_CHANNEL, *, guild=None, **traits):
        """By default in a server of its own, with these `Guild` traits."""
        channel = self._add(Channel(guild or Guild(**traits), kind=kind))
        if guild:
            self.dispatch(guild, "CHANNEL_CREATE", channel.json())
        else:
            self.guilds.append(channel.guild)
            self.dispatch(channel.guild, "GUILD_CREATE", channel.guild.json(self.bot))
        return channel

    def add_thread(self, parent, name="thread", *, private=False, owner=None, **traits):
        """A private one does not have the bot in it."""
        kind = PRIVATE_THREAD if private else THREAD
        thread = self._add(
            Channel(
                parent.guild, None, kind, parent, name, owner=owner, joined=not private, **traits
            )
        )
        if thread.joined:
            self.dispatch(thread.guild, "THREAD_CREATE", thread.json())
        return thread

    def _add(self, channel):
        channel.guild.channels.append(channel)
        self.channels[channel.id] = channel
        return channel

    def change(self, channel, **changes):
        """Set `allowed`, `denied`, `archived`, `locked` or `joined`, and tell the bot."""
        for name, value in changes.items():
            assert hasattr(channel, name), name
            setattr(channel, name, value)
        if channel.joined:
            event = "THREAD_UPDATE" if channel.parent else "CHANNEL_UPDATE"
            self.dispatch(channel.guild, event, channel.json())

    def delete_channel(self, channel):
        del self.channels[channel.id]
        channel.guild.channels.remove(channel)
        event = "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE"
        self.dispatch(channel.guild, event, channel.json())

    def invite_bot(self, guild):
        guild.has_bot = True
        self.dispatch(guild, "GUILD_CREATE", guild.json(self.bot))

    def kick(self, guild, user):
        """Of a person the bot hears nothing: that takes a privileged intent."""
        if user is self.bot:
            self.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)})
            guild.has_bot = False
        else:
            del guild.members[user.id]

    def dispatch(self, guild, event, data):
        if guild.has_bot and (session := self.gateway.session_for(guild)):
            session.dispatch(event, data)

    # People and messages

    def add_user(self, name, guild=None):
        user = User(name)
        dm = self.dms[user.id] = Channel(recipient=user)
        self.channels[dm.id] = dm
        if guild:
            guild.members[user.id] = user
        return user

    def interact(self, user, channel, data, clicked=None):
        interaction = Interaction(self, user, channel, data, clicked)
        self.interactions[interaction.token] = interaction
        if session := self.gateway.session_for(channel.guild):
            session.dispatch("INTERACTION_CREATE", interaction.json())
        return interaction

    def post(self, message, body=None, files=()):
        """Without a body, the message is the bot thinking."""
        channel, ephemeral = message.channel, message.flags & EPHEMERAL
        channel.check_thread(editing=False, ephemeral=ephemeral)
        if body is not None:
            self._write(message, body, files)
        if channel.archived and not ephemeral:
            self.change(channel, archived=False)
        channel.messages[message.id] = message
        self._announce("MESSAGE_CREATE", message)
        return message

    def edit(self, message, body, files):
        if message.deleted:
            raise errors.unknown_message()
        message.channel.check_thread(editing=True, ephemeral=message.flags & EPHEMERAL)
        self._write(message, body, files)
        self._announce("MESSAGE_UPDATE", message)
        return message

    def delete(self, message):
        if not message.channel.messages.pop(message.id, None):
            raise errors.unknown_message()
        message.deleted = True
        message.drop_files()
        self._announce("MESSAGE_DELETE", message)

    def _write(self, message, body, files):
        if files and message.channel.guild and message.channel.guild.uploads_limited:
            raise errors.ApiError(403, 400001, "Access to file uploads has been limited")
        message.write(body, files)
        self.written += 1

    def _announce(self, event, message):
        channel = message.channel
        for watcher in channel.watchers:
            watcher(message)
        # To the gateway, an ephemeral message is a direct one.
        guild = None if message.flags & EPHEMERAL else channel.guild
        session = self.gateway.session_for(guild)
        if guild and not (guild.has_bot and channel.joined):
            return
        if session and session.intents & (GUILD_MESSAGES if guild else DIRECT_MESSAGES):
            gone = {"id": str(message.id), "channel_id": str(channel.id)}
            data = gone if message.deleted else message.json()
            session.dispatch(event, data | ({"guild_id": str(guild.id)} if guild else {}))
