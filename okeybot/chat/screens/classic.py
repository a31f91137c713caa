"""Classic Okey's part of the screens."""

from collections.abc import Sequence

from discord import ButtonStyle

from okeybot import pictures
from okeybot.chat.screens.desk import Desk, Game
from okeybot.chat.screens.parts import Item, Part, button, row
from okeybot.chat.screens.words import name_of, signed
from okeybot.rules import (
    Classic,
    Draw,
    Ending,
    Finish,
    Move,
    Pass,
    PublicView,
    SeatView,
    Show,
    Take,
    Throw,
    finish_of,
)
from okeybot.solver import Group, arrange, fits
from okeybot.store.values import Sheet
from okeybot.text import N_, Translator
from okeybot.tiles import Tile, Tiles

FINISHES = {  # by (pairs, okey)
    (False, False): N_("{name} finished with melds"),
    (True, False): N_("{name} finished with seven pairs"),
    (False, True): N_("{name} finished by throwing the okey"),
    (True, True): N_("{name} finished with seven pairs and threw the okey"),
}


class ClassicGame(Game):
    rack_picture = staticmethod(pictures.rack_picture)
    table_picture = staticmethod(pictures.table_picture)
    result_picture = staticmethod(pictures.result_picture)

    def arrange(self, tiles: Tiles, okey: Tile, *, pairs: bool) -> Sequence[Group]:
        return arrange(tiles, okey, pairs=pairs)

    def fits(self, tile: Tile, tiles: Tiles, okey: Tile, *, pairs: bool) -> bool:
        return fits(tile, tiles, okey, pairs=pairs)  # quicker than arranging them

    def prompt(self, desk: Desk) -> str:
        _, moves = desk.translator, desk.view.moves
        if Finish() in moves:
            return _("You can finish!")
        if desk.view.must_throw:
            return _("Your turn: tap a tile to throw it")
        if Pass() in moves:
            return _("The last throw finishes your rack: take it")
        return _("Your turn: draw or take") if Take() in moves else _("Your turn: you must draw")

    def question(self, view: SeatView, move: Move, _: Translator) -> str | None:
        if not isinstance(move, Throw):
            return None
        if Finish() in view.moves:
            return _("You can finish. Throw instead?")
        return _("That is the okey, your wild tile. Throw it?") if move.tile is view.okey else None

    def controls(self, desk: Desk) -> list[Part | None]:
        tools = (button(label, does) for label, does in desk.tools())
        return [row(*_actions(desk)), *desk.tile_rows(), row(*tools)]

    def tell_ending(self, sheet: Sheet, view: PublicView, ending: Ending, _: Translator) -> str:
        if ending.finisher is not None:
            return _(FINISHES[ending.pairs, ending.okey], name=name_of(sheet, ending.finisher))
        if ending.void:
            return _("The pile ran out, so nobody wins this hand")
        return _(
            "{name} showed the indicator, which ends the match", name=name_of(sheet, view.turn)
        )


def _actions(desk: Desk) -> list[Item]:
    _, view = desk.translator, desk.view
    assert isinstance(view.rules, Classic)
    ending = finish_of(view.seat, view.rack, view.okey) if Finish() in view.moves else None
    label = _("Finish")
    if ending:
        label += " " + signed(max(view.rules.pay(view.seat, ending.multiplier), key=abs))
    finish = desk.move_button(label, Finish(), ButtonStyle.success)
    if desk.asked:
        return [*([finish] if ending else []), *desk.answer_buttons(desk.asked)]
    buttons = [
        desk.move_button(_("Pass"), Pass(), ButtonStyle.secondary)
        if Pass() in view.moves
        else desk.move_button(_("Draw"), Draw(), ButtonStyle.primary),
        desk.take_button(),
        finish,
    ]
    if view.rules.scoring.countdown:
        buttons.append(desk.move_button(_("Show indicator"), Show(), ButtonStyle.success))
    return buttons
