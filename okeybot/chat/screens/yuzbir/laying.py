"""The Lay panel: all that an opened seat may put on the table, at once or one move at a time."""

from collections.abc import Callable, Sequence
from functools import partial

from discord import ButtonStyle

from okeybot.chat.screens.desk import Desk
from okeybot.chat.screens.parts import Choice, Item, Part, button, lines, row
from okeybot.chat.screens.words import mark_meld
from okeybot.chat.screens.yuzbir.panels import (
    T,
    back_button,
    meld_choice,
    opens_panel,
    paged_menu,
    tile_choice,
)
from okeybot.chat.screens.yuzbir.reach import reach_of
from okeybot.chat.screens.yuzbir.words import name_meld, name_okey_as
from okeybot.rules import Lay, LayOff, Move, Swap
from okeybot.rules.yuzbir import offers
from okeybot.text import Translator
from okeybot.tiles.names import tile_name


def laying_panel(desk: Desk, turned: str = "", page: str = "0") -> list[Part | None]:
    """`turned` is the one menu that may be past its first page."""
    _, view = desk.translator, desk.view

    def paged(
        name: str, placeholder: str, moves: Sequence[T], show: Callable[[Desk, T], Choice]
    ) -> Item | None:
        at = int(page) if name == turned else 0
        turn_to = partial(opens_panel, desk, "lay", name)
        return paged_menu(desk, name, placeholder, moves, partial(show, desk), at, turn_to)

    everything = button(
        _("Lay everything"), desk.does("lay-all", desk.scene.number), ButtonStyle.success
    )
    return [
        _tell_everything(desk),
        row(everything if reach_of(view).everything else None, back_button(desk)),
        paged("melds", _("Lay a new meld or pair…"), offers.new_melds(view), _new_meld),
        paged("lay-offs", _("Lay a tile off…"), offers.lay_offs(view), _lay_off),
        paged("swaps", _("Swap a tile for an okey…"), offers.swaps(view), _swap),
    ]


def _lays(desk: Desk, move: Move) -> str:
    return desk.does("lay", desk.scene.number, move)


def _new_meld(desk: Desk, move: Lay) -> Choice:
    return meld_choice(desk, move.melds[0], _lays(desk, move))


def _lay_off(desk: Desk, move: LayOff) -> Choice:
    _, okey = desk.translator, desk.view.okey
    meld = desk.view.laid[move.onto].meld
    tile, where = tile_name(move.tile, _, okey), name_meld(meld, okey, _)
    if not meld.is_set:
        tile = name_okey_as(move.face, _) if move.tile is okey else tile
        low = move.face < meld.faces[0]
        where = _("before {meld}", meld=where) if low else _("after {meld}", meld=where)
    return tile_choice(desk, move.tile, _onto(tile, move, _), _lays(desk, move), where)


def _swap(desk: Desk, move: Swap) -> Choice:
    _, okey = desk.translator, desk.view.okey
    label = _onto(tile_name(move.tile, _), move, _)
    where = name_meld(desk.view.laid[move.onto].meld, okey, _)
    return tile_choice(desk, move.tile, label, _lays(desk, move), where)


def _onto(tile: str, move: LayOff | Swap, _: Translator) -> str:
    """Melds go by the numbers that they wear in the picture."""
    if isinstance(move, Swap):
        return _("{tile} for the okey in meld {number}", tile=tile, number=move.onto + 1)
    return _("{tile} onto meld {number}", tile=tile, number=move.onto + 1)


def _tell_everything(desk: Desk) -> str:
    _, okey, marks = desk.translator, desk.view.okey, desk.marks
    reach = reach_of(desk.view)
    if not reach.everything:
        return _("Nothing here lowers your rack's points, but you may still choose below.")
    steps = []
    for move in reach.everything:
        match move:
            case Lay(melds):
                steps += [mark_meld(meld, okey, marks) for meld in melds]
            case LayOff() | Swap():
                face = move.face if isinstance(move, LayOff) else move.tile.plays_as(okey)
                steps.append(_onto(f"{marks.emoji(move.tile, okey)}{face.number}", move, _))
    left = " ".join(marks.text(tile, okey) for tile in reach.after.rack)
    return lines(
        "**" + _("You can lay:") + "**", *steps, "-# " + _("That leaves {tiles}", tiles=left)
    )
