"""Times what one table's people see, from outside the bot."""

import time
from collections import defaultdict

from testkit.standin.people import MOVE, Rack, next_tap, tiles_drawn


class Timings:
    """Waits by kind, each with its start. One that never ends counts up to the present."""

    def __init__(self):
        self.ended = defaultdict(list)
        self.open = {}

    def start(self, kind, key, at):
        self.open[kind, key] = at

    def end(self, kind, key):
        if (at := self.open.pop((kind, key), None)) is not None:
            self.ended[kind].append((at, time.monotonic() - at))

    def between(self, kind, first, last):
        now = time.monotonic()
        unended = [(at, now - at) for (each, _), at in self.open.items() if each == kind]
        return sorted(wait for at, wait in self.ended[kind] + unended if first <= at < last)


class Stopwatch:
    """Three kinds of wait:

    click: from a tap to the rack that answers it.
    turn: to a rack that offers a turn, from the last person's throw plus each computer's pause.
    table: from a rack showing a finished turn to the public table showing as much.
    """

    def __init__(self, party, pause, timings):
        self.pause, self.timings = pause, timings
        self.taps = {}  # each person's latest
        self.last_throw = None  # when it was tapped, and the log's length after it
        self.offered = 0  # the log's length when a turn was last offered
        self.mover = None
        self.progress = defaultdict(lambda: (1, 0))  # by viewer: the hand, and its tiles drawn
        self.on_racks = (0, 0)
        self.unshown = []
        for player in party.players:
            player.on_click = self.clicked
        for place in (party.channel, *(player.dm for player in party.players)):
            place.watchers.append(self.seen)

    def clicked(self, tap):
        if not tap.clicked.viewer:
            return
        self.taps[tap.user] = tap, tap.clicked.buttons
        self.timings.start("click", tap, tap.at)
        move = MOVE.match(tap.data["custom_id"])
        thrown = move and move[3].startswith("throw")
        self.last_throw = (tap.at, int(move[2]) + 1) if thrown else None

    def seen(self, message):
        if message.deleted or not message.attachments:
            return
        (hand, before), drawn = self.progress[message.viewer], tiles_drawn(message)
        self.progress[message.viewer] = hand + (drawn < before), drawn
        if message.viewer:
            self._rack(message)
        while self.unshown and self.unshown[0] <= self.progress[None]:
            self.timings.end("table", (self, self.unshown.pop(0)))

    def _rack(self, message):
        tap, buttons_then = self.taps.get(message.viewer, (None, None))
        if tap and message.buttons != buttons_then:
            self.timings.end("click", tap)
        rack, reached = Rack.read(message), self.progress[message.viewer]
        if (
            rack
            and next_tap(message)
            and (self.mover is not message.viewer)
            and rack.number > self.offered
        ):
            self.offered, self.mover = rack.number, message.viewer
            if self.last_throw:
                at, number = self.last_throw
                computers = (rack.number - number) // 2
                self.timings.start("turn", self, at + computers * self.pause)
                self.timings.end("turn", self)
        if reached > self.on_racks and not (rack and len(rack.tiles) == 15):
            self.on_racks = reached
            self.unshown.append(reached)
            self.timings.start("table", (self, reached), time.monotonic())
