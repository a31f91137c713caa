"""Anything, in any order: whatever happens, no shown move is lost and the match can still end."""

import asyncio
import shutil
from contextlib import AsyncExitStack
from itertools import count
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from okeybot.db.errors import StoreError
from okeybot.rules import replay
from okeybot.tables import lobby, play, seats
from okeybot.tables.info import Stage
from okeybot.tables.results import MatchResult
from testkit.chat.world import MENU, open_world

OPTIONS = {
    "classic": [{"scoring": "single"}, {"scoring": "countdown-10", "partners": True}],
    "101": [{"hands": 1}, {"hands": 3, "rising": True}],
}
FAULTS = [
    ("PATCH", "/channels/*", 404, 10008),
    ("PATCH", "/channels/*", 429, 30046),
    ("*", "/channels/*", 403, 50013),
    ("POST", "/channels/*", 403, 50007),
    ("*", "/channels/*", 500, 0),
    ("*", "/webhooks/*", 404, 10015),
    ("PATCH", "/webhooks/*", 404, 10008),
    ("*", "/webhooks/*", 502, 0),
    ("POST", "/interactions/*", 500, 0),
]
someone, index = st.integers(0, 2), st.integers(0, 1000)


def played_out(table):
    """Computers finish the match for whoever is there; no store or screen hears of it."""
    first = table.info.people()[0]
    table = seats.tap(table, first.id)
    if table.match is None:
        table = lobby.start(table, next(each.id for each in table.info.people() if each.host))
    for _ in range(5000):
        if table.info.stage is Stage.CLOSED:
            return table
        table = (play.deal if table.dealt.ending else play.computer_turn)(table)
    raise AssertionError("the match does not end")


