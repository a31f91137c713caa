"""Classic Okey's part of the screens."""

from discord import ButtonStyle

from okeybot import pictures
from okeybot.chat.ui.parts import Item, Part, button, row
from okeybot.chat.ui.scores import signed
from okeybot.chat.ui.words import name_of
from okeybot.features.play.actions import Look
from okeybot.features.play.screens.rack_context import GameScreens, RackContext
from okeybot.rules import Draw, Ending, Finish, Pass, PublicView, SeatView, Show, Take
from okeybot.rules.classic import finish_points, may_yet_show
from okeybot.solver import fits
from okeybot.tables import TableInfo
from okeybot.tables.person import Sorting
from okeybot.tables.throw_warnings import ThrowWarning
from okeybot.text import N_, Translator
from okeybot.tiles import Tile, Tiles

FINISHES = {  # by (pairs, okey)
    (False, False): N_("{name} finished with melds"),
    (True, False): N_("{name} finished with seven pairs"),
    (False, True): N_("{name} finished by throwing the okey"),
    (True, True): N_("{name} finished with seven pairs and threw the okey"),
}


QUESTIONS = {
    ThrowWarning.MISSED_FINISH: N_("You can finish. Throw {tile} instead?"),
    ThrowWarning.OKEY: N_("That is the okey, your wild tile. Throw it?"),
}


class ClassicGame(GameScreens):
    questions = QUESTIONS
    rack_picture = staticmethod(pictures.rack_picture)
    table_picture = staticmethod(pictures.table_picture)
    result_picture = staticmethod(pictures.result_picture)

    def fits(self, tile: Tile, tiles: Tiles, view: SeatView, by: Sorting) -> bool:
        return fits(tile, tiles, view.okey, pairs=by is Sorting.PAIRS)  # quicker than sorting

    def prompt(self, ctx: RackContext) -> str:
        _, moves = ctx.translator, ctx.view.moves
        if Finish() in moves and ctx.assist:
            return _("You can finish!")
        if ctx.view.must_throw:
            return _("Your turn: tap a tile to throw it")
        if Pass() in moves:
            return _("The last throw finishes your rack: take it")
        return _("Your turn: draw or take") if Take() in moves else _("Your turn: you must draw")

    def controls(self, ctx: RackContext) -> list[Part | None]:
        back, lit = Look(ctx.table, "table"), ButtonStyle.primary
        tools = (
            button(label, does, lit if does == back else ButtonStyle.secondary)
            for label, does in ctx.tools()
        )
        return [row(*_actions(ctx)), *ctx.tile_rows(), row(*tools)]

    def tell_ending(self, info: TableInfo, view: PublicView, ending: Ending, _: Translator) -> str:
        if ending.finisher is not None:
            return _(FINISHES[ending.pairs, ending.okey], name=name_of(info, ending.finisher))
        if ending.void:
            return _("The pile ran out, so nobody wins this hand")
        return _("{name} showed the indicator, which ends the match", name=name_of(info, view.turn))


def _actions(ctx: RackContext) -> list[Item]:
    _, view = ctx.translator, ctx.view
    pays, label, style = finish_points(view), _("Finish"), ButtonStyle.success
    if not ctx.assist:  # it works when it can, but does not catch the eye
        pays, style = None, ButtonStyle.secondary
    if pays and view.seat in pays.scorers:
        label += " " + signed(pays.total)
    elif pays:  # "Finish −2" would read like a penalty
        label = _("Finish: others {points}", points=signed(pays.total))
    finish = ctx.move_button(label, Finish(), style)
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
