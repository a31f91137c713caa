"""Real screens of made-up tables, for `okeybot doctor --channel`. Their buttons lead nowhere."""

from dataclasses import replace
from datetime import UTC, datetime
from random import Random

from okeybot.chat.codec import Action
from okeybot.chat.ui.emojis import TileEmojis
from okeybot.chat.ui.parts import Screen
from okeybot.features.lobby.screens.lobby import lobby_screen
from okeybot.features.play.screens.private import private_screen
from okeybot.features.play.screens.public import public_screen
from okeybot.features.play.screens.rack_context import Viewing
from okeybot.features.play.screens.yuzbir.actions import Panel
from okeybot.rules import Deal, LaidMeld, Opening, shuffled_wall
from okeybot.rules.yuzbir.hand import YuzbirHand
from okeybot.tables import Options, Participant, Stage, Table, TableInfo, lobby, play
from okeybot.text import translator
from okeybot.tiles import Tile, parse_tiles

TABLE = 2**52  # as long as a real table's id, and just past them all
NAMES = ("Ada", "Bora", "Can", "Deniz")
HOST = 1
# As many melds as three racks can lay, and a whole rack that fits them. The okey is Y6.
_RUNS = [f"{colour}{n} {colour}{n + 1} {colour}{n + 2}" for colour in "RKB" for n in (2, 6, 10)]
_LAID = [*_RUNS, "Y10 Y11 Y12"] * 2
_RACK = "R1 R5 R9 R13 K1 K5 K9 K13 B1 B5 B9 B13 Y1 Y2 Y3 Y4 Y7 Y8 Y9 Y13 Y6 Y6"


def sample_screens(emojis: TileEmojis) -> tuple[dict[str, Screen], Screen]:
    """The screens by name, and the public table as it is a turn later."""

    def public(table: Table) -> Screen:
        return public_screen(table, emojis)

    def rack(table: Table, panel: Action | None = None) -> Screen:
        return private_screen(table, HOST, Viewing(draft=panel), emojis, translator())

    waiting = _lobby(scoring="single", bots="easy")
    finished = classic = lobby.start(waiting, HOST)
    while not finished.closed:
        finished = play.deal(finished) if finished.dealt.ending else play.computer_turn(finished)
    fullest = _fullest_101()
    return {
        "Lobby": lobby_screen(waiting.info, translator(), clocks=True),
        "Table": public(classic),
        "Classic rack": rack(classic),
        "101 rack": rack(fullest),
        "101 Lay panel": rack(fullest, Panel(TABLE, fullest.log_length, "lay")),
        "Podium": public(finished),
    }, public(play.computer_turn(classic))


def _lobby(**options: str) -> Table:
    now, chance = datetime.now(UTC), Random(1)
    people = tuple(Participant(HOST + n, name, n, host=n == 0) for n, name in enumerate(NAMES))
    info = TableInfo(TABLE, 1, 1, "en", Options.of(**options), Stage.LOBBY, now, people)
    return Table(info, lambda _info, _hand: Deal(0, "sample", shuffled_wall(chance)), now)


def _fullest_101() -> Table:
    table = lobby.start(_lobby(game="101"), HOST)
    match, melds = table.dealt, [parse_tiles(each) for each in _LAID]
    assert isinstance(match.hand, YuzbirHand)
    hand = replace(
        match.hand,
        indicator=Tile.Y5,
        racks=(tuple(sorted(parse_tiles(_RACK))), *match.hand.racks[1:]),
        new_tile=None,
        laid=tuple(LaidMeld(1 + n % 3, tiles, tiles) for n, tiles in enumerate(melds)),
        openings=(Opening(pairs=False, value=104),) * len(NAMES),
    )
    return replace(table, match=replace(match, hand=hand))
