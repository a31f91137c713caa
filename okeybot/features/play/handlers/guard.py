"""What comes before any tap at a table: whose process it is, and whether the person may."""

from cachetools import LRUCache

from okeybot.chat.actions import AtOwnSeat, AtTable, BesideTable
from okeybot.chat.codec import Action
from okeybot.chat.feature import Proceed, locates, wraps
from okeybot.chat.tap import Tap
from okeybot.core.core import Core
from okeybot.features.play.actions import NextHand
from okeybot.tables import Stage, TableInfo


class TableGuard:
    def __init__(self, core: Core) -> None:
        self._tables, self._store = core.tables, core.table_store
        self._servers: LRUCache[int, int | None] = LRUCache(10_000)  # by table

    @locates
    async def server_of(self, action: AtTable) -> int | None:
        if self._servers.get(action.table) is None:
            self._servers[action.table] = await self._store.server_of(action.table)
        return self._servers[action.table]

    @wraps
    async def check(self, action: AtTable, tap: Tap, proceed: Proceed) -> None:
        """Refuse a tap that would act in a channel where the person cannot write."""
        own_seat = isinstance(action, AtOwnSeat)
        if not (isinstance(action, BesideTable) or (own_seat and not tap.in_dm)):
            table = await self._tables.find(action.table)
            if (
                table
                and not table.info.solo
                and (not own_seat or _would_post(action, table.info, tap))
            ):
                await tap.check_may_write(table.info.server_id, table.info.channel_id)
        await proceed()


def _would_post(action: Action, info: TableInfo, tap: Tap) -> bool:
    """Whether a tap in DMs brings a new public message. A hand may always be played out."""
    anew = isinstance(action, NextHand) or info.stage is Stage.PAUSED
    return anew and tap.interaction.client.get_channel(info.channel_id) is not None
