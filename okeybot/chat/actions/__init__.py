"""What commands and buttons do. Importing a module registers its buttons with the router."""

from okeybot.chat.actions import leaving, lobby, opening, rack, yuzbir

__all__ = ["leaving", "lobby", "opening", "rack", "yuzbir"]
