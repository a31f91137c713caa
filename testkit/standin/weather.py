"""What the network does to calls on their way, and the refusals that a test has planned."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto


class Fault(Enum):
    ERROR_500 = auto()  # discord.py retries this one
    ERROR_503 = auto()  # and raises this one, unless the call was made with a token
    ERROR_AFTER = auto()  # a 502, though the call took effect
    RATE_LIMIT = auto()  # a 429 that no header foretold
    DROP_BEFORE = auto()
    DROP_AFTER = auto()


@dataclass
class Refusal:
    error: Exception
    routes: tuple
    times: float
    when: Callable


@dataclass
class Weather:
    delay: float = 0  # seconds before any call takes effect
    jitter: float = 0  # and up to this much more, so that calls overtake each other
    upload: float = 0  # and this much more for a call with a file
    # An answer with a file counts at once, but its token works only so many seconds later.
    settling: float = 0
    failing: float = 0  # the share of calls that meet a fault
    faults: tuple = tuple(Fault)
    planned: list = field(default_factory=list)  # (a path's end, fault), each for one call
    refusals: list = field(default_factory=list)  # those that are yet to come
    chance: random.Random = field(default_factory=lambda: random.Random(0))

    def wait(self, has_files):
        return self.delay + self.chance.uniform(0, self.jitter) + self.upload * has_files

    def refuse(self, error, *routes, times=1, when=lambda call: True):
        """Answer the next calls so. A route is a name in routes.py; with none, it is any."""
        self.refusals.append(Refusal(error, routes, times, when))

    def refusal_for(self, call):
        for plan in self.refusals:
            if (not plan.routes or call.route in plan.routes) and plan.when(call):
                plan.times -= 1
                self.refusals = [each for each in self.refusals if each.times > 0]
                return plan.error
        return None

    def fault(self, path):
        for plan in self.planned:
            if path.endswith(plan[0]):
                self.planned.remove(plan)
                return plan[1]
        return self.chance.choice(self.faults) if self.chance.random() < self.failing else None
