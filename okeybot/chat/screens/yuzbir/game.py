"""101's status, its row of actions, and which panel stands below that."""

from collections.abc import Sequence

from discord import ButtonStyle

from okeybot import pictures
from okeybot.chat import actions
from okeybot.chat.codec import Action
from okeybot.chat.parts import Choice, Item, Part, button, choice, row
from okeybot.chat.screens.context import Game, RackContext
from okeybot.chat.screens.words import name_of, signed
from okeybot.chat.screens.yuzbir import words
from okeybot.chat.screens.yuzbir.laying import laying_panel
from okeybot.chat.screens.yuzbir.opening import opening_panel
from okeybot.chat.screens.yuzbir.panels import opens_panel
from okeybot.chat.screens.yuzbir.rulebook import PAGES
from okeybot.rules import Draw, Ending, PublicView, PutBack, SeatView, Take
from okeybot.rules.yuzbir import offers
from okeybot.solver import Group
from okeybot.solver.yuzbir import arrange
from okeybot.tables import TableInfo
from okeybot.tables.slips import Slip
from okeybot.tables.yuzbir import available_plays
from okeybot.text import N_, Translator
from okeybot.tiles import Tile, Tiles

QUESTIONS = {
    Slip.OKEY: N_("Throwing the okey costs 101 points. Throw it?"),
    Slip.PENALTY: N_("That tile fits the table, so it costs 101 points. Throw it?"),
    Slip.MISSED_FINISH: N_("You can finish. Throw instead?"),
    Slip.TILES_TO_LAY: N_("This throw ends the hand, and you can still lay tiles. Throw instead?"),
}


class YuzbirGame(Game):
    rulebook, questions = PAGES, QUESTIONS
    rack_picture = staticmethod(pictures.yuzbir_rack_picture)
    table_picture = staticmethod(pictures.yuzbir_table_picture)
    result_picture = staticmethod(pictures.yuzbir_result_picture)

    def arrange(self, tiles: Tiles, okey: Tile, *, pairs: bool) -> Sequence[Group]:
        return arrange(tiles, okey, pairs=pairs)

    def prompt(self, ctx: RackContext) -> str:
        _, view = ctx.translator, ctx.view
        if not view.must_throw:
            return _("Your turn: draw or take") if Take() in view.moves else _("Your turn: draw")
        plays = available_plays(view)
        if plays.finish:
            return _("You can finish!")
        if plays.openings:
            return _("Open, or put the tile back") if view.owed else _("You can open!")
        if view.owed:
            return _("Lay the tile that you took")
        return _("Lay tiles, or throw one") if plays.can_lay else _("Your turn: throw a tile")

    def standing(self, ctx: RackContext) -> str:
        _, view = ctx.translator, ctx.view
        if not view.openings[view.seat]:
            return _(
                "To open: **{points} of {points_needed}** · {pairs} of {pairs_needed} pairs",
                **offers.progress(view)._asdict(),
            )
        return _("Opened. Your rack counts **{points}**", points=offers.rack_cost(view))

    def penalised(self, view: SeatView) -> frozenset[Tile]:
        return offers.penalised_throws(view)

    def controls(self, ctx: RackContext) -> list[Part | None]:
        plays, top = available_plays(ctx.view), row(*_actions(ctx))
        match ctx.viewing.panel:
            case actions.Panel(which="open") as panel if plays.openings:
                return [top, *opening_panel(ctx, panel)]
            case actions.Panel(which="lay") as panel if plays.can_lay:
                return [top, *laying_panel(ctx, panel)]
        return [top, *ctx.tile_rows()]

    def menu_choices(self, ctx: RackContext) -> list[Choice]:
        return [choice(label, does) for label, does in ctx.tools()]

    def describe_laid(self, info: TableInfo, view: PublicView, _: Translator) -> str:
        return words.describe_laid(info, view, _)

    def tell_ending(self, info: TableInfo, view: PublicView, ending: Ending, _: Translator) -> str:
        if ending.finisher is not None:
            return _("{name} finished", name=name_of(info, ending.finisher))
        if ending.void:
            return _("All four opened with pairs, so this hand does not count")
        return _("The pile ran out, so every rack counts")


def _actions(ctx: RackContext) -> list[Item]:
    _, view = ctx.translator, ctx.view
    plays = available_plays(view)
    pays = (
        f" {signed(points.total)}"
        if plays.finish and (points := offers.finish_points(view))
        else ""
    )
    finish = _lit(
        _("Finish") + pays, actions.GoOut(ctx.table, ctx.scene.number), bool(plays.finish)
    )
    if ctx.asked:
        return [*([finish] if plays.finish else []), *ctx.answer_buttons(ctx.asked)]
    return [
        ctx.move_button(_("Draw"), Draw(), ButtonStyle.primary),
        ctx.move_button(_("Put back"), PutBack(), ButtonStyle.secondary)
        if PutBack() in view.moves
        else ctx.take_button(),
        _lit(_("Open"), opens_panel(ctx, "open"), bool(plays.openings)),
        _lit(_("Lay"), opens_panel(ctx, "lay"), plays.can_lay),
        finish,
    ]


def _lit(label: str, does: Action, possible: bool) -> Item:
    style = ButtonStyle.success if possible else ButtonStyle.secondary
    return button(label, does, style, enabled=possible)
