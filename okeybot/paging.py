"""A page of a long list."""

from collections.abc import Sequence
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


def page_of(items: Sequence[T], number: int, size: int) -> Page[T]:
    """One page of a list that is in memory."""
    number, pages = turn_to(number, size, len(items))
    return Page(tuple(items[number * size :][:size]), number, pages, len(items))
