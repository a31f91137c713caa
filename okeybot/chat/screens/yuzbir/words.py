"""Melds, openings and a hand's scores in words."""

from collections.abc import Sequence

from okeybot.chat.screens.words import name_of, raw_name, signed
from okeybot.rules import SEATS, Ending, PublicView
from okeybot.rules.yuzbir.scoring import FINISHED, NEVER_OPENED
from okeybot.solver.yuzbir import Meld, worth_of
from okeybot.tables import TableInfo
from okeybot.text import Translator
from okeybot.tiles import Tile
from okeybot.tiles.names import tile_name


def name_meld(meld: Meld, okey: Tile, _: Translator) -> str:
    """For menus and alt text, where no emoji of ours can stand: "red 4–7 (okey as red 5)"."""
    places = list(zip(*meld, strict=True))
    if meld.is_set:  # in which an okey has no colour
        return ", ".join(
            tile_name(okey, _, okey) if tile is okey else tile_name(face, _)
            for tile, face in places
        )
    name = tile_name(meld.faces[0], _) + (" ×2" if meld.is_pair else f"–{meld.faces[-1].number}")
    okeys = ", ".join(name_okey_as(face, _) for tile, face in places if tile is okey)
    return f"{name} ({okeys})" if okeys else name


def name_okey_as(face: Tile, _: Translator) -> str:
    return _("okey as {tile}", tile=tile_name(face, _))


def tell_worth(melds: Sequence[Meld], _: Translator) -> str:
    return _count(worth_of(melds), _, pairs=any(meld.is_pair for meld in melds))


def _count(value: int, _: Translator, *, pairs: bool) -> str:
    if pairs:
        return _.ngettext("{count} pair", "{count} pairs", value)
    return _.ngettext("{count} point", "{count} points", value)


def describe_laid(info: TableInfo, view: PublicView, _: Translator) -> str:
    if not view.laid:
        return _("Nobody has opened.")
    melds = "; ".join(
        f"{number}: {name_meld(laid.meld, view.okey, _)}"
        for number, laid in enumerate(view.laid, 1)
    )
    openings = "; ".join(
        f"{raw_name(info, seat)}: {_count(opening.value, _, pairs=opening.pairs)}"
        for seat, opening in enumerate(view.openings)
        if opening
    )
    return _("Melds on the table: {melds}. Openings: {openings}.", melds=melds, openings=openings)


def explain_scores(info: TableInfo, view: PublicView, ending: Ending, _: Translator) -> list[str]:
    """Why the hand counts double, if it does, and then each seat's own sum."""
    doubles = [
        (ending.okey, _("×2: the last tile was the okey")),
        (ending.pairs, _("×2: the finisher opened with pairs")),
        (ending.elden, _("×2: elden, out in one turn before anyone else opened")),
    ]
    sums = (f"{name_of(info, seat)}: {_tell_sum(view, ending, seat, _)}" for seat in SEATS)
    return [*(why for holds, why in doubles if holds), *sums]


def _tell_sum(view: PublicView, ending: Ending, seat: int, _: Translator) -> str:
    opening, points = view.openings[seat], ending.racks[seat] // ending.multiplier
    if seat == ending.finisher:
        text = _("{points} for finishing", points=signed(FINISHED))
    elif ending.finisher in view.rules.side(seat):
        text = _("the finisher's partner pays for no rack")
    elif opening is None:
        text = _("{points} for never opening", points=NEVER_OPENED)
    elif opening.pairs:
        points //= 2
        text = _("{points} left on the rack, ×2 for opening with pairs", points=points)
    else:
        text = _("{points} left on the rack", points=points)
    if points and ending.multiplier > 1:
        text += f", ×{ending.multiplier}"
    if ending.penalties[seat]:
        text += ", " + _("{points} in penalties", points=signed(ending.penalties[seat]))
    total = ending.racks[seat] + ending.penalties[seat]
    return text if total == points else f"{text} = **{signed(total)}**"
