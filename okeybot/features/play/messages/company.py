"""Gathers what a table's screens show of its people, beside the game."""

from contextlib import suppress

from cachetools import TTLCache

from okeybot.chat.faces import Faces
from okeybot.core.locks import Locks
from okeybot.core.subscriber import Subscriber
from okeybot.db.errors import StoreError
from okeybot.features.play.screens.company import Company
from okeybot.features.scores.screens.plates import Portraits
from okeybot.features.scores.store.awards import AwardStore
from okeybot.features.talk.service import TableTalk
from okeybot.pictures import Badge
from okeybot.tables import Role, Table, TableInfo

MOST_TABLES, KEPT_FOR = 5000, 900  # seconds


class Companies(Subscriber):
    """Gathers the faces, badges and talk of each table's people.

    A table's badges are read once a hand. Faces and talk are in memory already.
    """

    def __init__(self, faces: Faces, awards: AwardStore, talk: TableTalk) -> None:
        self._faces, self._awards, self._talk, self._locks = faces, awards, talk, Locks()
        self._badges: TTLCache[int, dict[int, Badge]] = TTLCache(MOST_TABLES, KEPT_FOR)

    async def read_badges(self, table: Table) -> None:
        if table.match and table.id not in self._badges:
            async with self._locks[table.id]:
                with suppress(StoreError):  # a plate can do without
                    if table.id not in self._badges:
                        best = await self._awards.best(table.info.server_id, _ids(table.info))
                        self._badges[table.id] = best

    def at(self, info: TableInfo) -> Company:
        portraits = Portraits(self._faces.of(_ids(info)), self._badges.get(info.id, {}))
        return Company(portraits, self._talk.at(info.id))

    def changed(self, table: Table, before: Table | None) -> None:
        if before and (table.closed or table.hand_number != before.hand_number):
            self._badges.pop(table.id, None)

    async def forget(self, person_id: int) -> None:
        for badges in self._badges.values():
            badges.pop(person_id, None)


def _ids(info: TableInfo) -> list[int]:
    return [each.id for each in info.people(Role.SEATED, Role.LEFT) if not each.forgotten]
