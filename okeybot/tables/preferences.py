"""People's and servers' own settings."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Self
from unicodedata import combining, normalize

from okeybot.tables.options import OPTIONS, Options
from okeybot.tables.refusals import Reason, Refused

MOST_PRESETS = 10
LONGEST_PRESET_NAME = 32


@dataclass(frozen=True)
class Person:
    """Someone's own settings, and what it takes to reach them."""

    id: int
    language: str | None = None  # their choice; None follows `locale`
    locale: str = "en-US"  # their Discord language when last seen
    dm_rack: bool = False
    reminders: bool = True
    sort_pairs: bool = False
    dm_channel_id: int | None = None
    plain_sort: str | None = None  # in place of runs or pairs
    keep_order: bool = False
    quick_draw: bool | None = None  # None until they have been offered it
    last_options: Options | None = None  # as a host


def as_typed(name: str) -> str:
    """The same for every way in which people type a name: case, accents, dotless i, separators."""
    letters = normalize("NFKD", name).casefold().replace("ı", "i")
    return "".join(each for each in letters if not (combining(each) or each in " \t_-"))


@dataclass(frozen=True)
class Server:
    id: int
    language: str | None = None  # None follows whoever opens the table
    options: Options = field(default_factory=Options)
    chosen: tuple[str, ...] = ()  # options that were set, even if to their default
    presets: dict[str, Options] = field(default_factory=dict)
    zone: str = "UTC"
    games_channel: int | None = None
    threads: bool = False  # one for each table
    role: int | None = None  # that a lobby may call
    called_at: datetime | None = None
    default_preset: str | None = None  # the one that `options` follow

    def options_for(self, host: Person) -> Options:
        """A host's last options, but for those that the server has set."""
        return (host.last_options or Options()).choosing(**self._set)

    def to_remember(self, options: Options, host: Person) -> Options:
        """What this server chose for a host does not follow them elsewhere, or outlast a reset."""
        theirs = (each for each in options.values.items() if each not in self._set.items())
        return (host.last_options or Options()).choosing(**dict(theirs))

    @property
    def _set(self) -> dict[str, Any]:
        return {name: self.options.values[name] for name in self.chosen} | self.options.unusual

    def choosing(self, **values: Any) -> Self:
        chosen = tuple(name for name in OPTIONS if name in (*self.chosen, *values))
        options = self.options.choosing(**values)
        return replace(self, options=options, chosen=chosen, default_preset=None)

    def reset(self) -> Self:
        return replace(self, options=Options(), chosen=(), default_preset=None)

    def defaulting_to(self, typed: str) -> Self:
        server = self.choosing(**self.preset(typed).values)
        return replace(server, default_preset=self.preset_named(typed))

    def preset_named(self, typed: str) -> str | None:
        return next((name for name in self.presets if as_typed(name) == as_typed(typed)), None)

    def preset(self, typed: str) -> Options:
        if (name := self.preset_named(typed)) is None:
            raise Refused(Reason.NO_SUCH_PRESET)
        return self.presets[name]

    def without_preset(self, typed: str) -> Self:
        gone = self.preset_named(typed)
        server = self.reset() if gone and gone == self.default_preset else self
        return replace(server, presets={n: each for n, each in self.presets.items() if n != gone})

    def with_preset(self, typed: str, options: Options) -> Self:
        """In place of any that has this name. If that is the default, new tables follow."""
        name = self.preset_named(typed) or " ".join(typed.split())
        if not (as_typed(name) and name.isprintable() and len(name) <= LONGEST_PRESET_NAME):
            raise Refused(Reason.BAD_PRESET_NAME, most=LONGEST_PRESET_NAME)
        if name not in self.presets and len(self.presets) >= MOST_PRESETS:
            raise Refused(Reason.TOO_MANY_PRESETS, most=MOST_PRESETS)
        server = replace(self, presets=self.presets | {name: options})
        return server.defaulting_to(name) if name == self.default_preset else server
