"""What a person does with their own rack: sorting it, arranging it, marking a tile."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from okeybot.core.core import Core
from okeybot.db.errors import StoreError
from okeybot.features.play.service.matches import Matches
from okeybot.rules import Deal, PublicView, Refusal, replay
from okeybot.tables import Scene, Table, aids, rack_order
from okeybot.tables.person import RackPlace, Sorting, Tip
from okeybot.tables.refusals import HAND_NOT_OVER, NO_RECORD, OUT_OF_DATE
from okeybot.tiles import Tile


class WallProof(NamedTuple):
    fingerprint: str
    has_record: bool  # the hand has ended, and nobody else may still play its wall


class Racks:
    def __init__(self, core: Core, matches: Matches) -> None:
        self._tables, self._preferences = core.tables, core.preferences
        self._mark_active = matches.mark_active

    async def sort(self, table_id: int, person_id: int, by: Sorting) -> Table:
        await self._preferences.change(person_id, sorting=by)
        await self.learn(person_id, Tip.SORTING)
        return await self._mark_active(
            table_id, person_id, partial(rack_order.sort, person_id=person_id)
        )

    async def undo_sort(self, table_id: int, person_id: int) -> Table:
        """Bring back the order that a sort, or turning Keep my order off, has replaced."""
        undo = partial(rack_order.undo_sort, person_id=person_id)
        undo(await self._tables.get(table_id))  # refuses before the setting changes
        await self._preferences.change(person_id, keep_order=True)
        return await self._mark_active(table_id, person_id, undo)

    async def switch(self, table_id: int, person_id: int, setting: str, on: bool) -> Table:
        if setting not in ("quick_draw", "keep_order"):
            raise Refusal(OUT_OF_DATE)
        await self._preferences.change(person_id, **{setting: on})
        return await self._mark_active(table_id, person_id)

    async def place(self, table_id: int, person_id: int, where: RackPlace) -> Table:
        """Move a rack, and remember the choice; a move into DMs at a slow table is only for it."""
        in_dms = where is RackPlace.DMS
        if not (await self._tables.get(table_id)).info.options.slow or not in_dms:
            await self._preferences.change(person_id, dm_rack=in_dms)
        return await self._mark_active(
            table_id, person_id, lambda t: t.with_person(t.seated(person_id), in_channel=not in_dms)
        )

    async def learn(self, person_id: int, tips: int) -> None:
        """Note that a person needs these tips no more."""
        with suppress(StoreError):  # they will see them once more
            known = (await self._preferences.of(person_id)).tips
            await self._preferences.change(person_id, tips=int(known | tips))

    async def mark(
        self, table_id: int, person_id: int, tile: Tile | None, place: int, *, seen: int
    ) -> Table:
        await self.learn(person_id, Tip.THROW_NEXT)
        return await self._mark_active(
            table_id, person_id, lambda table: aids.mark(table, person_id, tile, place, seen=seen)
        )

    async def move_tile(
        self, table_id: int, person_id: int, tile: Tile, place: int, before: int
    ) -> Table:
        return await self._mark_active(
            table_id, person_id, lambda t: rack_order.move_tile(t, person_id, tile, place, before)
        )

    async def set_gap(
        self, table_id: int, person_id: int, tile: Tile, place: int, gap: bool
    ) -> Table:
        return await self._mark_active(
            table_id, person_id, lambda t: rack_order.set_gap(t, person_id, tile, place, gap=gap)
        )

    async def at_end_of(self, table_id: int, hand: int) -> Scene[PublicView]:
        """A finished hand with every rack. Anyone may see it, as it has no secrets left."""
        info, log = (await self._tables.get(table_id)).info, await self._tables.log_of(table_id)
        ended = (m for m in replay(info.options.rules, log) if m.hand_number == hand and m.ending)
        match = await asyncio.to_thread(next, ended, None)
        self._tables.check_unsealed(info)
        if match is None:
            raise Refusal(HAND_NOT_OVER)
        return Scene(info, match.public_view())

    async def wall_proof(self, table_id: int, hand: int) -> WallProof:
        table = (await self._tables.get(table_id)).at(self._tables.now())
        if not 0 < hand <= table.hand_number:
            raise Refusal(NO_RECORD)
        fingerprint, ended = table.fingerprint, table.dealt.ending is not None
        if hand < table.hand_number:
            deals = [each for each in await self._tables.log_of(table_id) if isinstance(each, Deal)]
            fingerprint, ended = deals[hand - 1].fingerprint, True
        return WallProof(fingerprint, ended and not table.public_scene().sealed)
