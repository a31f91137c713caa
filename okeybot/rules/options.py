"""Declaring a table's option, once, as a field. Commands, menus and storage follow from that."""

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
    turkish: str = ""  # a house rule's name in the coffee house, whatever the reader's language

    @property
    def house_rule(self) -> bool:
        return bool(self.turkish)


def option(
    name: str, about: str, choices: Mapping[Any, str], *, default: T, turkish: str = ""
) -> T:
    """A dataclass field that a host may choose. `name` is the field's, marked for translation."""
    declared = Option(name, about, choices, default, turkish)
    return field(default=default, metadata={"option": declared})


def house_rule(name: str, turkish: str, about: str, *, on: str, off: str) -> bool:
    """An option that is off unless a table asks for it."""
    return option(name, about, {False: off, True: on}, default=False, turkish=turkish)


def options_of(owner: Any) -> dict[str, Option]:
    """The options that a dataclass declares, by field."""
    return {each.name: each.metadata["option"] for each in fields(owner) if each.metadata}
