"""The Lay panel: all that an opened seat may put on the table, at once or one move at a time."""

from functools import partial

from discord import ButtonStyle

from okeybot.chat.codec import Action
from okeybot.chat.ui.paging import page_buttons, tell_page
from okeybot.chat.ui.parts import Choice, Part, button, choice, lines, menu, row
from okeybot.chat.ui.words import mark_meld
from okeybot.features.play.screens.rack_context import RackContext
from okeybot.features.play.screens.yuzbir import actions
from okeybot.features.play.screens.yuzbir.panels import (
    back_button,
    meld_choice,
    opens_panel,
)
from okeybot.features.play.screens.yuzbir.words import name_meld, name_okey_as
from okeybot.paging import page_of
from okeybot.rules import Lay, LayOff, Move, Swap
from okeybot.rules.yuzbir import offers
from okeybot.tables.yuzbir import available_plays
from okeybot.text import Translator
from okeybot.tiles.names import tile_name

MOVES_A_PAGE = 12


def laying_panel(ctx: RackContext, panel: actions.Panel) -> list[Part | None]:
    _, view, plays = ctx.translator, ctx.view, available_plays(ctx.view)
    moves = (*offers.swaps(view), *offers.lay_offs(view), *offers.new_melds(view))
    page = page_of(moves, panel.page, MOVES_A_PAGE)
    melds = [_new_meld(ctx, move) for move in page.items if isinstance(move, Lay)]
    lay_offs = [_lay_off(ctx, move) for move in page.items if isinstance(move, LayOff)]
    swaps = [_swap(ctx, move) for move in page.items if isinstance(move, Swap)]
    everything = button(
        _("Lay everything"), actions.LayAll(ctx.table, ctx.scene.log_length), ButtonStyle.success
    )
    return [
        _tell_everything(ctx),
        row(everything if plays.everything else None, back_button(ctx)),
        menu("melds", _("Lay a new meld or pair…"), melds) if melds else None,
        menu("lay-offs", _("Lay a tile off…"), lay_offs) if lay_offs else None,
        menu("swaps", _("Swap a tile for an okey…"), swaps) if swaps else None,
        tell_page(page, _),
        row(*page_buttons(page, partial(opens_panel, ctx, "lay", "", ""), _)),
    ]


def _lays(ctx: RackContext, move: Move) -> Action:
    return actions.LayOne(ctx.table, ctx.scene.log_length, move)


def _new_meld(ctx: RackContext, move: Lay) -> Choice:
    return meld_choice(ctx, move.melds[0], _lays(ctx, move))


def _lay_off(ctx: RackContext, move: LayOff) -> Choice:
    _, okey = ctx.translator, ctx.view.okey
    meld = ctx.view.laid[move.onto].meld
    tile, where = tile_name(move.tile, _, okey), name_meld(meld, okey, _)
    if not meld.is_set:
        tile = name_okey_as(move.face, _) if move.tile is okey else tile
        low = move.face < meld.faces[0]
        where = _("before {meld}", meld=where) if low else _("after {meld}", meld=where)
    return choice(_onto(tile, move, _), _lays(ctx, move), more=where)


def _swap(ctx: RackContext, move: Swap) -> Choice:
    _, okey = ctx.translator, ctx.view.okey
    label = _onto(tile_name(move.tile, _), move, _)
    where = name_meld(ctx.view.laid[move.onto].meld, okey, _)
    return choice(label, _lays(ctx, move), more=where)


def _onto(tile: str, move: LayOff | Swap, _: Translator) -> str:
    """Tell where a tile goes, by its meld's number in the picture."""
    if isinstance(move, Swap):
        return _("{tile} for the okey in meld {number}", tile=tile, number=move.onto + 1)
    return _("{tile} onto meld {number}", tile=tile, number=move.onto + 1)


def _tell_everything(ctx: RackContext) -> str:
    _, okey, emojis = ctx.translator, ctx.view.okey, ctx.emojis
    plays = available_plays(ctx.view)
    if not plays.everything:
        return _("Nothing here lowers your rack's points, but you may still choose below.")
    steps = []
    for move in plays.everything:
        match move:
            case Lay(melds):
                steps += [mark_meld(meld, okey, emojis) for meld in melds]
            case LayOff() | Swap():
                face = move.face if isinstance(move, LayOff) else move.tile.plays_as(okey)
                steps.append(_onto(f"{emojis.emoji(move.tile, okey)}{face.number}", move, _))
    left = " ".join(emojis.text(tile, okey) for tile in plays.after.rack)
    return lines(
        "**" + _("You can lay:") + "**", *steps, "-# " + _("That leaves {tiles}", tiles=left)
    )
