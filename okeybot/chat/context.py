"""What every handler and message needs of Discord."""

import asyncio
from typing import Protocol
from weakref import WeakSet

from okeybot.chat.draw_queue import DrawQueue
from okeybot.chat.faces import Faces
from okeybot.chat.transport.api import MessageApi
from okeybot.chat.transport.client import Client
from okeybot.chat.ui.emojis import TileEmojis
from okeybot.core.core import Core
from okeybot.core.limits import RateLimit
from okeybot.core.scheduler import Scheduler
from okeybot.text import N_

MOST_COSTLY, COSTLY_WINDOW = 6, 60  # for one person, in seconds
MOST_POSTS, POST_WINDOW = 3, 600
TOO_COSTLY = N_("You are asking for a lot at once: try again in {seconds} s.")
TOO_MANY_POSTS = N_("You have posted a lot just now: try again in {minutes} min.")


class DeletionWatcher(Protocol):
    def deleted(self, message_ids: set[int]) -> None: ...


class Chat:
    def __init__(self, client: Client, core: Core) -> None:
        self.core, self.emojis, self.scheduler = core, TileEmojis(), Scheduler(core.now)
        self.api = MessageApi(client, self.scheduler, core.processes.shards.part)
        self.faces = Faces(self.api, core.people, self.scheduler)
        core.processes.follow_people(self.faces.drop)
        self.queue = DrawQueue(self.scheduler)
        self.offline_shards: set[int] = set()
        self.closing = False
        self.taps: dict[asyncio.Task[object], int] = {}  # being served, with who made each
        self.costly = RateLimit(MOST_COSTLY, COSTLY_WINDOW, TOO_COSTLY)
        self.posts = RateLimit(MOST_POSTS, POST_WINDOW, TOO_MANY_POSTS)
        # Each public message's way of hearing that messages were deleted, while it lives.
        self.watchers: WeakSet[DeletionWatcher] = WeakSet()

    def messages_deleted(self, message_ids: set[int]) -> None:
        for watcher in list(self.watchers):
            watcher.deleted(message_ids)
