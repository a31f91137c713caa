"""101's status, its row of actions, and which panel stands below that."""

from collections.abc import Sequence

from discord import ButtonStyle

from okeybot import pictures
from okeybot.chat.codec import Action
from okeybot.chat.ui.parts import Item, Part, button, row
from okeybot.chat.ui.scores import signed
from okeybot.chat.ui.words import name_of, name_tiles
from okeybot.features.play.screens.rack_context import GameScreens, RackContext
from okeybot.features.play.screens.votes import off_turn_buttons
from okeybot.features.play.screens.yuzbir import status, words
from okeybot.features.play.screens.yuzbir.actions import GoOut, Panel
from okeybot.features.play.screens.yuzbir.laying import laying_panel
from okeybot.features.play.screens.yuzbir.opening import opening_panel, opens_with_pairs
from okeybot.features.play.screens.yuzbir.panels import opens_panel
from okeybot.rules import Ending, PublicView, PutBack, SeatView
from okeybot.rules.yuzbir import offers
from okeybot.rules.yuzbir.scoring import PENALTY
from okeybot.solver import Group
from okeybot.tables import TableInfo
from okeybot.tables.person import Sorting
from okeybot.tables.rack_order import sorted_groups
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
    table_picture = staticmethod(pictures.yuzbir_table_picture)
    result_picture = staticmethod(pictures.yuzbir_result_picture)
    prompt = staticmethod(status.prompt)
    standing = staticmethod(status.standing)
    footnote = staticmethod(status.footnote)
    penalised = staticmethod(offers.penalised_throws)
    describe_laid = staticmethod(words.describe_laid)

    def rack_picture(
        self, ctx: RackContext, groups: Sequence[Group], new_tile: Tile | None
    ) -> bytes:
        _ = ctx.translator
        shown = ctx.view, ctx.plates, groups, new_tile, ctx.fits
        return pictures.yuzbir_rack_picture(
            *shown,
            ctx.looks_at("discards"),
            marked=ctx.raised,
            asked=ctx.asked_place,
            assist=ctx.assist,
            progress=_progress(ctx),
            _=_,
        )

    def pictured_tiles(self, ctx: RackContext) -> tuple[Sequence[Group], Tile | None]:
        draft, view = _draft(ctx), ctx.view
        if draft and draft.which == "open" and opens_with_pairs(ctx, draft):
            return sorted_groups(view.rules.game, view.rack, view.okey, Sorting.PAIRS), None
        return super().pictured_tiles(ctx)

    def has_better_move(self, view: SeatView) -> bool:
        plays = available_plays(view)
        return offers.may_lay(view) and bool(plays.openings or plays.can_lay or plays.finish)

    def controls(self, ctx: RackContext) -> list[Part | None]:
        """Two rows of actions, as five buttons would wrap on a phone, then the tiles or a panel."""
        _, draft = ctx.translator, _draft(ctx)
        if ctx.asked:
            cost = PENALTY if offers.costs_penalty(ctx.view, ctx.asked.tile) else 0
            finish = button(_("Finish"), _go_out(ctx), ButtonStyle.success)
            can_finish = bool(available_plays(ctx.view).finish)
            return [
                *ctx.question(ctx.asked, finish if can_finish else None, cost),
                *ctx.tile_rows(),
            ]
        if PutBack() in ctx.view.moves:
            take = ctx.move_button(_("Put back"), PutBack())
        else:
            take = ctx.take_button(offered=status.offers_take(ctx))
        panel = draft and (opening_panel if draft.which == "open" else laying_panel)(ctx, draft)
        return [
            row(ctx.draw_button(), take, button(*ctx.tools[0])),
            row(*(off_turn_buttons(ctx) or _laying(ctx, lit=ctx.assist and not draft))),
            *(panel or ctx.tile_rows()),
        ]

    def describe_rack(self, ctx: RackContext) -> list[str]:
        _, view, told = ctx.translator, ctx.view, []
        if progress := _progress(ctx):
            sentence = N_("To open: {points} of {points_needed}, {pairs} of {pairs_needed} pairs.")
            told.append(_(sentence, **progress._asdict()))
        if ctx.assist and (fitting := sorted(offers.penalised_throws(view) - {view.okey})):
            told.append(_("Fit the table: {tiles}.", tiles=name_tiles(fitting, view.okey, _)))
        return told

    def tell_ending(self, info: TableInfo, view: PublicView, ending: Ending, _: Translator) -> str:
        """How the hand ended and, unless that is the finisher, who wins it by the lowest score."""
        if ending.void:
            return _("All four opened with pairs, so this hand does not count")
        lowest = [seat for seat in view.rules.all_seats if view.changes[seat] == min(view.changes)]
        if ending.finisher is None:
            how = _("The pile ran out")
        else:
            how = _("{name} finished", name=name_of(info, ending.finisher))
        if ending.finisher in lowest or len(lowest) == view.rules.seats:
            return how
        names = " & ".join(name_of(info, seat) for seat in lowest)
        wins = _.ngettext("{names} wins the hand", "{names} win the hand", len(lowest), names=names)
        return f"{how}: {wins}"


def _progress(ctx: RackContext) -> offers.Progress | None:
    opened = ctx.view.openings[ctx.view.seat]
    return offers.progress(ctx.view) if ctx.assist and not opened else None


def _draft(ctx: RackContext) -> Panel | None:
    """The Open or Lay panel, if one is open and still has something to offer."""
    plays = available_plays(ctx.view)
    match ctx.viewing.draft if ctx.moves and not ctx.asked else None:
        case Panel(which="open", number=ctx.scene.log_length) as panel if plays.openings:
            return panel
        case Panel(which="lay", number=ctx.scene.log_length) as panel if plays.can_lay:
            return panel
    return None


def _go_out(ctx: RackContext) -> Action:
    return GoOut(ctx.table, ctx.scene.log_length)


def _laying(ctx: RackContext, *, lit: bool) -> list[Item]:
    """The Open, Lay and Finish buttons. Without help they are offered whatever the rack holds."""
    _, view, plays = ctx.translator, ctx.view, available_plays(ctx.view)
    opened, on_turn = bool(view.openings[view.seat]), bool(ctx.moves) and view.must_throw
    can_open = on_turn and (bool(plays.openings) if ctx.assist else not opened)
    can_lay = on_turn and (plays.can_lay if ctx.assist else opened)
    can_finish = on_turn and (not ctx.assist or bool(plays.finish))

    def offer(label: str, does: Action, enabled: bool, leads: bool) -> Item:
        style = ButtonStyle.success if enabled and lit and leads else ButtonStyle.secondary
        return button(label, does, style, enabled=enabled)

    pays = offers.finish_points(view) if can_finish and ctx.assist else None
    finish = _("Finish") + (f" {signed(pays.total)}" if pays else "")
    return [
        offer(_("Open"), opens_panel(ctx, "open"), can_open, not can_finish),
        offer(_("Lay"), opens_panel(ctx, "lay"), can_lay, not can_finish),
        offer(finish, _go_out(ctx), can_finish, True),
    ]
