"""A lobby's mentions. Each is tried once: a call that comes late or twice is worse than none."""

from datetime import datetime, timedelta

from okeybot.chat.context import Chat
from okeybot.chat.messages.calls import notify
from okeybot.chat.transport.refs import MessageRef
from okeybot.core.subscriber import Subscriber
from okeybot.features.lobby.screens.calls import warning_screen
from okeybot.tables import Stage, Table, TableInfo
from okeybot.tables.clock import alarm_for
from okeybot.tables.lobby import host_of
from okeybot.text import translator


class LobbyWarnings(Subscriber):
    """Mentions the host of a lobby that is about to close, for as long as that is so."""

    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self._posted: dict[int, tuple[datetime, MessageRef]] = {}  # with the last activity

    def warn(self, table: Table) -> None:
        tables = self._chat.core.tables
        if table.info.stage is Stage.LOBBY and (alarm := alarm_for(table, tables.pace)):
            closes = tables.now() + timedelta(seconds=alarm.warning)
            self._chat.scheduler.start(self._post(table.info, closes))

    def changed(self, table: Table, before: Table | None) -> None:
        if table.id in self._posted and self._posted[table.id][0] != table.info.since:
            self._chat.scheduler.start(self._chat.api.delete(self._posted.pop(table.id)[1]))

    async def _post(self, info: TableInfo, closes: datetime) -> None:
        screen = warning_screen(info, closes, translator(info.language))
        if ref := await notify(self._chat.api, info.channel_id, screen, [host_of(info).id]):
            self._posted[info.id] = info.since, ref
            self.changed(await self._chat.core.tables.get(info.id), None)
