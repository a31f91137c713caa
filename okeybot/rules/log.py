"""A match written down: deals and moves, a line each. Lines name seats, never people."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from okeybot.rules.hand import Rules
from okeybot.rules.match import Match
from okeybot.rules.moves import IllegalMove, Move, parse_move
from okeybot.rules.wall import fingerprint
from okeybot.text import N_
from okeybot.tiles import NotationError, Tiles, parse_tiles, spell


@dataclass(frozen=True, repr=False)
class Deal:
    """`deal 2 <salt> R1 K5 ...`: the starter, the fingerprint's salt and the whole wall."""

    starter: int
    salt: str
    wall: Tiles

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.wall, self.salt)

    def __str__(self) -> str:
        return f"deal {self.starter} {self.salt} {spell(self.wall)}"


@dataclass(frozen=True)
class Play:
    """`person 2 throw R5` or `computer 2 draw`: who chose the move, the seat and the move."""

    seat: int
    move: Move
    by_computer: bool = False

    def __str__(self) -> str:
        return f"{'computer' if self.by_computer else 'person'} {self.seat} {self.move}"


@dataclass(frozen=True)
class LastHand:
    """`last-hand`: the players agreed to end the match with the present hand.

    `last-hand stands` is one person's decision: the result counts, however few the hands.
    """

    stands: bool = False

    def __str__(self) -> str:
        return "last-hand stands" if self.stands else "last-hand"


Entry = Deal | Play | LastHand


def parse_entry(line: str) -> Entry:
    match line.split(" ", 2):
        case ["deal", "0" | "1" | "2" | "3" as starter, rest]:
            salt, _, wall = rest.partition(" ")
            return Deal(int(starter), salt, parse_tiles(wall))
        case ["person" | "computer" as who, "0" | "1" | "2" | "3" as seat, move]:
            return Play(int(seat), parse_move(move), by_computer=who == "computer")
        case ["last-hand"]:
            return LastHand()
        case ["last-hand", "stands"]:
            return LastHand(stands=True)
    raise NotationError("a log line is a deal, a move or 'last-hand'")


def apply(rules: Rules, match: Match | None, entry: Entry) -> Match:
    """The match after one more line; None stands for a match not yet dealt."""
    if isinstance(entry, Deal):
        return match.deal(entry.wall) if match else Match.start(rules, entry.wall, entry.starter)
    if match is None:
        raise IllegalMove(N_("The match has not started yet."))
    if isinstance(entry, LastHand):
        return match.with_last_hand(stands=entry.stands)
    return match.play(entry.seat, entry.move)


def replay(rules: Rules, entries: Iterable[Entry]) -> Iterator[Match]:
    """The match as it stood after each line."""
    match = None
    for entry in entries:
        match = apply(rules, match, entry)
        yield match
