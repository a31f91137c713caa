"""Classic Okey's part of the screens."""

from collections.abc import Sequence

from discord import ButtonStyle

from okeybot import pictures
from okeybot.chat.parts import Item, Part, button, row
from okeybot.chat.screens.classic.rulebook import PAGES
from okeybot.chat.screens.context import Game, RackContext
from okeybot.chat.screens.words import name_of, signed
from okeybot.rules import Draw, Ending, Finish, Pass, PublicView, Show, Take
from okeybot.rules.classic import finish_points, may_yet_show
from okeybot.solver import Group, arrange, fits
from okeybot.tables import TableInfo
from okeybot.tables.slips import Slip
from okeybot.text import N_, Translator
from okeybot.tiles import Tile, Tiles

FINISHES = {  # by (pairs, okey)
    (False, False): N_("{name} finished with melds"),
    (True, False): N_("{name} finished with seven pairs"),
    (False, True): N_("{name} finished by throwing the okey"),
    (True, True): N_("{name} finished with seven pairs and threw the okey"),
}


QUESTIONS = {
    Slip.MISSED_FINISH: N_("You can finish. Throw instead?"),
    Slip.OKEY: N_("That is the okey, your wild tile. Throw it?"),
}


class ClassicGame(Game):
    rulebook, questions = PAGES, QUESTIONS
    rack_picture = staticmethod(pictures.rack_picture)
    table_picture = staticmethod(pictures.table_picture)
    result_picture = staticmethod(pictures.result_picture)

    def arrange(self, tiles: Tiles, okey: Tile, *, pairs: bool) -> Sequence[Group]:
        return arrange(tiles, okey, pairs=pairs)

    def fits(self, tile: Tile, tiles: Tiles, okey: Tile, *, pairs: bool) -> bool:
        return fits(tile, tiles, okey, pairs=pairs)  # quicker than arranging them

    def prompt(self, ctx: RackContext) -> str:
        _, moves = ctx.translator, ctx.view.moves
        if Finish() in moves:
            return _("You can finish!")
        if ctx.view.must_throw:
            return _("Your turn: tap a tile to throw it")
        if Pass() in moves:
            return _("The last throw finishes your rack: take it")
        return _("Your turn: draw or take") if Take() in moves else _("Your turn: you must draw")

    def controls(self, ctx: RackContext) -> list[Part | None]:
        tools = (button(label, does) for label, does in ctx.tools())
        return [row(*_actions(ctx)), *ctx.tile_rows(), row(*tools)]

    def tell_ending(self, info: TableInfo, view: PublicView, ending: Ending, _: Translator) -> str:
        if ending.finisher is not None:
            return _(FINISHES[ending.pairs, ending.okey], name=name_of(info, ending.finisher))
        if ending.void:
            return _("The pile ran out, so nobody wins this hand")
        return _("{name} showed the indicator, which ends the match", name=name_of(info, view.turn))


def _actions(ctx: RackContext) -> list[Item]:
    _, view = ctx.translator, ctx.view
    pays, label = finish_points(view), _("Finish")
    if pays and view.seat in pays.scorers:
        label += " " + signed(pays.total)
    elif pays:  # "Finish −2" would read like a penalty
        label = _("Finish: others {points}", points=signed(pays.total))
    finish = ctx.move_button(label, Finish(), ButtonStyle.success)
    if ctx.asked:
        return [*([finish] if pays else []), *ctx.answer_buttons(ctx.asked)]
    buttons = [
        ctx.move_button(_("Pass"), Pass(), ButtonStyle.secondary)
        if Pass() in view.moves
        else ctx.move_button(_("Draw"), Draw(), ButtonStyle.primary),
        ctx.take_button(),
        finish,
    ]
    if may_yet_show(view, view.seat):
        buttons.append(ctx.move_button(_("Show indicator"), Show(), ButtonStyle.success))
    return buttons
