"""What a seat can foresee: the tiles still to come, the turns left, and its chances."""

from collections import Counter
from math import prod

from okeybot.rules import SeatView, Yuzbir
from okeybot.rules.events import LaidMeld
from okeybot.rules.yuzbir.scoring import SIDE_PENALTY
from okeybot.solver.yuzbir import Meld
from okeybot.solver.yuzbir.melds import SETS_AND_RUNS, TRIOS
from okeybot.tiles import FACES, Tile, Tiles

POINTS_A_TURN = 10  # what a turn adds to the best opening, on average
CHANCE_A_TURN = 2 / 85  # of meeting one unseen tile, in the pile or thrown from the left
NOBODY_OPENS = 0.4  # the chance that three closed seats are still closed a round later
MOST_TURNS = 5  # to count on: with fewer seats somebody finishes long before the pile runs out

HOSTS: dict[Tile, list[Tiles]] = {face: [] for face in FACES}
for _trio in (faces for faces in SETS_AND_RUNS if len(faces) == 3):
    for _end in Meld(_trio, _trio).ends(Tile.F):
        HOSTS[_end].append(_trio)


def unseen(view: SeatView) -> Counter[Tile]:
    """How many plain tiles of each face are in the pile or on other racks."""
    seen = [view.indicator, *view.rack, *(tile for thrown in view.discards for tile in thrown)]
    seen += [tile for laid in view.laid for tile in laid.tiles]
    live = Counter(dict.fromkeys(FACES, 2))
    live.subtract(tile.plays_as(view.okey) for tile in seen if tile is not view.okey)
    return live


def turns_left(view: SeatView) -> int:
    """The turns that this seat is sure of after the present one, unless somebody finishes."""
    return min(MOST_TURNS, (view.pile - (not view.must_throw)) // view.rules.seats)


def risk_of_waiting(view: SeatView) -> float:
    """The chance that the hand ends before this seat's next turn."""
    if turns_left(view) < 1:
        return 1.0
    others = (size for seat, size in enumerate(view.held) if seat != view.seat)
    return sum(0.3 if size <= 3 else 0.1 if size <= 6 else 0.01 for size in others)


def chance_of_melds(view: SeatView, lacking: int) -> float:
    """The chance of gaining so many points of opening in the turns that are left."""
    if lacking <= 0:
        return 1.0
    return max(0.0, 0.9 - lacking / (2 * POINTS_A_TURN * turns_left(view) or 1))


def chance_of_elden(view: SeatView, melds: tuple[LaidMeld, ...]) -> float:
    """The chance that the next turn brings a tile for one of these melds, with nobody opened."""
    live, okeys = unseen(view), 2 - view.rack.count(view.okey)
    ends = {face for each in melds for face in each.meld.ends(view.okey)}
    closed = NOBODY_OPENS ** ((view.rules.seats - 1) / 3)
    outs = okeys + sum(live[face] for face in ends)
    return float(closed * (1 - (1 - CHANCE_A_TURN) ** outs))


def side_penalty_risk(view: SeatView, face: Tile, live: Counter[Tile]) -> float:
    """The side penalty that throwing this face costs, on average.

    A high tile, and one that many unseen tiles would meld, more often lets a closed seat open.
    The weights are a fit to self-play.
    """
    rules = view.rules
    if not (isinstance(rules, Yuzbir) and rules.side_penalty and view.pile):
        return 0
    if view.openings[rules.right_of(view.seat)]:
        return 0
    melds = sum(prod(live[each] for each in trio if each is not face) for trio in TRIOS[face])
    opens_with_it = (0.06 + 0.0085 * melds) * (0.3 + 0.1 * face.number)
    return opens_with_it * SIDE_PENALTY * face.number


def lay_off_chances(view: SeatView, live: Counter[Tile]) -> dict[Tile, float]:
    """For each face of the rack, the chance that the table will come to have a place for it.

    A place comes with another seat's opening, or when a run grows. The weights are a
    least-squares fit to self-play.
    """
    turns = turns_left(view)
    waiting = sum(not each for seat, each in enumerate(view.openings) if seat != view.seat)
    openers = waiting * (1 - 0.5**turns)
    gaps = {}  # faces two steps from a run's end, and the unseen copies of the one between
    for meld in (laid.meld for laid in view.laid):
        for end in () if meld.is_set else meld.ends(view.okey):
            if 1 <= (number := end.number + (1 if end > meld.faces[0] else -1)) <= 13:
                gaps[Tile.of(end.colour, number)] = live[end]

    def chance(face: Tile) -> float:
        hosts = sum(prod(live[each] for each in trio) for trio in HOSTS[face]) / 8
        opened_onto = openers * (0.01 + 0.004 * face.number) + hosts * (
            0.04 * openers - 0.006 * turns
        )
        return opened_onto + 0.011 * turns + 0.026 * gaps.get(face, 0) * (openers + turns)

    faces = (tile.plays_as(view.okey) for tile in view.rack)
    return {face: min(0.9, max(0.0, chance(face))) for face in faces}
