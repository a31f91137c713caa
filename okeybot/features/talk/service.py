"""Each running table's talk. It is never stored, so it lapses at a restart."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from okeybot.core.core import Core
from okeybot.core.subscriber import Subscriber
from okeybot.features.talk.model import HandTurn, Phrase, Talk, say, send_tea
from okeybot.rules import PublicView, Refusal
from okeybot.tables import Member, Table, TableInfo
from okeybot.tables.seats import NOT_BEING_PLAYED


class TableTalk(Subscriber):
    """Keeps each running table's talk.

    Speaking returns whether to edit the table's messages now, which is so once a round.
    """

    def __init__(self, core: Core) -> None:
        self._tables, self._admission = core.tables, core.admission
        self._talk: dict[int, Talk] = {}

    def at(self, table_id: int) -> Talk:
        return self._talk.get(table_id) or Talk()

    async def say(self, table_id: int, member: Member, phrase: Phrase) -> bool:
        return await self._speak(table_id, member, partial(say, member=member, phrase=phrase))

    async def send_tea(self, table_id: int, member: Member, seat: int | None) -> bool:
        return await self._speak(table_id, member, partial(send_tea, member=member, to=seat))

    def changed(self, table: Table, before: Table | None) -> None:
        if not table.running:
            self._talk.pop(table.id, None)

    async def forget(self, person_id: int) -> None:
        self._talk = {table_id: talk.without(person_id) for table_id, talk in self._talk.items()}

    async def _speak(
        self, table_id: int, member: Member, step: Callable[[Talk, TableInfo, PublicView], Talk]
    ) -> bool:
        table = await self._tables.get(table_id)
        table.check_open()
        if not table.has(member.id):
            await self._admission.check_welcome(table.info.server_id, member.id)
        if (running := self._tables.running.get(table_id)) is None:
            raise Refusal(NOT_BEING_PLAYED)
        view = running.dealt.public_view()
        talk = step(self.at(table_id), running.info, view)
        self._talk[table_id] = replace(talk, shown_at=talk.shown_at or HandTurn.of(view))
        return talk.shown_at is None
