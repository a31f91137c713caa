"""Made-up positions that show every picture, the awkward cases included."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from random import Random

from okeybot import pictures
from okeybot.pictures import BoardRow, Example, Plate
from okeybot.rules import (
    Classic,
    Draw,
    Ending,
    LaidMeld,
    Opening,
    PublicView,
    Scoring,
    SeatView,
    Take,
    Throw,
    Yuzbir,
)
from okeybot.solver import Group
from okeybot.text import Translator
from okeybot.tiles import FACES, Tile, Tiles, is_meld, is_pair, parse_tiles

Samples = Iterator[tuple[str, bytes]]

OKEY = Tile.R8
PLATES = Plate("Deniz"), Plate("Ayşe", True, "Expert"), Plate("Çağrı"), Plate("İlker", note="away")
AWKWARD = (
    Plate("Wolfeschlegelsteinhausenbergerdorff", note="away"),
    Plate("محمد", fallback="Player 2"),
    Plate("🔥𝓖ü𝓵ş𝓮𝓷🔥", True, "Beginner"),
    Plate("Z̷̢͈a̶͓͝l̸̰̈g̵̱͠o̴̙͘ ᴛʜᴇ ɢʀᴇᴀᴛ", True, "Beginner"),
)


def split(text: str) -> tuple[Tiles, ...]:
    return tuple(map(parse_tiles, text.split("|")))


def grouped(text: str) -> list[Group]:
    return [Group(tiles, is_meld(tiles, OKEY) or is_pair(tiles, OKEY)) for tiles in split(text)]


RACK = grouped("F R9 R10 | B4 R8 B6 B7 | Y12 K12 B12 | Y2 Y3 | K9 | R1")
PAIRS = "R1 R1 | K4 K4 | B10 B10 | Y13 Y13 | F F | Y2 R8 | K12 K12"
VIEW = SeatView(
    rules=Classic(scoring=Scoring.COUNTDOWN_20),
    hand_number=3,
    scores=(18, 16, 18, 12),
    changes=(0, 0, 0, 0),
    indicator=Tile.R7,
    pile=31,
    discards=split("K1 B2 Y9 Y7 | R2 F K11 B13 | R13 Y10 R8 K3 | B9 B1 Y4 R5 K5"),
    starter=0,
    turn=0,
    must_throw=False,
    events=(),
    ending=None,
    winners=(),
    seat=0,
    rack=tuple(sorted(tile for group in RACK for tile in group.tiles)),
    new_tile=None,
    moves=(Draw(), Take()),
)
THROWING = replace(VIEW, pile=30, must_throw=True, moves=tuple(map(Throw, VIEW.rack)))
PARTNERS = replace(VIEW, rules=Classic(partners=True), scores=(5, 2, 5, 2), turn=3, moves=())


def public(view: SeatView) -> PublicView:
    return PublicView(**{name: getattr(view, name) for name in PublicView.__dataclass_fields__})


def samples(_: Translator) -> Samples:
    yield from _classic()
    yield from _endings(_)
    yield from _yuzbir(_)
    yield from _pages()
    yield from ((f"emoji_{name}", png) for name, png in pictures.emoji_pictures().items())


def _classic() -> Samples:
    rack = pictures.rack_picture
    yield "rack_draw", rack(VIEW, PLATES, RACK)
    yield "rack_throw", rack(THROWING, PLATES, RACK, Tile.Y11)
    yield "rack_fits", rack(THROWING, PLATES, RACK, Tile.Y4, fits=True)
    yield "rack_discards", rack(VIEW, PLATES, RACK, discards=True)
    bare = replace(PARTNERS, pile=0, discards=((), (), (Tile.F,), ()))
    yield "rack_pairs", rack(bare, AWKWARD, grouped(PAIRS))
    yield "rack_long_run", rack(VIEW, AWKWARD, [Group(FACES[39:], True), *grouped("K2")])
    yield "table", pictures.table_picture(public(VIEW), PLATES)
    yield "table_partners", pictures.table_picture(public(bare), AWKWARD)


def _endings(_: Translator) -> Samples:
    melds = split("F R9 R10 | B4 B5 B6 B7 | Y12 K12 B12 | Y1 Y2 Y3 Y4")
    won = replace(VIEW, changes=(0, -4, -4, -4), ending=Ending(0, melds, OKEY, okey=True))
    pairs = Ending(0, split(PAIRS), OKEY, pairs=True, okey=True)
    result, podium = pictures.result_picture, pictures.podium_picture
    yield "result", result(won, PLATES, _)
    yield "result_pairs", result(replace(PARTNERS, changes=(4, 0, 4, 0), ending=pairs), AWKWARD, _)
    yield (
        "result_void",
        result(replace(VIEW, pile=0, moves=(), ending=Ending(void=True)), PLATES, _),
    )
    shown = replace(VIEW, scores=(6, 3, 3, 0), changes=(0, -1, -1, -1), ending=Ending())
    yield "result_shown", result(shown, PLATES, _)
    ratings = {0: (1204, 1231), 2: (1310, 1302), 3: (998, 981)}
    yield "podium", podium(replace(won, scores=(14, 2, 8, -2)), PLATES, _, ratings)
    yield "podium_shared", podium(won, AWKWARD, _)
    yield "podium_partners", podium(PARTNERS, PLATES, _, ratings)


def _laid(text: str) -> tuple[LaidMeld, ...]:
    """The okeys all stand for a blue 11."""
    return tuple(
        LaidMeld(index // 3 % 3, tiles, tuple(Tile.B11 if t is OKEY else t for t in tiles))
        for index, tiles in enumerate(split(text))
    )


def _yuzbir(_: Translator) -> Samples:
    melds = _laid(
        "B10 R8 B12 B13 | R11 K11 Y11 | F R9 R10 | K3 K3 | Y6 Y6 | B1 B1 | Y7 Y8 Y9 Y10 Y11 Y12"
        "| R13 K13 Y13 | K5 K6 K7"
    )
    openings = (Opening(False, 106), Opening(True, 5), Opening(False, 114), None)
    view = replace(
        VIEW, rules=Yuzbir(), scores=(-202, 87, 1012, 404), pile=9, laid=melds, openings=openings
    )
    full = tuple(LaidMeld(face % 4, (face, face), (face, face)) for face in FACES[10:])
    fullest = replace(view, rules=Yuzbir(partners=True), scores=(-1010, 2424) * 2, laid=full)
    groups = [*RACK[:3], *grouped("K1 K2 K3 K4 | Y2 Y3 | B9 B9 | K9 | R1 | Y13")]
    rack, result = pictures.yuzbir_rack_picture, pictures.yuzbir_result_picture
    yield "yuzbir_rack", rack(view, PLATES, groups)
    yield "yuzbir_rack_dealt", rack(THROWING, PLATES, groups, Tile.Y4, fits=True)
    yield "yuzbir_rack_fullest", rack(fullest, AWKWARD, RACK[3:])
    yield "yuzbir_table", pictures.yuzbir_table_picture(public(view), PLATES)
    ending = Ending(0, last=OKEY, okey=True)
    won = replace(view, changes=(-202, 48, 36, 404), ending=ending)
    yield "yuzbir_result", result(won, PLATES, _)
    spent = replace(fullest, changes=(1212, 48) * 2, ending=Ending())
    yield "yuzbir_result_spent", result(spent, AWKWARD, _)
    yield "yuzbir_podium", pictures.podium_picture(won, PLATES, _)


def _pages() -> Samples:
    examples = [
        Example("A run: one colour, numbers in a row", split("B4 B5 B6 | Y12 Y13 Y1"), True),
        Example("Nothing follows the 1 after a 13", split("K13 K1 K2"), False),
        Example("Seven pairs", split(PAIRS)),
    ]
    yield "examples", pictures.examples_picture(examples, OKEY)
    rows = [
        BoardRow(place, plate, (str(1500 - 9 * place), str(130 // place), "204", "38%"), place > 9)
        for place, plate in zip((*range(1, 9), 124), (*PLATES, *AWKWARD, Plate("Ece")), strict=True)
    ]
    headings = ("Rating", "Wins", "Matches", "Win rate")
    yield "leaderboard", pictures.leaderboard_picture("Leaderboard", headings, rows)
    random = Random(1)
    ratings = list(accumulate((random.randint(-20, 22) for _ in range(400)), initial=1000))
    for count in (1, 12, 400):
        yield f"chart_{count}", pictures.rating_chart("Deniz", ratings[:count])
