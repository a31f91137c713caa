"""What this feature's buttons and menus ask for."""

from okeybot.chat.actions import AtOwnSeat, AtTable
from okeybot.features.talk.model import Phrase


class Say(AtOwnSeat, word="say"):
    phrase: Phrase


class SendTea(AtOwnSeat, word="tea"):
    seat: int | None = None  # None is for all


class Mute(AtOwnSeat, word="mute"):
    muted: bool


class TreatTable(AtTable, word="treat"):
    """Tea for all, from the public table."""
