"""Comparing names as people type them."""

from unicodedata import combining, normalize


def as_typed(name: str) -> str:
    """The same for every way in which people type a name: case, accents, dotless i, separators."""
    letters = normalize("NFKD", name).casefold().replace("ı", "i")
    return "".join(each for each in letters if not (combining(each) or each in " \t_-"))
