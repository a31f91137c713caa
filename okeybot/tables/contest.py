"""What a table knows of the contest that it is part of."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar


@dataclass(frozen=True)
class Contest:
    """Something that opens tables and follows them. Its feature subclasses this with its traits.

    The people at such a table cannot change, shorten or repeat it.
    """

    id: int
    secret_until: datetime | None = None  # others may play the same walls until then

    kind: ClassVar[str] = ""  # as it is stored, and the word of the button to its standings
    title: ClassVar[str] = ""
    standings: ClassVar[str] = ""  # that button's label
    cost_of_leaving: ClassVar[str] = ""  # if it is not the usual loss
    takes_seat: ClassVar[bool] = True  # its table counts against a person's limit of seats
    pauses: ClassVar[bool] = True  # when nobody is there
    counts: ClassVar[bool] = True  # in statistics, boards and ratings
    calls_players: ClassVar[bool] = False  # to their first turn, so that no reminder is needed
    most_deals: ClassVar[int | None] = None  # void hands included

    @staticmethod
    def stored(
        kind: str | None, contest_id: int, secret_until: datetime | None
    ) -> "Contest | None":
        """The contest that a table's row names, or None for a table that stands alone."""
        if kind is None:
            return None
        kinds = {each.kind: each for each in Contest.__subclasses__()}
        return kinds.get(kind, Contest)(contest_id, secret_until)

    def keeps_secret(self, now: datetime) -> bool:
        """Whether finished hands must still be kept from view."""
        return self.secret_until is not None and now < self.secret_until
