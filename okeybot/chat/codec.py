"""Actions, and how they are written in a button's id.

An action is a typed value. In a button it is its word and then its fields, with colons between.

That is all that its handler needs, so buttons outlive a restart.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, ClassVar, dataclass_transform
from zlib import crc32

from okeybot.rules import Move, Throw, parse_move
from okeybot.tables import OPTIONS, Options
from okeybot.tiles import Tile, parse_tile

LONGEST_ID = 97  # Discord's 100 characters, less what tells twins apart

_KINDS: dict[str, type["Action"]] = {}


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Action:
    word: ClassVar[str]

    def __init_subclass__(cls, word: str = "") -> None:
        dataclass(frozen=True)(cls)
        if word:
            if word in _KINDS:
                raise TypeError(f"{cls.__name__} and {_KINDS[word].__name__} share the word {word}")
            cls.word, _KINDS[word] = word, cls

    def __str__(self) -> str:
        shown = list(fields(self))
        while shown and getattr(self, shown[-1].name) == shown[-1].default:
            shown.pop()
        text = ":".join([self.word, *(_write(getattr(self, each.name)) for each in shown)])
        if len(text) > LONGEST_ID:
            raise ValueError(f"{type(self).__name__} does not fit in a button")
        return text


def decode(text: str) -> Action | None:
    """The action in a button's id, or None if it is unknown. A # only tells twins apart."""
    word, *words = text.partition("#")[0].split(":")
    try:
        kinds = [each.type for each in fields(_KINDS[word])]
        if Action | None in kinds:  # an action within an action takes all the rest
            words[len(kinds) - 1 :] = [":".join(words[len(kinds) - 1 :])]
        values = (_READERS.get(kind, kind)(each) for kind, each in zip(kinds, words, strict=False))  # type: ignore[operator]
        return _KINDS[word](*values)
    except (LookupError, TypeError, ValueError):
        return None


def _write(value: object) -> str:
    if isinstance(value, Options):
        return _write_options(value)
    return str(int(value) if isinstance(value, bool) else value)


_CHOICES = {name: [*dict.fromkeys([each.default, *each.choices])] for name, each in OPTIONS.items()}
_OPTIONS_MARK = f"{crc32(repr(_CHOICES).encode()) % 16**4:04x}"  # changes with any choice


def _write_options(options: Options) -> str:
    """All the options as one number, with a digit for each: a new one adds a bit or two."""
    number = 0
    for name, choices in reversed(_CHOICES.items()):
        number = number * len(choices) + choices.index(options.values[name])
    return f"{_OPTIONS_MARK}{number:x}"


def _read_options(text: str) -> Options:
    if not text.startswith(_OPTIONS_MARK):
        raise ValueError("options of another release")
    number, values = int(text.removeprefix(_OPTIONS_MARK), 16), {}
    for name, choices in _CHOICES.items():
        number, digit = divmod(number, len(choices))
        values[name] = choices[digit]
    return Options.of(**values)


_READERS: dict[Any, Callable[[str], Any]] = {
    bool: lambda word: word in ("1", "yes"),
    int | None: int,
    Move: parse_move,
    Throw: parse_move,
    Tile: parse_tile,
    Tile | None: parse_tile,
    Options: _read_options,
    Action | None: decode,
}
