"""Where a tap comes from, and with which rights."""

from okeybot.chat.tap import Tap
from okeybot.features.tournaments.model import Manager
from okeybot.rules import Refusal
from okeybot.text import N_


def server_of(tap: Tap) -> int:
    if tap.server_id is None:
        raise Refusal(N_("Tournaments are held in servers: use `/okey tournament` there."))
    return tap.server_id


def manager_of(tap: Tap) -> Manager:
    """Read a person's rights from this very tap, since a message can outlast its reader's role."""
    granted = tap.interaction.permissions
    return Manager(
        tap.who, tap.server_id if granted.manage_messages or granted.manage_guild else None
    )
