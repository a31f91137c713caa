"""Classic Okey's part of the screens."""

from collections.abc import Sequence

from discord import ButtonStyle

from okeybot import pictures
from okeybot.chat.ui.parts import Item, Part, button, row
from okeybot.chat.ui.scores import signed
from okeybot.chat.ui.words import name_of
from okeybot.features.play.screens.rack_context import GameScreens, RackContext
from okeybot.features.play.screens.rack_menu import sort_buttons
from okeybot.features.play.screens.votes import off_turn_buttons
from okeybot.rules import Ending, Finish, Pass, PublicView, SeatView, Show, Take
from okeybot.rules.classic import finish_points, may_yet_show
from okeybot.solver import Group, fits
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
    has_spare_row = True
    table_picture = staticmethod(pictures.table_picture)
    result_picture = staticmethod(pictures.result_picture)

    def rack_picture(
        self, ctx: RackContext, groups: Sequence[Group], new_tile: Tile | None
    ) -> bytes:
        _ = ctx.translator
        shown = ctx.view, ctx.plates, groups, new_tile, ctx.fits
        return pictures.rack_picture(
            *shown,
            ctx.looks_at("discards"),
            marked=ctx.raised,
            asked=ctx.asked_place,
            assist=ctx.assist,
            _=_,
        )

    def has_better_move(self, view: SeatView) -> bool:
        return Finish() in view.moves or Show() in view.moves

    def fits(self, tile: Tile, tiles: Tiles, view: SeatView, by: Sorting) -> bool:
        return fits(tile, tiles, view.okey, pairs=by is Sorting.PAIRS)  # quicker than sorting

    def prompt(self, ctx: RackContext) -> str:
        _, moves = ctx.translator, ctx.view.moves
        if Finish() in moves and ctx.assist:
            return _("You can finish!")
        if ctx.view.must_throw:
            return _("Your turn: tap a tile to throw it")
        if Pass() in moves:
            spotted = _("The last throw finishes your rack: take it")
            return spotted if ctx.assist else _("The pile is empty: take to finish, or pass")
        return _("Your turn: draw or take") if Take() in moves else _("Your turn: you must draw")

    def controls(self, ctx: RackContext) -> list[Part | None]:
        _ = ctx.translator
        room = 1 if ctx.viewing.may_change_game else 2  # that label is too wide for a third
        tools = row(*sort_buttons(ctx, clever=ctx.assist)[:room], button(*ctx.tools[0]))
        if ctx.asked:
            finish = ctx.move_button(_("Finish"), Finish(), ButtonStyle.success)
            top = ctx.question(ctx.asked, finish if Finish() in ctx.moves else None)
        else:
            passing = Pass() in ctx.view.moves
            draw = ctx.move_button(_("Pass"), Pass()) if passing else ctx.draw_button()
            top = [row(draw, ctx.take_button(), *(off_turn_buttons(ctx) or _claims(ctx)))]
        return [*top, *ctx.tile_rows(), tools]

    def tell_ending(self, info: TableInfo, view: PublicView, ending: Ending, _: Translator) -> str:
        if ending.finisher is not None:
            return _(FINISHES[ending.pairs, ending.okey], name=name_of(info, ending.finisher))
        if ending.void:
            return _("The pile ran out, so nobody wins this hand")
        return _("{name} showed the indicator, which ends the match", name=name_of(info, view.turn))


def _claims(ctx: RackContext) -> list[Item]:
    """The Finish and Show indicator buttons.

    Without help they are offered whatever the rack holds.
    """
    _, view = ctx.translator, ctx.view
    unaided = bool(ctx.moves) and not ctx.assist
    lit = ButtonStyle.success if ctx.assist else ButtonStyle.secondary
    may_finish = Finish() in ctx.moves or (unaided and view.must_throw)
    may_show = Show() in ctx.moves or (unaided and may_yet_show(view, view.seat))
    finish = ctx.move_button(_finish_label(ctx), Finish(), lit, offered=may_finish)
    if not may_show:
        return [finish]
    if may_finish:  # four buttons fit a phone only with short labels
        finish = ctx.move_button(_("Finish"), Finish(), lit, offered=True)
        return [finish, ctx.move_button(_("Show"), Show(), offered=True)]
    return [ctx.move_button(_("Show indicator"), Show(), lit, offered=True)]


def _finish_label(ctx: RackContext) -> str:
    _, pays = ctx.translator, finish_points(ctx.view) if ctx.assist else None
    if pays is None:
        return _("Finish")
    if ctx.view.seat in pays.scorers:
        return _("Finish") + " " + signed(pays.total)
    return _("Finish: others {points}", points=signed(pays.total))  # "−2" would read as a penalty
