"""Follows the tables, keeps each one's messages, and answers taps with a rack."""

import asyncio
from contextlib import suppress
from functools import partial

from okeybot.chat.codec import Action
from okeybot.chat.tap import Tap
from okeybot.chat.transport.faults import Fault
from okeybot.chat.ui.parts import link
from okeybot.chat.ui.words import url_of
from okeybot.core.subscriber import Subscriber
from okeybot.db.shards import ShardSet
from okeybot.features.play.messages.deps import MessageDeps
from okeybot.features.play.messages.rack import RackMessage
from okeybot.features.play.messages.table import TableMessages
from okeybot.rules import Refusal
from okeybot.tables import Table, seats
from okeybot.tables.person import RackPlace
from okeybot.tables.play import awaited

LINGER = 60  # seconds that messages outlive their table, for its last screens to get through
TAP_WAIT = 30  # seconds that a clock waits for a tap which came in time


class PlayMessages(Subscriber):
    def __init__(self, deps: MessageDeps) -> None:
        self.tables: dict[int, TableMessages] = {}
        self._deps, self._chat = deps, deps.chat
        deps.chat.core.processes.on("setting", lambda sent: self._follow_setting(*sent))

    def of(self, table: Table) -> TableMessages:
        if table.id not in self.tables:
            self.changed(table, None)
        return self.tables[table.id]

    def rack(self, tap: Tap, table: Table) -> RackMessage:
        return self.of(table).rack(tap.who)

    async def show_rack(
        self, tap: Tap, table: Table, panel: Action | None = None, notice: str = ""
    ) -> None:
        """Answer a tap on a rack in place."""
        rack = self.rack(tap, table)
        before = rack.ref
        await rack.answer(tap, notice, panel)
        self._delete_if_replaced(tap, rack, before and before.address)

    async def bring_rack(
        self, tap: Tap, table: Table, *, try_dms: bool = False, keep: bool = False
    ) -> None:
        """Post a rack anew. A private message that was clicked goes, unless it is to be kept."""
        _, rack = tap.translator, self.rack(tap, table)
        before = rack.ref
        await rack.bring(tap, try_dms=try_dms)
        if not keep:
            self._delete_if_replaced(tap, rack, before and before.address)
        if rack.ref and not rack.ref.ephemeral and not tap.in_dm and not rack.fault:
            there = link(_("Open DMs"), url_of(None, rack.ref.address))
            await tap.send_text(_("Your rack is in your DMs."), there)

    def show_talk(self, table_id: int) -> None:
        if messages := self.tables.get(table_id):
            messages.show_talk()

    async def setting_changed(self, tap: Tap, name: str) -> None:
        """Bring a person's racks, on every process, in line with a setting that they changed."""
        for table in self._tables_of(tap.who):
            if name == "dm_rack" and table.info.live and not table.info.solo:
                # The rack goes first, since closed DMs undo the choice. The answer stays here.
                await tap.acknowledge()
                return await self.bring_rack(tap, table, try_dms=True, keep=True)
        await self._follow_setting(tap.who, name)
        with suppress(Refusal):  # a process that is out of reach follows at the next move
            await self._chat.core.processes.ask_others("setting", [tap.who, name])

    async def _follow_setting(self, who: int, name: str) -> None:
        for table in self._tables_of(who):
            if name in ("quick_draw", "keep_order"):  # a table acts on these at its next step
                step = partial(seats.tap, person_id=who)
                table = await self._chat.core.tables.change(table.id, step)
            messages = self.of(table)
            everyone = [messages.public, *messages.racks.values()]
            for message in everyone if name == "face" else [messages.rack(who)]:
                message.refresh()

    def _tables_of(self, who: int) -> list[Table]:
        return [table for table in self._chat.core.tables.running.values() if table.has(who)]

    def changed(self, table: Table, before: Table | None) -> None:
        if table.id not in self.tables:
            self.tables[table.id] = TableMessages(self._deps, before or table)
        self.tables[table.id].show(table)
        if not table.running:
            self._let_go_later(table)

    async def finish_taps(self, table: Table) -> None:
        if taps := [task for task, who in self._chat.taps.items() if who in awaited(table)]:
            await asyncio.wait(taps, timeout=TAP_WAIT)

    def cut_off(self, table: Table) -> bool:
        # Taps in a server arrive on its shard, and taps in DMs on shard 0.
        shard = ShardSet(self._chat.api.client.shard_count or 1).shard_of(table.info.server_id)
        return any(
            rack.failing
            or (0 if rack.inbox.place is RackPlace.DMS else shard) in self._chat.offline_shards
            for rack in map(self.of(table).rack, awaited(table))
        )

    def warn(self, table: Table) -> None:
        for person_id in awaited(table):
            self.of(table).rack(person_id).reminder.ring(table, again=table.info.options.slow)

    async def forget(self, person_id: int) -> None:
        for messages in list(self.tables.values()):
            if rack := messages.racks.pop(person_id, None):
                rack.reminder.clear()
                await rack.reminder.retire()
                await rack.retire()

    async def lose_place(self, **place: int) -> None:
        for messages in self.tables.values():
            if place.items() <= vars(messages.table.info).items():
                messages.channel.shut = Fault.CHANNEL_GONE

    async def stop(self) -> None:
        for messages in self.tables.values():
            for rack in messages.racks.values():
                rack.reminder.clear()

    def _let_go_later(self, table: Table) -> None:
        self._chat.scheduler.after(("let go", table.id), LINGER, partial(self._let_go, table))

    def _let_go(self, table: Table) -> None:
        if (messages := self.tables.get(table.id)) is None or messages.table is not table:
            return
        if any(each.failing for each in (messages.public, *messages.racks.values())):
            self._let_go_later(table)
        else:
            del self.tables[table.id]

    def _delete_if_replaced(self, tap: Tap, rack: RackMessage, old_rack: object) -> None:
        """Delete the clicked private message, unless it is the rack, which deletes its own."""
        clicked = tap.clicked if tap.on_private_message and not rack.fault else None
        if clicked and rack.ref and clicked.address not in (rack.ref.address, old_rack):
            self._chat.scheduler.start(self._chat.api.delete(clicked))
