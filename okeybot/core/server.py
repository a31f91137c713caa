"""A server's settings."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Self

from okeybot.rules import Refusal
from okeybot.tables import OPTIONS, Options, Person
from okeybot.tables.refusals import NO_SUCH_PRESET
from okeybot.text import N_
from okeybot.text.typed import as_typed

MOST_PRESETS, LONGEST_PRESET_NAME = 10, 32

BAD_PRESET_NAME = N_("A preset's name takes 1 to {most} visible characters.")
TOO_MANY_PRESETS = N_("A server can keep {most} presets: delete one first.")


@dataclass(frozen=True)
class Server:
    id: int
    language: str | None = None  # None follows whoever opens the table
    own_options: Options = field(default_factory=Options)
    chosen: tuple[str, ...] = ()  # own options that were set, even if to their default
    presets: dict[str, Options] = field(default_factory=dict)
    zone: str = "UTC"
    games_channel: int | None = None
    threads: bool = False  # one for each table
    role: int | None = None  # that a lobby may call
    called_at: datetime | None = None
    default_preset: str | None = None  # stands in for the own options, which are kept
    zone_set: bool = False  # by a manager, even if to UTC

    @property
    def options(self) -> Options:
        """The default preset's options, or else the server's own."""
        return self.presets[self.default_preset] if self.default_preset else self.own_options

    @property
    def has_options(self) -> bool:
        """Whether a manager has set any option."""
        return bool(self._set)

    @property
    def _set(self) -> dict[str, Any]:
        names = OPTIONS if self.default_preset else self.chosen
        return {name: self.options.values[name] for name in names} | self.options.unusual

    def options_for(self, host: Person) -> Options:
        """Return a host's last options, overridden by those that the server has set."""
        return (host.last_options or Options()).choosing(**self._set)

    def to_remember(self, options: Options, host: Person) -> Options:
        """Return the options to keep as a host's last, after a table.

        What the server chose does not follow them.
        """
        theirs = (each for each in options.values.items() if each not in self._set.items())
        return (host.last_options or Options()).choosing(**dict(theirs))

    def choosing(self, **values: Any) -> Self:
        """Return the server with these options set, which new tables then follow."""
        chosen = tuple(name for name in OPTIONS if name in (*self.chosen, *values))
        options = self.own_options.choosing(**values)
        return replace(self, own_options=options, chosen=chosen, default_preset=None)

    def reset(self) -> Self:
        """Return the server with no option set."""
        return replace(self, own_options=Options(), chosen=(), default_preset=None)

    def defaulting_to(self, typed: str | None) -> Self:
        """Return the server with this preset as its default, or with none."""
        return replace(self, default_preset=typed and self.preset_named(typed))

    def preset_named(self, typed: str) -> str | None:
        """A preset's name as it is stored, however it was typed."""
        return next((name for name in self.presets if as_typed(name) == as_typed(typed)), None)

    def preset(self, typed: str) -> Options:
        if (name := self.preset_named(typed)) is None:
            raise Refusal(NO_SUCH_PRESET)
        return self.presets[name]

    def without_preset(self, typed: str) -> Self:
        gone = self.preset_named(typed)
        presets = {name: each for name, each in self.presets.items() if name != gone}
        return replace(self, presets=presets).defaulting_to(self.default_preset)

    def with_preset(self, typed: str, options: Options) -> Self:
        """Return the server with this preset, in place of any that has its name."""
        name = self.preset_named(typed) or " ".join(typed.split())
        if not (as_typed(name) and name.isprintable() and len(name) <= LONGEST_PRESET_NAME):
            raise Refusal(BAD_PRESET_NAME, most=LONGEST_PRESET_NAME)
        if name not in self.presets and len(self.presets) >= MOST_PRESETS:
            raise Refusal(TOO_MANY_PRESETS, most=MOST_PRESETS)
        return replace(self, presets=self.presets | {name: options})
