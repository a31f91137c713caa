"""A server's settings."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Self

from okeybot.rules import Refusal
from okeybot.tables import OPTIONS, Options, Person
from okeybot.tables.refusals import NO_SUCH_PRESET
from okeybot.text import N_
from okeybot.text.typed import as_typed

MOST_PRESETS = 10

LONGEST_PRESET_NAME = 32

BAD_PRESET_NAME = N_("A preset's name takes 1 to {most} visible characters.")

TOO_MANY_PRESETS = N_("A server can keep {most} presets: delete one first.")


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
    zone_set: bool = False  # by a manager, even if to UTC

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
            raise Refusal(NO_SUCH_PRESET)
        return self.presets[name]

    def without_preset(self, typed: str) -> Self:
        gone = self.preset_named(typed)
        server = self.reset() if gone and gone == self.default_preset else self
        return replace(server, presets={n: each for n, each in self.presets.items() if n != gone})

    def with_preset(self, typed: str, options: Options) -> Self:
        """In place of any that has this name. If that is the default, new tables follow."""
        name = self.preset_named(typed) or " ".join(typed.split())
        if not (as_typed(name) and name.isprintable() and len(name) <= LONGEST_PRESET_NAME):
            raise Refusal(BAD_PRESET_NAME, most=LONGEST_PRESET_NAME)
        if name not in self.presets and len(self.presets) >= MOST_PRESETS:
            raise Refusal(TOO_MANY_PRESETS, most=MOST_PRESETS)
        server = replace(self, presets=self.presets | {name: options})
        return server.defaulting_to(name) if name == self.default_preset else server
