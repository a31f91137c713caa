"""A small Discord on loopback, for what SimCord skips: HTTP, the gateway, limits and races.

async with StandIn() as discord:
    ...  # start the bot with OKEYBOT_API_BASE=discord.api_base
"""

import base64
import secrets
from functools import partial

from aiohttp import web

from tests.standin import api
from tests.standin.gateway import DIRECT_MESSAGES, GUILD_MESSAGES, Gateway
from tests.standin.interactions import Interaction
from tests.standin.limits import Limits
from tests.standin.messages import EPHEMERAL
from tests.standin.routes import ROUTES
from tests.standin.weather import Weather
from tests.standin.world import ApiError, Channel, Guild, User


class StandIn:
    def __init__(self):
        self.bot = User("Okey", bot=True)
        name = base64.b64encode(str(self.bot.id).encode()).decode().rstrip("=")
        self.token = f"{name}.{secrets.token_hex(3)}.{secrets.token_hex(19)}"
        self.application = {}  # what its owner changed in the developer portal
        self.commands = []
        self.emojis = {}
        self.guilds = []
        self.channels = {}
        self.dms = {}  # by user id
        self.interactions = {}  # by token
        self.calls = []
        self.written = 0  # messages sent or edited
        self.weather = Weather()
        self.limits = Limits()
        self.gateway = Gateway(self)

    async def __aenter__(self):
        app = web.Application(client_max_size=10 * 2**20)
        app.router.add_get("/gateway", self.gateway.serve)
        for method, path, handler in ROUTES:
            app.router.add_route(method, f"/api/v10{path}", partial(api.serve, self, handler))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        port = self._runner.addresses[0][1]
        self.api_base = f"http://127.0.0.1:{port}/api/v10"
        self.gateway.url = f"ws://127.0.0.1:{port}/gateway"
        return self

    async def __aexit__(self, *_):
        self.gateway.drop()
        await self._runner.cleanup()

    def add_channel(self):
        """A text channel in a server of its own."""
        guild = Guild()
        channel = Channel(guild)
        guild.channels.append(channel)
        self.guilds.append(guild)
        self.channels[channel.id] = channel
        if session := self.gateway.session_for(guild):
            session.dispatch("GUILD_CREATE", guild.json(self.bot))
        return channel

    def add_user(self, name):
        user = User(name)
        dm = self.dms[user.id] = Channel(recipient=user)
        self.channels[dm.id] = dm
        return user

    def interact(self, user, channel, data, clicked=None):
        interaction = Interaction(self, user, channel, data, clicked)
        self.interactions[interaction.token] = interaction
        if session := self.gateway.session_for(channel.guild):
            session.dispatch("INTERACTION_CREATE", interaction.json())
        return interaction

    def post(self, message, body=None, files=()):
        """Without a body, the message is the bot thinking."""
        if body is not None:
            self._write(message, body, files)
        message.channel.messages[message.id] = message
        self._announce("MESSAGE_CREATE", message)
        return message

    def edit(self, message, body, files):
        self._write(message, body, files)
        self._announce("MESSAGE_UPDATE", message)
        return message

    def delete(self, message):
        if not message.channel.messages.pop(message.id, None):
            raise ApiError(404, 10008, "Unknown Message")
        message.deleted = True
        self._announce("MESSAGE_DELETE", message)

    def _write(self, message, body, files):
        if message.deleted:
            raise ApiError(404, 10008, "Unknown Message")
        message.write(body, files, self.emojis)
        self.written += 1

    def _announce(self, event, message):
        for watcher in message.channel.watchers:
            watcher(message)
        # To the gateway, an ephemeral message is a direct one.
        guild = None if message.flags & EPHEMERAL else message.channel.guild
        session = self.gateway.session_for(guild)
        if session and session.intents & (GUILD_MESSAGES if guild else DIRECT_MESSAGES):
            gone = {"id": str(message.id), "channel_id": str(message.channel.id)}
            data = gone if message.deleted else message.json()
            session.dispatch(event, data | ({"guild_id": str(guild.id)} if guild else {}))
