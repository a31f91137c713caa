"""What a player can do, and how it is written in a log."""

from dataclasses import dataclass
from typing import ClassVar, Self

from okeybot.text import Translator, translator
from okeybot.tiles import NotationError, Tile, parse_tile


class Refusal(Exception):
    """Something that is not allowed now, with one sentence that says what to do instead."""

    def __init__(self, sentence: str, /, **values: object) -> None:
        super().__init__(sentence)
        self.sentence = sentence
        self.values = values

    def say(self, _: Translator) -> str:
        return _(self.sentence, **self.values)

    def __str__(self) -> str:
        return self.say(translator())


class IllegalMove(Refusal):
    """A well-formed move that the rules forbid."""


_KINDS: dict[str, type["Move"]] = {}  # by word


@dataclass(frozen=True)
class Move:
    """One thing that a seat does, written as its word and then its details.

    Logs keep that form for good.
    """

    word: ClassVar[str]

    def __init_subclass__(cls, word: str) -> None:
        cls.word = word
        _KINDS[word] = cls

    def __str__(self) -> str:
        return self.word

    @classmethod
    def read(cls, details: str) -> Self:
        if details:
            raise NotationError(f"{cls.word!r} takes no details")
        return cls()


def parse_move(text: str) -> Move:
    word, _, details = text.partition(" ")
    if word not in _KINDS:
        raise NotationError(f"unknown move {word[:20]!r}")
    return _KINDS[word].read(details)


@dataclass(frozen=True)
class Draw(Move, word="draw"):
    """Draw the top tile of the pile."""


@dataclass(frozen=True)
class Take(Move, word="take"):
    """Take the tile just thrown by the player on the left."""


@dataclass(frozen=True)
class Throw(Move, word="throw"):
    tile: Tile

    def __str__(self) -> str:
        return f"{self.word} {self.tile}"

    @classmethod
    def read(cls, details: str) -> Self:
        return cls(parse_tile(details))


@dataclass(frozen=True)
class Finish(Move, word="finish"):
    """Lay the rack down, in the way that pays best."""


@dataclass(frozen=True)
class Show(Move, word="show"):
    """Show the indicator's twin."""


@dataclass(frozen=True)
class Pass(Move, word="pass"):
    """Decline the last throw of a hand whose pile is empty."""
