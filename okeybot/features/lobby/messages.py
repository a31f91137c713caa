"""The messages that a lobby posts beside its own, and takes away once their moment has passed."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from okeybot.chat.context import Chat
from okeybot.chat.messages.calls import keep_thread_awake, notify, reword
from okeybot.chat.transport.refs import MessageRef
from okeybot.chat.ui.parts import Notice
from okeybot.core.subscriber import Subscriber
from okeybot.db.errors import StoreError
from okeybot.features.lobby.model import LobbyPost, LobbyPostKind
from okeybot.features.lobby.screens.calls import thread_notice, warning_notice
from okeybot.features.lobby.store import PostStore
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.tables import Closing, Stage, Table, TableInfo
from okeybot.tables.clock import alarm_for
from okeybot.tables.lobby import host_of
from okeybot.text import translator

CLOSED_STAYS = 20  # seconds that the note of a lobby which someone closed can be read


class LobbyPosts(Subscriber):
    def __init__(self, chat: Chat, messages: PlayMessages) -> None:
        self._api, self._scheduler, self._tables = chat.api, chat.scheduler, chat.core.tables
        self._messages, self._store = messages, PostStore(chat.core.database)
        self._posts: dict[int, dict[LobbyPostKind, LobbyPost]] = {}  # by table

    async def post(
        self,
        info: TableInfo,
        kind: LobbyPostKind,
        channel_id: int,
        notice: Notice,
        people: Sequence[int],
        role: int | None = None,
    ) -> bool:
        """Mention these people, in place of the lobby's last such message. Say if it went out."""
        if ref := await notify(self._api, channel_id, notice, people, role):
            await self._keep(LobbyPost(info.id, kind, ref.address, info.since))
        return ref is not None

    async def start_thread(self, info: TableInfo, start: MessageRef) -> None:
        """Give Join to the message that a lobby's thread starts from."""
        await reword(self._api, start, thread_notice(info, translator(info.language), join=True))
        await self._keep(LobbyPost(info.id, LobbyPostKind.THREAD_START, start.address, info.since))

    async def resume(self) -> None:
        for post in await self._store.all():
            table = await self._tables.find(post.table_id)
            if table and self._tables.owns(table.info.server_id):
                self._posts.setdefault(table.id, {}).setdefault(post.kind, post)
                self._tidy(table)

    def warn(self, table: Table) -> None:
        info = table.info
        if info.stage is Stage.LOBBY and (alarm := alarm_for(table, self._tables.pace)):
            notice = warning_notice(info, alarm.warning, translator(info.language))
            host = [host_of(info).id]
            self._scheduler.start(
                self.post(info, LobbyPostKind.WARNING, info.channel_id, notice, host)
            )

    def changed(self, table: Table, before: Table | None) -> None:
        self._tidy(table)
        if before is None or before.info.stage is not Stage.LOBBY:
            return
        if table.info.closed_because in (Closing.BY_HOST, Closing.BY_MODERATOR, Closing.EMPTY):
            self._scheduler.after((self, table.id), CLOSED_STAYS, partial(self._clear, table.id))
        if table.info.options.slow and not before.info.options.slow:
            self._scheduler.start(keep_thread_awake(self._api, table.info.channel_id))

    async def _keep(self, post: LobbyPost) -> None:
        with suppress(StoreError):  # then only a restart could leave it behind
            await self._store.add(post)
        posts = self._posts.setdefault(post.table_id, {})
        older, posts[post.kind] = posts.get(post.kind), post
        if older:
            await self._api.delete(MessageRef(older.address))
        with suppress(StoreError):
            self._tidy(await self._tables.get(post.table_id))  # it may have moved on meanwhile

    def _tidy(self, table: Table) -> None:
        posts = self._posts.get(table.id, {})
        for post in [each for each in posts.values() if each.outdated_by(table.info)]:
            self._scheduler.start(self._retire(posts.pop(post.kind), table))
        if not posts:
            self._posts.pop(table.id, None)

    async def _retire(self, post: LobbyPost, table: Table) -> None:
        """Delete a message. The start of a thread in which people play only loses its button."""
        info, ref = table.info, MessageRef(post.address)
        if post.kind is LobbyPostKind.THREAD_START and table.match:
            await reword(self._api, ref, thread_notice(info, translator(info.language)))
        else:
            await self._api.delete(ref)
        if post.kind is LobbyPostKind.THREAD_START and not table.match:
            archive = partial(self._api.archive_thread, info.channel_id)
            self._scheduler.after(post, 2 * CLOSED_STAYS, archive)  # once its note has gone
        await self._scheduler.run((post, "row"), partial(self._store.remove, post))

    def _clear(self, table_id: int) -> None:
        """Delete a closed lobby's own message."""
        if messages := self._messages.tables.get(table_id):
            messages.public.move_to(None)
