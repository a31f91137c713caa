"""What a person does with their own rack: sorting it, arranging it, marking a tile."""

import asyncio
from functools import partial

from okeybot.core.core import Core
from okeybot.features.play.service.matches import Matches
from okeybot.rules import PublicView, Refusal, replay
from okeybot.tables import Scene, Table, aids, rack_order
from okeybot.tables.person import Sorting
from okeybot.tables.refusals import HAND_NOT_OVER, OUT_OF_DATE
from okeybot.tiles import Tile


class Racks:
    def __init__(self, core: Core, matches: Matches) -> None:
        self._tables, self._preferences = core.tables, core.preferences
        self._mark_active = matches.mark_active

    async def sort(self, table_id: int, person_id: int, by: Sorting) -> Table:
        await self._preferences.change(person_id, sorting=by)
        return await self._mark_active(
            table_id, person_id, partial(rack_order.sort, person_id=person_id)
        )

    async def switch(self, table_id: int, person_id: int, setting: str, on: bool) -> Table:
        if setting not in ("quick_draw", "keep_order"):
            raise Refusal(OUT_OF_DATE)
        await self._preferences.change(person_id, **{setting: on})
        return await self._mark_active(table_id, person_id)

    async def place(self, table_id: int, person_id: int, *, in_dms: bool) -> Table:
        """A slow table's rack is in DMs unless they say otherwise, and that is for it alone."""
        if not (await self._tables.get(table_id)).info.options.slow or not in_dms:
            await self._preferences.change(person_id, dm_rack=in_dms)
        return await self._mark_active(
            table_id, person_id, lambda t: t.with_person(t.seated(person_id), in_channel=not in_dms)
        )

    async def offer_quick_draw(self, person_id: int) -> bool:
        """Whether to offer it, which is done once."""
        if (await self._preferences.of(person_id)).quick_draw is not None:
            return False
        await self._preferences.change(person_id, quick_draw=False)
        return True

    async def mark(
        self, table_id: int, person_id: int, tile: Tile | None, place: int, *, seen: int
    ) -> Table:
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
        """With every rack. For anyone: a finished hand has no secrets."""
        info, log = (await self._tables.get(table_id)).info, await self._tables.log_of(table_id)
        ended = (m for m in replay(info.options.rules, log) if m.hand_number == hand and m.ending)
        match = await asyncio.to_thread(next, ended, None)
        self._tables.check_unsealed(info)
        if match is None:
            raise Refusal(HAND_NOT_OVER)
        return Scene(info, match.public_view())
