"""How a feature declares its commands, buttons and subscribers."""

import inspect
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar, get_args, get_type_hints

from okeybot.core.subscriber import Subscriber
from okeybot.rules.options import Option

Method = TypeVar("Method", bound=Callable[..., Awaitable[Any]])
Proceed = Callable[[], Awaitable[None]]


class Command(NamedTuple):
    name: str
    summary: str
    options: Sequence[Option]


@dataclass(frozen=True)
class Feature:
    """What a feature adds to the bot. Its `schema.py` declares its rows and its personal data."""

    handlers: Sequence[object] = ()  # whose methods have the decorators below
    subscribers: Sequence[Subscriber] = ()

    def methods(self, role: str) -> Iterator[tuple[Any, Any]]:
        """Yield each handler method with this role, paired with what its decorator noted."""
        for handlers in self.handlers:
            for _name, method in inspect.getmembers(handlers, inspect.ismethod):
                if role in (roles := getattr(method, "roles", {})):
                    yield roles[role], method


def command(name: str, summary: str, *options: Option) -> Callable[[Method], Method]:
    """Make a method `/okey NAME`. It gets the tap, and by keyword the options that were given."""
    return lambda method: _mark(method, "command", Command(name, summary, options))


def suggests(option: str) -> Callable[[Method], Method]:
    """Make a method complete a typed option. It gets the server's id and the text so far."""
    return lambda method: _mark(method, "suggests", option)


def handles(method: Method) -> Method:
    """Make a method answer the kinds of action that its `action` is annotated with."""
    return _mark(method, "handles", _actions_of(method))


def wraps(method: Method) -> Method:
    """Run a method around the handler of such actions. It calls `proceed`, or refuses."""
    return _mark(method, "wraps", _actions_of(method))


def locates(method: Method) -> Method:
    """Make a method give the server that such an action belongs to: 0 for none, None if unknown."""
    return _mark(method, "locates", _actions_of(method))


def _actions_of(method: Callable[..., object]) -> tuple[type, ...]:
    annotation = get_type_hints(method)["action"]
    return get_args(annotation) or (annotation,)


def _mark(method: Method, role: str, note: object) -> Method:
    vars(method).setdefault("roles", {})[role] = note
    return method
