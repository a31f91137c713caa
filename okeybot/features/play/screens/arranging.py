"""Putting a rack in one's own order: tap a tile, then the tile that it goes before."""

from itertools import accumulate

from discord import ButtonStyle

from okeybot.chat.ui.parts import Item, Part, button, row
from okeybot.features.play.actions import Arrange, Look, MoveTile, SetGap
from okeybot.features.play.screens.rack_context import RackContext
from okeybot.tiles import Tile


def _prompt(ctx: RackContext) -> str:
    _ = ctx.translator
    if ctx.raised is None:
        return _("Arrange: tap a tile to move it")
    return _("Tap the tile that it goes before")


def controls(ctx: RackContext) -> list[Part | None]:
    _, held, idle = ctx.translator, ctx.raised, Arrange(ctx.table)

    def tile_button(tile: Tile, place: int) -> Item:
        if held is None:
            return ctx.tile_button(tile, Arrange(ctx.table, tile, place))
        if place == held:
            return ctx.tile_button(tile, idle, ButtonStyle.primary)
        return ctx.tile_button(tile, MoveTile(ctx.table, ctx.tiles[held], held, place))

    gap, last = button(_("Gap"), idle, enabled=False), button(_("To the end"), idle, enabled=False)
    if held is not None:
        tile, after_gaps = ctx.tiles[held], accumulate(len(g.tiles) for g in ctx.groups[:-1])
        closes = held in after_gaps
        label = _("No gap") if closes else _("Gap")
        gap = button(label, SetGap(ctx.table, tile, held, not closes), enabled=held > 0)
        last = button(_("To the end"), MoveTile(ctx.table, tile, held, len(ctx.tiles)))
    lit = ButtonStyle.success if held is None else ButtonStyle.secondary
    done = button(_("Done"), Look(ctx.table, "table"), lit)  # keeps an open panel
    return [f"↔️ **{_prompt(ctx)}**", row(gap, last, done), *ctx.tile_rows(tile_button)]
