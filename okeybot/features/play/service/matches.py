"""Playing at a table, leaving it and closing it."""

from collections.abc import Awaitable, Callable, Collection, Sequence

from okeybot.core.core import Core
from okeybot.core.subscriber import Subscriber
from okeybot.rules import Move, Refusal, SeatView, Throw
from okeybot.tables import Closing, Step, Table, TableInfo, play, rack_order, seats
from okeybot.tables.ending import close
from okeybot.tables.games import warning_for
from okeybot.text import N_

NO_TABLE = N_("You are not at a table: open one with `/okey start`.")

ModeratorCheck = Callable[[TableInfo, int], Awaitable[None]]
"""Refuses a moderator who may not close other people's table."""


class Matches(Subscriber):
    """The use cases of a person at a table: moving, voting and leaving.

    `seen` is the log's length as they saw it: a move answers one moment.
    """

    def __init__(self, core: Core, moderator_checks: Sequence[ModeratorCheck] = ()) -> None:
        self._store, self._tables = core.table_store, core.tables
        self._preferences, self._moderator_checks = core.preferences, moderator_checks

    async def own(self, person_id: int) -> list[Table]:
        """A person's tables, those that wait for them first."""
        if not (tables := await self._tables.all_of(person_id)):
            raise Refusal(NO_TABLE)
        return sorted(tables, key=lambda t: (person_id not in play.awaited(t), not t.info.live))

    async def mark_active(self, table_id: int, person_id: int, step: Step | None = None) -> Table:
        """Count a sign of life, and take a step. People of a closed table may still look at it."""

        def attended(table: Table) -> Table:
            waiting = table.has(person_id, *seats.WAITING) and not step
            if waiting or (table.closed and table.has(person_id)):
                return table
            table = seats.tap(table, person_id)
            return step(table) if step else table

        return await self._tables.change(table_id, attended)

    async def play(
        self,
        table_id: int,
        person_id: int,
        move: Move,
        *,
        seen: int,
        sure: bool = False,
        place: int | None = None,
    ) -> Table:
        """Make a move. A throw that is probably a slip changes nothing until they are sure."""

        def step(table: Table) -> Table:
            play.check_moment(table, seen)
            seat = table.seated(person_id).seat
            if not sure and warning_for(
                table.dealt.view(seat), move, assist=table.info.options.assist
            ):
                return table
            if isinstance(move, Throw):
                table = rack_order.throwing(table, seat, move.tile, place)
            return play.move(table, person_id, move)

        return await self.mark_active(table_id, person_id, step)

    async def play_all(
        self, table_id: int, person_id: int, moves: Callable[[SeatView], Sequence[Move]], seen: int
    ) -> Table:
        """Make moves that are worked out from the rack: all of them, or none."""

        def step(table: Table) -> Table:
            play.check_moment(table, seen)
            view = table.dealt.view(table.seated(person_id).seat)
            return play.move(table, person_id, *moves(view))

        return await self.mark_active(table_id, person_id, step)

    async def ready(self, table_id: int, person_id: int, hand: int) -> Table:
        return await self.mark_active(table_id, person_id, lambda t: play.ready(t, person_id, hand))

    async def leave(self, table_id: int, person_id: int, *, sure: bool = False) -> Table:
        """Give up a seat. In a match that is a loss, so nothing changes until they are sure."""

        def step(table: Table) -> Table:
            left = seats.leave(table, person_id)
            return table if table.match and table.has(person_id) and not sure else left

        return await self._tables.change(table_id, step)

    async def end(
        self, table_id: int, person_id: int, moderated: Collection[int] = (), *, sure: bool = False
    ) -> Table:
        """Close a table, or vote to. In `moderated` channels this person may close anyone's.

        Other people's match goes on until the moderator is sure.
        """

        def step(table: Table) -> Table:
            if table.info.channel_id not in moderated or table.info.solo:
                return seats.end(table, person_id)
            ended = seats.moderate(table, person_id)
            return table if table.match and not (sure or table.has(person_id)) else ended

        seen = await self._tables.get(table_id)
        if seen.info.channel_id in moderated and not seen.has(person_id):
            for check in self._moderator_checks:
                await check(seen.info, person_id)
        return await self._tables.change(table_id, step)

    async def to_end(self, person_id: int, moderated: Collection[int]) -> list[Table]:
        tables = await self._tables.all_of(person_id)
        for channel_id in moderated:
            tables += (t for t in await self.unclosed(channel_id=channel_id) if not t.info.solo)
        return list({table.id: table for table in tables}.values())

    async def to_show(self, person_id: int, channel_id: int) -> list[Table]:
        """The tables to post again: one's own, unless that is elsewhere and some are here."""
        own = await self._tables.all_of(person_id)
        here = [t for t in self._tables.running.values() if t.info.channel_id == channel_id]
        own_here = [t for t in own if t.info.channel_id == channel_id and not t.info.solo]
        return own_here or [table for table in here if not table.info.solo] or own[:1]

    async def unclosed(self, **place: int) -> list[Table]:
        """The tables of a `channel_id` or a `server_id`, paused ones too."""
        found = [await self._tables.find(n) for n in await self._store.unclosed(**place)]
        return [table for table in found if table and not table.closed]

    async def lose_place(self, **place: int) -> None:
        """Close the tables of a channel or server that is gone, unless all play in private."""

        def closed(table: Table) -> Table:
            return table if table.closed else close(table, Closing.CHANNEL_GONE)

        for table in await self.unclosed(**place):
            people = [await self._preferences.of(each.id) for each in table.info.people()]
            in_dms = table.info.options.slow or all(person.dm_rack for person in people)
            needless = table.info.solo and table.info.server_id and "channel_id" in place
            if table.match is None or not (in_dms or needless):
                await self._tables.change(table.id, closed)
