"""A finished hand as a file that anyone can check. It names seats, never people."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from hashlib import sha256
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from okeybot.rules.games import GAMES
from okeybot.rules.hand import Rules
from okeybot.rules.log import Deal, Entry, Play, apply, parse_entry
from okeybot.rules.match import Match
from okeybot.rules.moves import IllegalMove
from okeybot.tiles import ALL_TILES, NotationError, parse_tiles, spell

KIND = "okeybot hand"
VERSION = 2
LARGEST = 256 * 1024  # bytes; a hand takes a few thousand

_Scores = Annotated[list[int], Field(min_length=2, max_length=4)]


class RecordError(ValueError):
    """There is no record, or it cannot be trusted. The message says why in one sentence."""


class _File(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    kind: str
    version: int
    game: str
    options: dict[str, Any]
    hand: int = Field(ge=1)
    hands_counted: int = Field(ge=0)  # before this one
    scores_before: _Scores
    starter: int = Field(ge=0, le=3)
    fingerprint: str
    salt: str = Field(pattern=r"^[!-~]+$")
    wall: str
    moves: list[str]
    scores_after: _Scores
    checksum: str

    def true_checksum(self) -> str:
        """Hash the other fields, to show up an edit. Anyone can do so: it is no signature."""
        content = json.dumps(self.model_dump(exclude={"checksum"}), sort_keys=True)
        return sha256(content.encode()).hexdigest()


@dataclass(frozen=True)
class Replay:
    """A record that passed every check."""

    deal: Deal
    dealt: Match
    steps: tuple[tuple[Play, Match], ...]  # each move, and the match after it


def hand_record(rules: Rules, entries: Iterable[Entry], hand_number: int) -> bytes:
    """Write one hand of a match's log as a file. That shows the wall, so it must have ended."""
    match = None
    moves: list[str] = []
    for entry in entries:
        match = apply(rules, match, entry)
        if isinstance(entry, Deal):
            deal, moves = entry, []
        elif isinstance(entry, Play):
            moves.append(str(entry))
        if match.hand_number == hand_number and match.ending:
            file = _File(
                kind=KIND,
                version=VERSION,
                game=rules.game,
                options=json.loads(json.dumps(asdict(rules))),
                hand=hand_number,
                hands_counted=match.counted,
                scores_before=list(match.scores_before),
                starter=match.hand.starter,
                fingerprint=deal.fingerprint,
                salt=deal.salt,
                wall=spell(deal.wall),
                moves=moves,
                scores_after=list(match.scores),
                checksum="",
            )
            file.checksum = file.true_checksum()
            return f"{file.model_dump_json(indent=2)}\n".encode()
    raise RecordError(f"Hand {hand_number} has not ended, so it has no record.")


def check_record(data: bytes) -> Replay:
    """Check the wall against its fingerprint, and replay the moves under the rules."""
    file = _parse(data)
    deal = _deal(file)
    try:
        rules = GAMES[file.game](**file.options)
        seats = rules.all_seats
    except (KeyError, TypeError, ValueError):
        raise RecordError("Its game or options are not ones that this release knows.") from None
    if deal.starter not in seats or len(file.scores_before) != len(seats):
        raise RecordError("Its starter or scores do not fit its seats: it was changed.")
    hand = rules.deal(deal.wall, deal.starter)
    dealt = Match(hand, tuple(file.scores_before), file.hand, file.hands_counted)
    steps = _replay(dealt, file.moves)
    end = steps[-1][1] if steps else dealt
    if not end.ending:
        raise RecordError("Its moves stop before the hand ends: some were removed.")
    if list(end.scores) != file.scores_after:
        raise RecordError("Its moves do not lead to its scores: it was changed.")
    if file.checksum != file.true_checksum():
        raise RecordError("It does not match its checksum: it was changed.")
    return Replay(deal, dealt, steps)


def _parse(data: bytes) -> _File:
    if len(data) > LARGEST:
        raise RecordError(f"It is over {LARGEST // 1024} kB, too large to be a hand's record.")
    try:
        content: Any = json.loads(data)
    except (ValueError, RecursionError):
        raise RecordError("It is not whole JSON: it was cut, or is not a hand's record.") from None
    if not isinstance(content, dict) or content.get("kind") != KIND:
        raise RecordError("It is not a hand's record from okeybot.")
    if isinstance(content.get("version"), int) and not 1 <= content["version"] <= VERSION:
        raise RecordError(f"This release reads records of version 1 to {VERSION}: upgrade okeybot.")
    try:
        return _File.model_validate(content)
    except ValidationError as error:
        fault = error.errors()[0]
        field = next(iter(fault["loc"]), "content")
        how = "was added" if fault["type"] == "extra_forbidden" else "is missing or wrong"
        raise RecordError(f"Its {field!r:.40} {how}: it was changed.") from None


def _deal(file: _File) -> Deal:
    try:
        deal = Deal(file.starter, file.salt, parse_tiles(file.wall))
    except NotationError:
        raise RecordError("Its wall has something in it that is not a tile.") from None
    if deal.fingerprint != file.fingerprint:
        raise RecordError("Its wall does not match its fingerprint: it was changed.")
    if tuple(sorted(deal.wall)) != ALL_TILES:
        raise RecordError("Its wall is not the 106 tiles of Okey.")
    return deal


def _replay(match: Match, lines: list[str]) -> tuple[tuple[Play, Match], ...]:
    steps = []
    for number, line in enumerate(lines, 1):
        try:
            play = parse_entry(line)
            if not isinstance(play, Play):
                raise NotationError("a hand has one deal")
            match = match.play(play.seat, play.move)
        except (NotationError, IllegalMove):
            raise RecordError(f"Move {number}, {line!r:.60}, is against the rules.") from None
        steps.append((play, match))
    return tuple(steps)
