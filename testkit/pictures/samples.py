"""Made-up positions that show every picture, the awkward cases included."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import accumulate
from random import Random
from types import SimpleNamespace

from PIL import Image, ImageDraw, ImageFilter

from okeybot import pictures
from okeybot.pictures import Badge, BoardRow, Example, Plate, Winner
from okeybot.pictures.lettering import figure
from okeybot.rules import (
    Classic,
    Doubling,
    Draw,
    Ending,
    Event,
    LaidMeld,
    Opening,
    Points,
    PublicView,
    Reason,
    Scoring,
    SeatView,
    Take,
    Throw,
    Yuzbir,
)
from okeybot.rules.points import totals
from okeybot.rules.yuzbir.offers import Progress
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
ALIKE = (
    Plate("Abdurrahman Çelebioğlu"),
    Plate("Abdurrahman Karaosman"),
    Plate("Abdurrahman Çelebioğlu (2)", note="away"),
    Plate("محمد (2)", fallback="Player 4"),
)


def encoded(image: Image.Image, kind: str = "PNG") -> bytes:
    file = BytesIO()
    image.save(file, kind)
    return file.getvalue()


def portrait(skin: str, hair: str, wall: str) -> bytes:
    """A soft, shaded head, with the gradients that a photograph has."""
    image = Image.new("RGB", (128, 128), wall)
    draw = ImageDraw.Draw(image)
    draw.ellipse((10, 100, 118, 180), "#C2456B")
    draw.ellipse((26, 10, 102, 96), hair)
    draw.ellipse((35, 28, 93, 106), skin)
    for x in (48, 72):
        draw.ellipse((x, 58, x + 8, 65), "#2A1B14")
    draw.arc((50, 72, 78, 92), 20, 160, "#9C3F3A", 3)
    shade = Image.linear_gradient("L").rotate(90).resize(image.size).point(lambda level: level // 3)
    image.paste("black", mask=shade)
    return encoded(image.filter(ImageFilter.GaussianBlur(1)))


FAIR = pictures.read_face(portrait("#F1C7A8", "#5A3A22", "#9DB8D9"))
DARK = pictures.read_face(portrait("#8A5A3B", "#17120F", "#E8D9C0"))
COMPANY = (
    Plate("Deniz", face=FAIR, badge=Badge.GOLD, tea=True, bubble="Eline sağlık"),
    Plate("Pamuk", True, "Expert", tea=True, bubble="Afiyet olsun, sağ ol"),
    Plate("Çağrı", face=DARK, badge=Badge.OKEY_FINISH, watched=True, bubble="Taş gelmiyor"),
    Plate("İlker", note="away", badge=Badge.WEEK_STREAK, watched=True, bubble="Hadi!"),
)
CATS = [
    Plate(name, True, "Başlangıç")
    for name in [
        "Fındık",
        "Pamuk",
        "Zeytin",
        "Tarçın",
        "Boncuk",
        "Duman",
        "Limon",
        "Karamel",
        "Susam",
    ]
]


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
    held=(14, 14, 14, 14),
    openings=(None,) * 4,
    new_tile=None,
    moves=(Draw(), Take()),
)
THROWING = replace(VIEW, pile=30, must_throw=True, moves=tuple(map(Throw, VIEW.rack)))
PARTNERS = replace(VIEW, rules=Classic(partners=True), scores=(5, 2, 5, 2), turn=3, moves=())


def public(view: SeatView) -> PublicView:
    return PublicView(**{name: getattr(view, name) for name in PublicView.__dataclass_fields__})


def samples(_: Translator) -> Samples:
    yield from _classic(_)
    yield from _endings(_)
    yield from _yuzbir(_)
    yield from _fewer_seats(_)
    yield from _pages(_)
    yield from _events()
    yield from _company(_)
    yield from _sheets(_)
    yield from ((f"emoji_{name}", png) for name, png in pictures.emoji_pictures().items())


def _classic(_: Translator) -> Samples:
    rack = pictures.rack_picture
    yield "rack_draw", rack(VIEW, PLATES, RACK)
    yield "rack_throw", rack(THROWING, PLATES, RACK, Tile.Y11)
    yield "rack_fits", rack(THROWING, PLATES, RACK, Tile.Y4, fits=True)
    events = tuple(
        event
        for seat, tile in ((1, Tile.Y12), (2, Tile.F), (3, Tile.B6))
        for event in (Event(seat, Throw(tile), tile), Event((seat + 1) % 4, Take(), tile))
    )
    yield "rack_discards", rack(replace(VIEW, events=events), PLATES, RACK, discards=True, _=_)
    own = grouped("K9 | Y2 Y3 R1 B7 | F R9 R10 B4 R8 B6 Y12 K12 | B12")
    waiting = replace(VIEW, turn=2, moves=())
    yield "rack_marked", rack(waiting, PLATES, RACK, marked=12)
    yield "rack_own_order", rack(THROWING, PLATES, own, Tile.Y4, marked=4, assist=False)
    yield "rack_alike", rack(VIEW, ALIKE, RACK)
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
    showing = replace(
        won, points=(Points(Reason.SHOWING, 1, -1, (0, 2, 3)),), changes=(-1, -4, -5, -5)
    )
    yield "result_showing", result(showing, ALIKE, _)
    shown = replace(showing, scores=(3, 6, 3, 0), changes=(-1, 0, -1, -1), ending=Ending())
    yield "result_shown", result(shown, PLATES, _)
    ratings = {0: (1204, 1231), 2: (1310, 1302), 3: (998, 981)}
    yield "podium", podium(replace(won, scores=(14, 2, 8, -2)), PLATES, _, ratings)
    yield "podium_tally", podium(won, PLATES, _, ratings, tally={0: 2, 2: 11, 3: 0})
    racks = [RACK, grouped(PAIRS), [Group(tiles, True) for tiles in melds] + grouped("K5"), RACK]
    yield "racks", pictures.racks_picture(racks, PLATES, OKEY, finisher=2)
    yield "podium_shared", podium(won, AWKWARD, _)
    yield "podium_partners", podium(PARTNERS, PLATES, _, ratings)


def _laid(text: str) -> tuple[LaidMeld, ...]:
    """The okeys all stand for a blue 11."""
    return tuple(
        LaidMeld(
            index // 3 % 3, tiles, tuple(Tile.B11 if t is OKEY else t.plays_as(OKEY) for t in tiles)
        )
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
    view = replace(view, held=(21, 11, 3, 21))
    full = tuple(LaidMeld(face % 4, (face, face), (face, face)) for face in FACES[12:])
    fullest = replace(view, rules=Yuzbir(partners=True), scores=(-1010, 2424) * 2, laid=full)
    groups = [*RACK[:3], *grouped("K1 K2 K3 K4 | Y2 Y3 | B9 B9 | K9 | R1 | Y13")]
    rack, result = pictures.yuzbir_rack_picture, pictures.yuzbir_result_picture
    yield "yuzbir_rack", rack(view, PLATES, groups)
    view = replace(view, rack=(*(tile for group in groups for tile in group.tiles), Tile.K8))
    progress = Progress(93, 101, 1, 5)
    yield "yuzbir_rack_dealt", rack(THROWING, PLATES, groups, Tile.Y4, True, progress=progress, _=_)
    yield "yuzbir_company", rack(view, COMPANY, groups, Tile.K8, asked=17, progress=progress, _=_)
    yield "yuzbir_rack_fullest", rack(fullest, AWKWARD, RACK[3:])
    yield "yuzbir_table", pictures.yuzbir_table_picture(public(view), PLATES)
    ending = Ending(0, last=OKEY, okey=True)
    won = replace(view, changes=(-202, 48, 36, 404), ending=ending)
    yield "yuzbir_result", result(won, PLATES, _)
    penalty = Points(Reason.THROWN_OKEY, 0, 101, (0, 2))
    sides = replace(won, rules=fullest.rules, scores=(612, 88) * 2, changes=(185, -101) * 2)
    sides = replace(sides, ending=replace(ending, finisher=1), points=(penalty,))
    yield "yuzbir_result_partners", result(sides, PLATES, _)
    spent = replace(fullest, changes=(1212, 48) * 2, ending=Ending())
    yield "yuzbir_result_spent", result(spent, AWKWARD, _)
    racks = [[], RACK[3:], groups, RACK]
    yield "yuzbir_racks", pictures.racks_picture(racks, AWKWARD, OKEY, finisher=0)
    yield "yuzbir_podium", pictures.podium_picture(won, PLATES, _)


def with_seats(view: SeatView, seats: int) -> SeatView:
    by_seat = "scores", "changes", "discards", "held", "openings"
    cut = {name: getattr(view, name)[:seats] for name in by_seat}
    return replace(view, rules=replace(view.rules, seats=seats), **cut)


def _fewer_seats(_: Translator) -> Samples:
    ending = Ending(0, split(PAIRS), OKEY, pairs=True, okey=True, coloured=True)
    for seats in (2, 3):
        view, plates = replace(with_seats(VIEW, seats), pile=104 - 14 * seats), PLATES[:seats]
        yield f"rack_{seats}", pictures.rack_picture(view, plates, RACK)
        yield f"table_{seats}", pictures.table_picture(public(view), plates)
        long = replace(view, discards=(FACES[:39], FACES[14:], FACES[5:26])[:seats])
        yield f"discards_{seats}", pictures.rack_picture(long, plates, RACK, discards=True)
        won = replace(view, ending=ending, changes=(0, -16, -16)[:seats])
        yield f"result_{seats}", pictures.result_picture(won, plates, _)
        yield f"podium_{seats}", pictures.podium_picture(won, plates, _, tally={0: 3, 1: 1})
        laid = _laid("B10 R8 B12 B13 | R11 K11 Y11 | F R9 R10")
        view = replace(view, rules=Yuzbir(seats=seats), laid=laid)
        view = replace(view, openings=(Opening(False, 106), None, None)[:seats])
        yield f"yuzbir_rack_{seats}", pictures.yuzbir_rack_picture(view, plates, RACK)
        ending_101 = Ending(0, last=Tile.K2, one_turn=True)
        won = replace(view, ending=ending_101, changes=(-202, 202, 202)[:seats])
        yield f"yuzbir_result_{seats}", pictures.yuzbir_result_picture(won, plates, _)


def _pages(_: Translator) -> Samples:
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
    unranked = [BoardRow(None, Plate("田中", fallback="Player"), ("0",), False)] * 2
    rows = [*(BoardRow(1, plate, ("3",), False) for plate in ALIKE), *unranked]
    yield "leaderboard_alike", pictures.leaderboard_picture("Leaderboard", ("Wins",), rows)
    chances = [0.22, 0.27, 0.24, 0.33, 0.19, 0.21, 0.46, 0.58, 0.41, 0.37, 0]
    chart = partial(pictures.chance_chart, "Chance to finish first")
    yield "chance", chart(chances, _, costly=(4, 8), even=1 / 4)
    yield "chance_long", chart([*chances * 3, 1], _, costly=(1, 2), even=1 / 3)
    random = Random(1)
    ratings = list(accumulate((random.randint(-20, 22) for _ in range(400)), initial=1000))
    for count in (1, 12, 400):
        yield f"chart_{count}", pictures.rating_chart("Deniz", ratings[:count])


def _events() -> Samples:
    names = [plate.name for plate in (*PLATES, *AWKWARD, *ALIKE[:2])]
    people = [Plate(f"{names[at % 10]} {at // 10 or ''}", fallback="Player") for at in range(64)]
    rows = [
        BoardRow(place, plate, (str(16 - place // 4), figure(900 - 31 * place)), False)
        for place, plate in enumerate(people, 1)
    ]
    pairs = [replace(row, partner=plate) for row, plate in zip(rows, people[32:], strict=False)]
    standings = partial(pictures.standings_picture, "Okey night", ("Points", "Score"))
    for name, shown in {"12": rows[:12], "64": rows, "partners": pairs}.items():
        yield f"standings_{name}", standings(shown, subtitle="Round 2 of 3")
    daily = [*rows[:3], BoardRow(None, Plate("Pamuk", True, "hard"), ("2", "31"), False)]
    board = pictures.leaderboard_picture("Daily deal", ("Points", "Turns"), daily, subtitle="5 May")
    yield "daily", board
    top = [Winner(at, [people[at]], str(1400 - 37 * at), "rating") for at in (1, 2, 3)]
    yield "winners", pictures.winners_picture("Season 1", top)
    yield "winners_alone", pictures.winners_picture("Season 2", top[:1])
    top = [Winner(at, people[2 * at : 2 * at + 2], str(12 - at), "points") for at in (1, 2, 3)]
    yield "winners_partners", pictures.winners_picture("Okey night", top)


def _company(_: Translator) -> Samples:
    yield "company_rack", pictures.rack_picture(VIEW, COMPANY, RACK, asked=12)
    yield "company_table", pictures.table_picture(public(PARTNERS), COMPANY)
    yield "company_cats", pictures.rack_picture(VIEW, [COMPANY[0], *CATS[1:4]], RACK)
    yield "company_podium", pictures.podium_picture(replace(VIEW, scores=(9, 4, 7, 1)), COMPANY, _)
    rows = [
        BoardRow(place, plate, ("12", "204", "38%", "310"), place == 3)
        for place, plate in enumerate((*COMPANY[::2], *CATS), 1)
    ]
    headings = _("Wins"), _("Matches"), _("Win rate"), _("Hands won")
    yield "company_board", pictures.leaderboard_picture("Leaderboard", headings, rows)
    shelf = [(badge, badge.replace("_", " ").capitalize()) for badge in Badge]
    yield "badges", pictures.badges_picture("Deniz", shelf)


def sheet_hands(rules, played, first=1, scores=None):
    """A score sheet's hands, from the ending and the points of each."""
    hands, scores = [], scores or (rules.first_score,) * rules.seats
    for number, (ending, points) in enumerate(played, first):
        changes = totals(points, rules.seats)
        scores = tuple(map(sum, zip(scores, changes, strict=True)))
        fields = {"ending": ending, "changes": changes, "scores": scores, "points": points}
        hands.append(SimpleNamespace(number=number, **fields))
    return hands


