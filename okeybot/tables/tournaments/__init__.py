"""A tournament as an immutable value, and pure steps from one to the next."""

from okeybot.tables.tournaments.values import (
    Entrant,
    Fixture,
    Manager,
    Out,
    Phase,
    Step,
    Tournament,
    Why,
)

__all__ = ["Entrant", "Fixture", "Manager", "Out", "Phase", "Step", "Tournament", "Why"]
