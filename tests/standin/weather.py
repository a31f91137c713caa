"""What the network does to calls on their way."""

import random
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
class Weather:
    delay: float = 0  # seconds before any call takes effect
    jitter: float = 0  # and up to this much more, so that calls overtake each other
    upload: float = 0  # and this much more for a call with a file
    failing: float = 0  # the share of calls that meet a fault
    faults: tuple = tuple(Fault)
    planned: list = field(default_factory=list)  # (a path's end, fault), each for one call
    chance: random.Random = field(default_factory=lambda: random.Random(0))

    def wait(self, has_files):
        return self.delay + self.chance.uniform(0, self.jitter) + self.upload * has_files

    def fault(self, path):
        for plan in self.planned:
            if path.endswith(plan[0]):
                self.planned.remove(plan)
                return plan[1]
        return self.chance.choice(self.faults) if self.chance.random() < self.failing else None