def yuzbir_hand(rules, finisher, okey=False):
    doubled, others = (Doubling.OKEY,) * okey, rules.seats_from(finisher)[1:]
    points = [Points(Reason.FINISH, finisher, -101, rules.side(finisher), doubled)]
    for seat, base in zip(others, (202, 17, 46), strict=False):
        points.append(Points(Reason.RACK, seat, base, rules.side(seat), doubled))
    if finisher % 2:
        points.append(Points(Reason.THROWN_FITTING, others[0], 101, rules.side(others[0])))
    return Ending(finisher, okey=okey), points


def _sheets(_: Translator) -> Samples:
    sheet = pictures.score_sheet_picture
    for name, rules, count in (("", Yuzbir(), 11), ("_partners", Yuzbir(partners=True), 3)):
        played = [yuzbir_hand(rules, at % 4, at % 3 == 1) for at in range(count)]
        yield f"sheet{name}", sheet(rules, COMPANY, sheet_hands(rules, played), _)
    rules, showing = replace(VIEW.rules, seats=3), Points(Reason.SHOWING, 1, -1, (0, 2))
    played = [
        (Ending(1, okey=True), [showing, Points(Reason.FINISH, 1, -2, (0, 2), (Doubling.OKEY,))]),
        (Ending(void=True), []),
        (Ending(0), [Points(Reason.FINISH, 0, -2, (1, 2))]),
        (None, [showing]),
    ]
    yield "sheet_classic", sheet(rules, AWKWARD[:3], sheet_hands(rules, played), _)
    yield "sheet_empty", sheet(Classic(seats=2), PLATES[:2], [], _)
