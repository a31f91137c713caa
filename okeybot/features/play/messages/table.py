"""All of one table's messages."""

from collections.abc import Hashable
from dataclasses import replace
from datetime import datetime

from okeybot.features.play.messages.channel import TableChannel
from okeybot.features.play.messages.deps import MessageDeps
from okeybot.features.play.messages.public import TableMessage
from okeybot.features.play.messages.rack import RackMessage
from okeybot.tables import Stage, Table
from okeybot.tables.aids import throw_is_due
from okeybot.tables.seats import WAITING, withdraw


def _moment(table: Table) -> Hashable:
    """Return a key whose change updates every screen. It changes once a turn, not once a move."""
    people = tuple(
        replace(each, timeouts=each.away, away_since_deal=False) for each in table.info.participants
    )
    info = replace(table.info, participants=people, since=datetime.min, host_seen=None)
    standing = table.match and (table.match.last_hand, table.match.scores)
    return info, table.turn, table.deadline, standing, throw_is_due(table)


def _as_left_behind(table: Table) -> Table:
    """The table for a result that stays in the channel, without what the next deal outdates."""
    for newcomer in table.info.people(*WAITING):
        table = withdraw(table, newcomer.id)
    return table.with_info(stage=Stage.PLAYING)


def _with_a_rack(table: Table) -> list[int]:
    return [each.id for each in table.info.people()] + [each.id for each in table.info.watchers]


class TableMessages:
    def __init__(self, deps: MessageDeps, table: Table) -> None:
        self.table = table
        self.channel = TableChannel(deps.chat, table.info.channel_id, self._channel_changed)
        self.public = TableMessage(deps, table, self.channel, after=None)
        self.racks: dict[int, RackMessage] = {}
        self._deps = deps
        self._shown: Hashable = None

    def rack(self, who: int) -> RackMessage:
        if who not in self.racks:
            self.racks[who] = RackMessage(
                self._deps, self.table, who, self.channel, lambda: self.public.settled(0.5)
            )
        return self.racks[who]

    def show(self, table: Table) -> None:
        before = self.table
        for who in _with_a_rack(table):
            self.rack(who)
        self.table = table
        if before.match and table.hand_number != before.hand_number:
            if (left_behind := _as_left_behind(before)).info != before.info:
                self.public.table = left_behind
                self.public.refresh()
            self.public.newest = False
            self.public = TableMessage(self._deps, table, self.channel, after=self.public)
        self.public.table = table
        for rack in self.racks.values():
            rack.move_on(table)
        if (moment := _moment(table)) != self._shown:
            self._shown = moment
            self.public.follow()
            for rack in self.racks.values():
                rack.follow(before)
        else:
            for person in table.info.people():  # the bot may have stopped in their turn
                if table.rack_layout(person.seat).stop != before.rack_layout(person.seat).stop:
                    self.rack(person.id).follow(before)

    def show_talk(self) -> None:
        """Show what has been said, in the messages that it takes only an edit to reach."""
        if (ref := self.public.ref) and not (ref.old or self.public.afresh):
            self.public.refresh()
        for who in _with_a_rack(self.table):
            self.rack(who).show_talk()

    def _channel_changed(self) -> None:
        if self.channel.can_post:
            self.public.refresh()
        elif not self.table.closed:
            for rack in self.racks.values():
                rack.refresh()
