"""What every game of Okey shares: racks, a pile, and turns of drawing and throwing."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self, TypeVar

from okeybot.rules.events import Ending, Event, Outcome
from okeybot.rules.moves import Draw, IllegalMove, Move, Take, Throw
from okeybot.rules.options import option, options_of
from okeybot.rules.points import Points, Scores, totals
from okeybot.rules.wall import break_wall
from okeybot.text import N_
from okeybot.tiles import Tile, Tiles, okey_for, without

T = TypeVar("T")
FULL_TABLE = 4


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


@dataclass(frozen=True, kw_only=True)
class Rules(ABC):
    """A game with its options: how a hand is dealt, and how a match is won."""

    game: ClassVar[str]
    title: ClassVar[str]
    turn_seconds: ClassVar[int]  # unless the host chooses a clock

    partners: bool = option(
        N_("partners"),
        N_("Opposite seats play as one side"),
        {False: N_("No partners"), True: N_("Partners")},
        default=False,
    )
    seats: int = option(
        N_("seats"),
        N_("How many play"),
        {4: N_("Four seats"), 3: N_("Three seats"), 2: N_("Two seats")},
        default=FULL_TABLE,
    )

    def __post_init__(self) -> None:
        for name, declared in options_of(self).items():
            value = getattr(self, name)
            if (declared.house_rule or name == "seats") and value not in declared.choices:
                raise ValueError(f"{name} is one of {list(declared.choices)}, not {value!r}")
        if self.partners and self.seats != FULL_TABLE:
            raise ValueError("partners need four seats")

    @property
    def house_rules(self) -> tuple[str, ...]:
        """The field names of the house rules that are in force."""
        return tuple(
            name
            for name, declared in options_of(self).items()
            if declared.house_rule and self._in_force(name)
        )

    def _in_force(self, name: str) -> bool:
        return bool(getattr(self, name))

    @property
    def all_seats(self) -> range:
        return range(self.seats)

    def right_of(self, seat: int) -> int:
        """The seat that plays after this one."""
        return (seat + 1) % self.seats

    def left_of(self, seat: int) -> int:
        return (seat - 1) % self.seats

    def seats_from(self, first: int) -> tuple[int, ...]:
        return tuple((first + step) % self.seats for step in self.all_seats)

    def side(self, seat: int) -> tuple[int, ...]:
        """The seats that share this seat's score."""
        return (seat % 2, seat % 2 + 2) if self.partners else (seat,)

    @property
    def first_score(self) -> int:
        return 0

    def standing(self, score: int) -> int:
        """A score turned so that higher is better."""
        return score

    @property
    @abstractmethod
    def fixed_hands(self) -> int | None:
        """How many hands a match has, void ones aside; None where the scores decide."""

    @property
    def single(self) -> bool:
        """Whether the match is of one hand, and so counts as a hand and not as a match."""
        return self.fixed_hands == 1

    @abstractmethod
    def deal(self, wall: Tiles, starter: int) -> "Hand": ...

    @abstractmethod
    def is_over(self, scores: Scores, hands: int) -> bool:
        """Whether the match ends at these scores, after so many hands that counted."""

    @abstractmethod
    def outcome(self, ending: Ending) -> Outcome: ...


def reconciled(values: Mapping[str, Any], chosen: str) -> dict[str, Any]:
    """Options by field, changed where they must be to go with the one that was just chosen."""
    if not values.get("partners") or values.get("seats", FULL_TABLE) == FULL_TABLE:
        return dict(values)
    return (
        {**values, "seats": FULL_TABLE} if chosen == "partners" else {**values, "partners": False}
    )


@dataclass(frozen=True, kw_only=True, repr=False)  # no repr: a rack must never reach a log
class Hand(ABC):
    """One deal, with every secret in it."""

    rules: Rules
    indicator: Tile
    racks: tuple[Tiles, ...]
    pile: Tiles
    starter: int
    turn: int
    must_throw: bool = True
    new_tile: Tile | None = None
    discards: tuple[Tiles, ...]
    events: tuple[Event, ...] = ()
    points: tuple[Points, ...] = ()
    ending: Ending | None = None

    @classmethod
    def dealt(cls, rules: Rules, wall: Tiles, starter: int, rack_size: int, **more: Any) -> Self:
        indicator, racks, pile = break_wall(wall, starter, rack_size, rules.seats)
        return cls(
            rules=rules,
            indicator=indicator,
            racks=racks,
            pile=pile,
            starter=starter,
            turn=starter,
            discards=((),) * rules.seats,
            **more,
        )

    @property
    def okey(self) -> Tile:
        return okey_for(self.indicator)

    @property
    def rack(self) -> Tiles:
        """The rack of the seat on turn."""
        return self.racks[self.turn]

    @property
    def changes(self) -> Scores:
        return totals(self.points, len(self.racks))

    @abstractmethod
    def moves(self) -> tuple[Move, ...]:
        """What the seat on turn may do."""

    @abstractmethod
    def play(self, move: Move) -> Self:
        """The hand after a move by the seat on turn, or IllegalMove."""

    def on_table(self) -> dict[str, Any]:
        """The public view's fields for tiles that are laid during play."""
        return {"openings": (None,) * self.rules.seats}

    def _draw(self) -> Self:
        self._check_may_pick_up()
        if not self.pile:
            raise IllegalMove(N_("The pile is empty: take the last throw or pass."))
        return self._pick_up(self.pile[0], Event(self.turn, Draw()), pile=self.pile[1:])

    def _take(self) -> Self:
        self._check_may_pick_up()
        left = self.rules.left_of(self.turn)
        *rest, tile = self.discards[left]
        discards = put(self.discards, left, tuple(rest))
        return self._pick_up(tile, Event(self.turn, Take(), tile), discards=discards)

    def _throw(self, tile: Tile) -> Self:
        self._check_has_picked_up()
        if tile not in self.rack:
            raise IllegalMove(N_("That tile is not on your rack: throw another."))
        return replace(
            self,
            racks=put(self.racks, self.turn, without(self.rack, tile)),
            discards=put(self.discards, self.turn, (*self.discards[self.turn], tile)),
            events=(*self.events, Event(self.turn, Throw(tile), tile)),
            turn=self.rules.right_of(self.turn),
            must_throw=False,
            new_tile=None,
        )

    def _pick_up(self, tile: Tile, event: Event, **source: Any) -> Self:
        return replace(
            self,
            racks=put(self.racks, self.turn, tuple(sorted((*self.rack, tile)))),
            events=(*self.events, event),
            must_throw=True,
            new_tile=tile,
            **source,
        )

    def _check_may_pick_up(self) -> None:
        if self.must_throw:
            raise IllegalMove(N_("You have your tile already: now throw one."))

    def _check_has_picked_up(self) -> None:
        if not self.must_throw:
            raise IllegalMove(N_("Draw or take a tile first."))
