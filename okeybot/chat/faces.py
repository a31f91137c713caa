"""People's Discord pictures: fetched in the background, and kept only in memory."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import aiohttp
import discord
from cachetools import TTLCache

from okeybot.chat.transport.api import MessageApi
from okeybot.chat.transport.faults import LoggedOut
from okeybot.core.store.preferences import PersonStore
from okeybot.core.subscriber import Subscriber
from okeybot.core.tasks import BackgroundTasks
from okeybot.db.errors import StoreError, Unreadable
from okeybot.pictures.faces import FACE_FETCH_SIZE, Face, read_face

MOST_FACES = 600  # of 19 kB each
KEPT_FOR = 3600  # seconds

_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, LoggedOut, StoreError, Unreadable)


class _Known(NamedTuple):
    key: str | None  # Discord's hash, which changes with the picture
    face: Face | None = None


class Faces(Subscriber):
    """A cache of people's pictures that never makes a caller wait.

    Until a picture has come, and if it never does, an initial stands in.
    """

    def __init__(self, api: MessageApi, people: PersonStore, tasks: BackgroundTasks) -> None:
        self._api, self._people, self._tasks = api, people, tasks
        self._known: TTLCache[int, _Known] = TTLCache(MOST_FACES, KEPT_FOR)

    def of(self, person_ids: Iterable[int | None]) -> dict[int, Face]:
        """Return the pictures that are in memory, by person.

        Those that are not are fetched for next time.
        """
        faces = {}
        for person_id in filter(None, person_ids):
            if (known := self._known.get(person_id)) is None and person_id > 0 and self._has_room():
                self._known[person_id] = _Known(None)
                self._tasks.start(self._look_up(person_id))
            elif known and known.face:
                faces[person_id] = known.face
        return faces

    def saw(self, person_id: int, avatar: discord.Asset | None) -> None:
        """Note the picture that a tap names, and fetch it if it is new."""
        key, known = avatar.key if avatar else None, self._known.get(person_id)
        if known and known.key == key:
            self._known[person_id] = known  # for another while
            return
        if known or self._has_room():
            self._known[person_id] = _Known(key)
            if avatar:
                self._tasks.start(self._fetch(person_id, avatar))

    async def forget(self, person_id: int) -> None:
        self.drop(person_id)

    def drop(self, person_id: int | None) -> None:
        """Forget the picture of one person, or of all, whose settings may have changed."""
        if person_id is None:
            self._known.clear()
        else:
            self._known.pop(person_id, None)

    def _has_room(self) -> bool:
        """Whether the cache has room for one more picture.

        Pushing another out would have a crowd fetched at every turn.
        """
        return len(self._known) < self._known.maxsize

    async def _look_up(self, person_id: int) -> None:
        with suppress(*_FAILURES):
            if (await self._people.get(person_id)).face:
                async with self._api.call(urgent=False):
                    user = await self._api.client.fetch_user(person_id)
                self.saw(person_id, user.avatar)

    async def _fetch(self, person_id: int, avatar: discord.Asset) -> None:
        with suppress(*_FAILURES):
            if (await self._people.get(person_id)).face:
                data = await avatar.with_size(FACE_FETCH_SIZE).with_format("png").read()
                face = await asyncio.to_thread(read_face, data)
                if self._known.get(person_id) == _Known(avatar.key):  # and not turned off since
                    self._known[person_id] = _Known(avatar.key, face)
