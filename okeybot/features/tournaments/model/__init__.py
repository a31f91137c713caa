"""A tournament as an immutable value, and pure steps from one to the next."""

from okeybot.features.tournaments.model.values import (
    Entrant,
    Fixture,
    Manager,
    Out,
    Phase,
    Post,
    PostKind,
    Sent,
    Tournament,
    TournamentStep,
)

__all__ = [
    "Entrant", "Fixture", "Manager", "Out", "Phase", "Post", "PostKind", "Sent", "Tournament",
    "TournamentStep",
]  # fmt: skip
