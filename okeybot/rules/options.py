"""A table option is declared once, as a field. Commands, menus and storage follow from that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Option:
    name: str
    about: str  # one line that explains it
    choices: Mapping[Any, str]  # each value's label
    default: Any


def option(name: str, about: str, choices: Mapping[Any, str], *, default: T) -> T:
    """A dataclass field that a host may choose. `name` is the field's, marked for translation."""
    return field(default=default, metadata={"option": Option(name, about, choices, default)})


def options_of(owner: Any) -> dict[str, Option]:
    """Those that a dataclass declares, by field."""
    return {each.name: each.metadata["option"] for each in fields(owner) if each.metadata}
