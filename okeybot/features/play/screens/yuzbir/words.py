"""Melds, openings and a hand's scores in words."""

from collections.abc import Sequence

from okeybot.chat.ui.words import raw_name
from okeybot.rules import PublicView
from okeybot.solver.yuzbir import Meld, worth_of
from okeybot.tables import TableInfo
from okeybot.text import Translator
from okeybot.tiles import Tile
from okeybot.tiles.names import tile_name


def name_meld(meld: Meld, okey: Tile, _: Translator) -> str:
    """Name a meld in words: "red 4–7 (okey as red 5)".

    It is for menus and alt text, where no emoji of ours can stand.
    """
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
    counts = ", ".join(f"{raw_name(info, seat)} {count}" for seat, count in enumerate(view.held))
    return _("Tiles held: {counts}.", counts=counts) + " " + _describe_melds(info, view, _)


def _describe_melds(info: TableInfo, view: PublicView, _: Translator) -> str:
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