class Evening(RuleBasedStateMachine):
    def __init__(self, game, url, dealer, seen):
        super().__init__()
        dealer.random = Random(0)
        self.game, self.seen = game, seen
        self.runner, self.stack = asyncio.Runner(), AsyncExitStack()
        self.run = self.runner.run
        self.world = self.run(self.stack.enter_async_context(open_world(url, dealer)))
        self.people = [self.world.person(name) for name in ("Ada", "Bora", "Can")]
        self.old_buttons = []
        self.logs = {}
        self.ends = set()

    @initialize(variant=st.integers(0, 1), company=someone, start=st.sampled_from([1, 1, 1, 0]))
    def sit_down(self, variant, company, start):
        self.options = {"game": self.game, "bots": "easy", **OPTIONS[self.game][variant]}
        self.run(self.world.seat(*self.people[: company + 1], start=start, **self.options))

    def open_tables(self):
        store, tables = self.world.bot.core.table_store, self.world.bot.core.tables

        async def look():
            with self.world.env.time_context():
                return [await tables.get(each) for each in await store.unclosed()]

        return self.run(look())

    def awaited(self):
        ids = [
            who
            for table in self.world.bot.core.tables.running.values()
            for who in play.awaited(table)
        ]
        return [person for person in self.people if person.id in ids]

    def press(self, person, message, number, only=""):
        buttons = [b for b in message.buttons if b.get("custom_id", "").startswith(only)]
        buttons = [b for b in buttons if "custom_id" in b and not b.get("disabled")]
        if buttons:
            button = buttons[number % len(buttons)]
            self.old_buttons.append((person, button))
            self.seen.add(button["custom_id"].partition(":")[0])
            self.run(person.press(button, message))

    @rule(number=index, taps=st.integers(1, 4))
    def play_on(self, number, taps):
        for _ in range(taps):
            for person in self.awaited()[:1]:
                if person.rack:
                    self.press(person, person.rack, number, ("move", "sure", "next"))

    @rule(who=someone, number=index)
    def tap_anything_private(self, who, number):
        if messages := self.people[who].sees():
            self.press(self.people[who], messages[-1], number)

    @rule(who=someone, number=index)
    def use_the_menu(self, who, number):
        if rack := self.people[who].rack:
            choices = rack.of(MENU)[-1]["options"]
            self.run(self.people[who].choose(choices[number % len(choices)]["label"], rack))

    @rule(who=someone, number=index)
    def tap_the_table(self, who, number):
        if messages := self.world.public():
            self.press(self.people[who], messages[-1], number)

    @rule(number=index)
    def tap_a_stale_button(self, number):
        moves = [each for each in self.old_buttons if each[1]["custom_id"].startswith("move")]
        if moves:
            person, button = moves[number % len(moves)]
            _move, table_id, moment, *_rest = button["custom_id"].split(":")
            table = self.world.bot.core.tables.running.get(int(table_id))
            if person.rack and table and table.log_length != int(moment):
                self.run(person.press_stale(button, person.rack))
                assert self.world.bot.core.tables.running[table.id].log_length == table.log_length
                self.seen.add("stale")

    @rule(who=someone, name=st.sampled_from(["start", "rack", "table", "leave", "end"]))
    def type_a_command(self, who, name):
        self.run(self.people[who].command(name, **(self.options if name == "start" else {})))

    @rule(seconds=st.sampled_from([20, 60, 120, 240, 1000]))
    def wait(self, seconds):
        self.run(self.world.wait(seconds))

    @rule()
    def let_a_clock_run_out(self):
        if deadlines := [each.deadline for each in self.open_tables() if each.deadline]:
            self.run(self.world.wait((min(deadlines) - self.world.env.now()).total_seconds() + 1))

    @rule(fault=st.sampled_from(FAULTS))
    def discord_fails(self, fault):
        method, path, status, code = fault
        self.world.env.backend.faults.clear()
        self.world.env.inject_error(method, path, status=status, code=code)

    @rule(number=index)
    def the_disk_is_full_for_one_tap(self, number):
        async def refuse(*args, **named):
            raise StoreError("database or disk is full")

        tables = self.world.bot.core.table_store
        tables.save = refuse
        self.play_on(number, 1)
        del tables.save

    @rule()
    def restart(self):
        self.world.env.backend.faults.clear()
        self.run(self.world.restart())
        self.seen.add("restart")

    @invariant()
    def all_is_well(self):
        tables = self.open_tables()
        seated = [each.id for table in tables for each in table.info.people()]
        assert len(seated) == len(set(seated))
        for table in tables:
            assert sum(each.host for each in table.info.people()) == 1
            log = self.run(self.world.bot.core.tables.log_of(table.id))
            before = self.logs.get(table.id, [])
            assert log[: len(before)] == before
            self.logs[table.id] = log
            assert [None, *replay(table.info.options.rules, log)][-1] == table.match
            self.seen.update(f"timeouts {each.timeouts}" for each in table.info.participants)
            company = table.id, table.info.stage, table.info.participants, table.hand_number
            if company not in self.ends:
                self.ends.add(company)
                results = played_out(table).unsaved_results
                assert sum(isinstance(each, MatchResult) for each in results) <= 1

    def teardown(self):
        """And people can take it there: each open table answers its people's buttons."""
        try:
            self.world.env.backend.faults.clear()
            for table in self.open_tables():
                for person in self.people:
                    if any(each.id == person.id for each in table.info.people()):
                        self.run(person.command("rack"))
            for person in self.awaited():
                assert person.rack.does("^(move|next)") or person.rack.button("Lay")
        finally:
            self.run(self.stack.aclose())
            self.runner.close()


@pytest.mark.parametrize("game", OPTIONS)
def test_a_table_never_gets_stuck(game, tmp_path, migrated, dealer, unlimited):
    evenings, seen = count(), set()

    def evening():
        path = shutil.copy(migrated, tmp_path / f"{next(evenings)}.db")
        return Evening(game, f"sqlite:///{path}", dealer, seen)

    run_state_machine_as_test(
        evening,
        settings=settings(
            max_examples=8,
            stateful_step_count=30,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    assert {"move", "stale", "restart", "timeouts 1"} <= seen
