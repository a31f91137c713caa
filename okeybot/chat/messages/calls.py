"""A lobby's mentions. Each is tried once: a call that comes late or twice is worse than none."""

import logging
import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta

from okeybot.chat.messages.live import Shared
from okeybot.chat.parts import Screen
from okeybot.chat.permissions import lacking_in
from okeybot.chat.screens.calls import warning_screen
from okeybot.chat.transport.api import MessageApi
from okeybot.chat.transport.faults import Fault, describe, fault_of
from okeybot.chat.transport.refs import MessageRef
from okeybot.service.tables import Subscriber
from okeybot.tables import Stage, Table, TableInfo
from okeybot.tables.clock import alarm_for
from okeybot.tables.lobby import host_of
from okeybot.text import translator

log = logging.getLogger(__name__)


async def notify(
    api: MessageApi, channel_id: int, screen: Screen, people: Sequence[int], role: int | None = None
) -> MessageRef | None:
    """None if it did not get through."""
    if lacking_in(api.client, channel_id):
        return None
    try:
        nonce = secrets.randbits(63)
        return await api.announce(channel_id, screen, nonce, people=people, role=role)
    except Exception as error:
        if fault_of(error) is Fault.BUG:
            raise
        log.info("A call did not get through: %s", describe(error))
        return None


class LobbyWarnings(Subscriber):
    """Mentions the host of a lobby that is about to close, for as long as that is so."""

    def __init__(self, shared: Shared) -> None:
        self._shared = shared
        self._posted: dict[int, tuple[datetime, MessageRef]] = {}  # with the last activity

    def warn(self, table: Table) -> None:
        tables = self._shared.app.tables
        if table.info.stage is Stage.LOBBY and (alarm := alarm_for(table, tables.pace)):
            closes = tables.now() + timedelta(seconds=alarm.warning)
            self._shared.tasks.start(self._post(table.info, closes))

    def changed(self, table: Table, before: Table | None) -> None:
        if table.id in self._posted and self._posted[table.id][0] != table.info.since:
            self._shared.tasks.start(self._shared.api.delete(self._posted.pop(table.id)[1]))

    async def _post(self, info: TableInfo, closes: datetime) -> None:
        screen = warning_screen(info, closes, translator(info.language))
        if ref := await notify(self._shared.api, info.channel_id, screen, [host_of(info).id]):
            self._posted[info.id] = info.since, ref
            self.changed(await self._shared.app.tables.look(info.id), None)
