"""The order of a rack: sorted by the bot, or kept as its owner has put it."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from okeybot.rules import Refusal
from okeybot.solver import Group
from okeybot.tables.games import ARRANGERS
from okeybot.tables.person import Person, Sorting
from okeybot.tables.rack_layout import Order
from okeybot.tables.refusals import OUT_OF_DATE
from okeybot.tables.table import Table
from okeybot.tiles import Tile, Tiles, without

Places = list[Tile | None]  # None is a gap


def sorting_of(person: Person, *, assist: bool = True) -> Sorting:
    """A person's sorting. A table without help allows only the plain ones."""
    return Sorting.COLOUR if person.sorting.clever and not assist else person.sorting


@lru_cache(maxsize=2048)  # a rack is drawn again at each of the others' turns
def sorted_groups(game: str, tiles: Tiles, okey: Tile, by: Sorting) -> Sequence[Group]:
    if by.clever:
        return tuple(ARRANGERS[game](tiles, okey, pairs=by is Sorting.PAIRS))

    def place(tile: Tile) -> tuple[int, int]:
        face = tile.plays_as(okey)
        first = 99 if tile is okey else face.colour if by is Sorting.COLOUR else 0
        return first, face.number

    stretches = groupby(sorted(tiles, key=place), lambda tile: place(tile)[0])
    return tuple(Group(tuple(stretch), False) for _first, stretch in stretches)


def own_groups(game: str, order: Order, okey: Tile, by: Sorting) -> list[Group]:
    """Turn a person's own order into groups.

    Where the sorts are clever, a stretch that is one whole meld is marked as one.
    """

    def is_meld(stretch: Tiles) -> bool:
        groups = sorted_groups(game, tuple(sorted(stretch)), okey, by)
        return len(groups) == 1 and groups[0].complete

    return [Group(stretch, by.clever and is_meld(stretch)) for stretch in order]


def keep(table: Table) -> Table:
    """Bring the orders of those who keep one in step with their racks."""
    for person in table.info.people():
        order, hand = table.rack_layout(person.seat).order, table.dealt.hand
        apart = hand.new_tile if hand.turn == person.seat else None
        rack = hand.racks[person.seat]
        if not table.settings_of(person.id).keep_order:
            kept: Order = ()
            table = table.with_layout(person.seat, unsorted=order) if order else table
        elif order:
            kept = _refitted(order, rack, apart)
        else:
            kept = _sorted(table, person.id, without(rack, apart) if apart else rack)
        if kept != order:
            table = table.with_layout(person.seat, order=kept)
    return table


def sort(table: Table, person_id: int) -> Table:
    """Sort a kept order once. Other racks are sorted as they are drawn."""
    seat = table.seated(person_id).seat
    if not (own := table.rack_layout(seat)).order:
        return table
    order = _sorted(table, person_id, table.dealt.hand.racks[seat])
    return table.with_layout(seat, order=order, unsorted=own.unsorted or own.order)


def undo_sort(table: Table, person_id: int) -> Table:
    seat = table.seated(person_id).seat
    if not (order := table.rack_layout(seat).unsorted):
        raise Refusal(OUT_OF_DATE)
    return table.with_layout(seat, order=order, unsorted=())


def throwing(table: Table, seat: int, tile: Tile, place: int | None) -> Table:
    """Put the new tile in the place of the tile about to be thrown, and not of its twin."""
    own = table.rack_layout(seat)
    if place is None or own.tiles[place : place + 1] != (tile,):
        return table
    places = _places(own.order)
    at = _index(places, place)
    places[at : at + 1] = without(table.dealt.hand.racks[seat], *own.tiles)
    return table.with_layout(seat, order=_order(places))


def move_tile(table: Table, person_id: int, tile: Tile, place: int, before: int) -> Table:
    seat, places = _whole_rack(table, person_id, tile, place)
    count = len(table.dealt.hand.racks[seat])
    source, target = (
        _index(places, place),
        _index(places, before) if before < count else len(places),
    )
    places.insert(target, tile)
    del places[source + (target <= source)]
    return table.with_layout(seat, order=_order(places), unsorted=())


def set_gap(table: Table, person_id: int, tile: Tile, place: int, *, gap: bool) -> Table:
    """Open or close the gap before a tile."""
    seat, places = _whole_rack(table, person_id, tile, place)
    at = _index(places, place)
    if gap:
        places.insert(at, None)
    elif at and places[at - 1] is None:
        del places[at - 1]
    return table.with_layout(seat, order=_order(places), unsorted=())


def _whole_rack(table: Table, person_id: int, tile: Tile, place: int) -> tuple[int, Places]:
    """The seat and all its places, the new tile's too. Refuses if the tapped tile has moved."""
    seat = table.seated(person_id).seat
    own = keep(table).rack_layout(seat)
    new = without(table.dealt.hand.racks[seat], *own.tiles)
    if table.dealt.ending or not own.order or (*own.tiles, *new)[place : place + 1] != (tile,):
        raise Refusal(OUT_OF_DATE)
    return seat, [*_places(own.order), *new]


def _sorted(table: Table, person_id: int, tiles: Tiles) -> Order:
    game, okey = table.info.options.game, table.dealt.hand.okey
    by = sorting_of(table.settings_of(person_id), assist=table.info.options.assist)
    groups = sorted_groups(game, tiles, okey, by)
    places: Places = []
    for group, before in zip(groups, (groups[0], *groups), strict=False):
        loose = len(group.tiles) == len(before.tiles) == 1  # these need no gaps between them
        places += group.tiles if loose else (None, *group.tiles)
    return _order(places)


def _refitted(order: Order, rack: Tiles, apart: Tile | None) -> Order:
    """Fit an order to a changed rack: tiles that have come take the places of those gone.

    The new one waits apart.
    """
    come = list((Counter(rack) - Counter(filter(None, _places(order)))).elements())
    if apart in come:
        come.remove(apart)
    held, places = Counter(rack), []
    for tile in _places(order):
        if tile is None or held[tile]:
            places.append(tile)
            held.subtract([tile] if tile else [])
        elif come:
            places.append(come.pop(0))
    return _order([*places, *come])


def _places(order: Order) -> Places:
    return [place for stretch in order for place in (None, *stretch)][1:]


def _order(places: Places) -> Order:
    stretches = groupby(places, lambda place: place is not None)
    return tuple(tuple(filter(None, stretch)) for tiles, stretch in stretches if tiles)


def _index(places: Places, place: int) -> int:
    """Where the tile with this number stands, counting the gaps."""
    return [at for at, tile in enumerate(places) if tile][place]
