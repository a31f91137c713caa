"""Why a step or a use case is refused. Putting that in words is for whoever shows it."""

from enum import Enum, auto


class Reason(Enum):
    TABLE_CLOSED = auto()
    NOT_STARTED = auto()
    ALREADY_STARTED = auto()
    NOT_BEING_PLAYED = auto()
    TABLE_FULL = auto()
    NO_SEAT = auto()
    NO_TABLE = auto()
    SEATED_ELSEWHERE = auto()
    NOT_HOST = auto()
    REMOVED = auto()
    CANNOT_RETURN = auto()
    PERSON_GONE = auto()
    ALREADY_ANSWERED = auto()
    OUT_OF_DATE = auto()
    ALREADY_DEALT = auto()
    HOST_IS_HERE = auto()
    PRIVATE = auto()
    TOO_FEW_SEATS = auto()
    PARTNERS_NEED_FOUR = auto()
    TOO_MANY_SLOW = auto()
    NO_ROOM_FOR_CLOCK = auto()
    CANNOT_MARK = auto()
    ON_BREAK = auto()
    NO_SUCH_VOTE = auto()
    NO_SUCH_PRESET = auto()
    BAD_PRESET_NAME = auto()
    TOO_MANY_PRESETS = auto()
    NO_SUCH_ZONE = auto()
    NO_SEAT_TO_OFFER = auto()
    NOBODY_TO_CALL = auto()
    CALLED_LATELY = auto()
    IN_CONTEST = auto()
    OWN_MATCH = auto()
    MIXED_GAMES = auto()
    BUSY = auto()
    TOO_QUICK = auto()
    CHANNEL_FULL = auto()
    NOT_IN_HISTORY = auto()
    NO_RECORD = auto()
    HAND_NOT_OVER = auto()
    SEALED = auto()
    NOTHING_TO_REVIEW = auto()
    NOT_MY_HAND = auto()
    NO_OWN_MOVE = auto()


class Refused(Exception):
    """Nothing has changed. The values are what a sentence about it may name."""

    def __init__(self, reason: Enum, **values: object) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.values = values
