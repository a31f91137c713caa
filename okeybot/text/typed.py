"""Comparing names as people type them."""

from unicodedata import combining, normalize


def as_typed(name: str) -> str:
    """Return a key that is the same however a name is typed.

    It ignores case, accents, the dotless i and separators.
    """
    letters = normalize("NFKD", name).casefold().replace("ı", "i")
    return "".join(each for each in letters if not (combining(each) or each in " \t_-"))
