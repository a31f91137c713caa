"""101's status, its row of actions, and which panel stands below that."""

from collections.abc import Sequence

from discord import ButtonStyle

from okeybot import pictures
from okeybot.chat.screens.desk import Desk, Game
from okeybot.chat.screens.parts import Choice, Item, Part, button, choice, row
from okeybot.chat.screens.words import name_of, signed
from okeybot.chat.screens.yuzbir import words
from okeybot.chat.screens.yuzbir.laying import laying_panel
from okeybot.chat.screens.yuzbir.opening import opening_panel
from okeybot.chat.screens.yuzbir.panels import opens_panel
from okeybot.chat.screens.yuzbir.reach import reach_of
from okeybot.rules import Draw, Ending, Move, PublicView, PutBack, SeatView, Take, Throw
from okeybot.rules.yuzbir import offers
from okeybot.rules.yuzbir.scoring import scored
from okeybot.solver import Group
from okeybot.solver.yuzbir import arrange
from okeybot.store.values import Sheet
from okeybot.text import Translator
from okeybot.tiles import Tile, Tiles


class YuzbirGame(Game):
    rack_picture = staticmethod(pictures.yuzbir_rack_picture)
    table_picture = staticmethod(pictures.yuzbir_table_picture)
    result_picture = staticmethod(pictures.yuzbir_result_picture)

    def arrange(self, tiles: Tiles, okey: Tile, *, pairs: bool) -> Sequence[Group]:
        return arrange(tiles, okey, pairs=pairs)

    def prompt(self, desk: Desk) -> str:
        _, view = desk.translator, desk.view
        if not view.must_throw:
            return _("Your turn: draw or take") if Take() in view.moves else _("Your turn: draw")
        reach = reach_of(view)
        if reach.finish:
            return _("You can finish!")
        if reach.openings:
            return _("Open, or put the tile back") if view.owed else _("You can open!")
        if view.owed:
            return _("Lay the tile that you took")
        return _("Lay tiles, or throw one") if reach.can_lay else _("Your turn: throw a tile")

    def standing(self, desk: Desk) -> str:
        _, view = desk.translator, desk.view
        if not view.openings[view.seat]:
            return _(
                "To open: **{points} of {points_needed}** · {pairs} of {pairs_needed} pairs",
                **offers.progress(view)._asdict(),
            )
        now = scored(Ending(), view.rules, (view.rack,) * 4, view.openings, (0,) * 4, view.okey)
        points = now.racks[view.seat] + now.penalties[view.seat]
        return _("Opened. Your rack counts **{points}**", points=points)

    def question(self, view: SeatView, move: Move, _: Translator) -> str | None:
        if not isinstance(move, Throw) or len(view.rack) == 1:
            return None
        reach = reach_of(view)
        if move.tile is view.okey:
            return _("Throwing the okey costs 101 points. Throw it?")
        if offers.costs_penalty(view, move.tile):
            return _("That tile fits the table, so it costs 101 points. Throw it?")
        if reach.finish:
            return _("You can finish. Throw instead?")
        if reach.everything and not view.pile:
            return _("This throw ends the hand, and you can still lay tiles. Throw instead?")
        return None

    def penalised(self, view: SeatView) -> frozenset[Tile]:
        return offers.penalised_throws(view)

    def controls(self, desk: Desk) -> list[Part | None]:
        reach, actions = reach_of(desk.view), row(*_actions(desk))
        match desk.panel:
            case ("open", *state) if reach.openings:
                return [actions, *opening_panel(desk, *state)]
            case ("lay", *state) if reach.can_lay:
                return [actions, *laying_panel(desk, *state)]
        return [actions, *desk.tile_rows()]

    def menu_choices(self, desk: Desk) -> list[Choice]:
        return [choice(label, does) for label, does in desk.tools()]

    def describe_laid(self, sheet: Sheet, view: PublicView, _: Translator) -> str:
        return words.describe_laid(sheet, view, _)

    def tell_ending(self, sheet: Sheet, view: PublicView, ending: Ending, _: Translator) -> str:
        if ending.finisher is not None:
            return _("{name} finished", name=name_of(sheet, ending.finisher))
        if ending.void:
            return _("All four opened with pairs, so this hand does not count")
        return _("The pile ran out, so every rack counts")

    def explain_scores(
        self, sheet: Sheet, view: PublicView, ending: Ending, _: Translator
    ) -> list[str]:
        return [] if ending.void else words.explain_scores(sheet, view, ending, _)


def _actions(desk: Desk) -> list[Item]:
    _, view = desk.translator, desk.view
    reach = reach_of(view)
    pays = f" {signed(reach.finish_pays)}" if reach.finish else ""
    finish = _lit(_("Finish") + pays, desk.does("go-out", desk.scene.number), bool(reach.finish))
    if desk.asked:
        return [*([finish] if reach.finish else []), *desk.answer_buttons(desk.asked)]
    return [
        desk.move_button(_("Draw"), Draw(), ButtonStyle.primary),
        desk.move_button(_("Put back"), PutBack(), ButtonStyle.secondary)
        if PutBack() in view.moves
        else desk.take_button(),
        _lit(_("Open"), opens_panel(desk, "open"), bool(reach.openings)),
        _lit(_("Lay"), opens_panel(desk, "lay"), reach.can_lay),
        finish,
    ]


def _lit(label: str, does: str, possible: bool) -> Item:
    style = ButtonStyle.success if possible else ButtonStyle.secondary
    return button(label, does, style, enabled=possible)
