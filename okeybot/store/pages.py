"""A long list, a screenful at a time."""

from dataclasses import dataclass
from math import ceil
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: tuple[T, ...]
    number: int  # from 0
    pages: int  # an empty list has one
    total: int


def turn_to(number: int, size: int, total: int) -> tuple[int, int]:
    """The nearest page that exists, since a button may outlive its page, and how many do."""
    pages = max(1, ceil(total / size))
    return min(max(number, 0), pages - 1), pages
