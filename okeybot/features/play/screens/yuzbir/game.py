"""101's status, its row of actions, and which panel stands below that."""

from discord import ButtonStyle, ui

from okeybot import pictures
from okeybot.chat.codec import Action
from okeybot.chat.ui.parts import Choice, Item, Part, button, choice, row
from okeybot.chat.ui.scores import signed
from okeybot.chat.ui.words import name_of
from okeybot.features.play.actions import Look
from okeybot.features.play.screens.rack_context import GameScreens, RackContext
from okeybot.features.play.screens.yuzbir import status, words
from okeybot.features.play.screens.yuzbir.actions import GoOut, Panel
from okeybot.features.play.screens.yuzbir.laying import laying_panel
from okeybot.features.play.screens.yuzbir.opening import opening_panel
from okeybot.features.play.screens.yuzbir.panels import opens_panel
from okeybot.rules import Draw, Ending, PublicView, PutBack, SeatView
from okeybot.rules.yuzbir import offers
from okeybot.tables import TableInfo
from okeybot.tables.throw_warnings import ThrowWarning
from okeybot.tables.yuzbir import available_plays
from okeybot.text import N_, Translator
from okeybot.tiles import Tile

QUESTIONS = {
    ThrowWarning.OKEY: N_("Throwing the okey costs 101 points. Throw it?"),
    ThrowWarning.PENALTY: N_("Throw {tile}? It fits the table, so it costs 101 points."),
    ThrowWarning.MISSED_FINISH: N_("You can finish. Throw {tile} instead?"),
    ThrowWarning.TILES_TO_LAY: N_("You can still lay tiles. End the hand by throwing {tile}?"),
}


class YuzbirGame(GameScreens):
    questions = QUESTIONS
    rack_picture = staticmethod(pictures.yuzbir_rack_picture)
    table_picture = staticmethod(pictures.yuzbir_table_picture)
    result_picture = staticmethod(pictures.yuzbir_result_picture)

    def prompt(self, ctx: RackContext) -> str:
        return status.prompt(ctx)

    def standing(self, ctx: RackContext) -> str:
        return f"{status.standing(ctx)}\n-# {status.rule_of_the_moment(ctx)}"

    def penalised(self, view: SeatView) -> frozenset[Tile]:
        return offers.penalised_throws(view)

    def controls(self, ctx: RackContext) -> list[Part | None]:
        """Two rows of actions, as five buttons would wrap on a phone."""
        panel = _open_panel(ctx)
        laying = row(*_laying(ctx, leads=panel is None))
        if ctx.asked:
            return [laying, row(*ctx.answer_buttons(ctx.asked)), *ctx.tile_rows()]
        return [row(*_picking_up(ctx)), laying, *(panel or ctx.tile_rows())]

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


def _open_panel(ctx: RackContext) -> list[Part | None] | None:
    plays = available_plays(ctx.view)
    match ctx.viewing.draft if ctx.moves and not ctx.asked else None:
        case Panel(which="open", number=ctx.scene.log_length) as panel if plays.openings:
            return opening_panel(ctx, panel)
        case Panel(which="lay", number=ctx.scene.log_length) as panel if plays.can_lay:
            return laying_panel(ctx, panel)
    return None


def _picking_up(ctx: RackContext) -> list[Item | None]:
    """**Discards** is in the menu, so its way back has to be here."""
    _ = ctx.translator
    return [
        ctx.move_button(_("Draw"), Draw(), ButtonStyle.primary),
        ctx.move_button(_("Put back"), PutBack(), ButtonStyle.secondary)
        if PutBack() in ctx.view.moves
        else _take_button(ctx),
        button(_("Back"), Look(ctx.table, "table"), ButtonStyle.primary)
        if ctx.looks_at("discards")
        else None,
    ]


def _take_button(ctx: RackContext) -> Item:
    """If it is offered for a tile that cannot be laid, the rules refuse the tap and say why."""
    take = ctx.take_button()
    if isinstance(take, ui.Button) and status.offers_take(ctx):
        take.disabled, take.style = False, ButtonStyle.primary
    return take


def _laying(ctx: RackContext, *, leads: bool) -> list[Item]:
    """Above a panel only Finish stays green, or the panel's own button would be overlooked."""
    _, plays = ctx.translator, available_plays(ctx.view)

    def offer(label: str, does: Action, possible: bool, green: bool = leads) -> Item:
        enabled = possible and bool(ctx.moves)
        style = ButtonStyle.success if enabled and green and ctx.assist else ButtonStyle.secondary
        return button(label, does, style, enabled=enabled)

    pays = offers.finish_points(ctx.view) if plays.finish and ctx.assist else None
    finish = _("Finish") + (f" {signed(pays.total)}" if pays else "")
    return [
        offer(_("Open"), opens_panel(ctx, "open"), bool(plays.openings)),
        offer(_("Lay"), opens_panel(ctx, "lay"), plays.can_lay),
        offer(finish, GoOut(ctx.table, ctx.scene.log_length), bool(plays.finish), green=True),
    ]
