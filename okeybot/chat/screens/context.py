"""What a rack screen is drawn from, and what each game must say about its own screens."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import cast

import discord
from discord import ButtonStyle

from okeybot.chat import actions
from okeybot.chat.codec import Action
from okeybot.chat.emojis import TileEmojis
from okeybot.chat.parts import Choice, Item, Part, button, row
from okeybot.chat.screens.pages import Page
from okeybot.pictures import Plate
from okeybot.rules import Ending, Move, PublicView, SeatView, Take, Throw
from okeybot.rules.games import part_of
from okeybot.solver import Group
from okeybot.tables import Scene, TableInfo
from okeybot.tables.slips import Slip, slip_in
from okeybot.text import Translator
from okeybot.tiles import Tile, Tiles, without

ROW = 4  # tile buttons; a fifth would wrap on a phone


class Game(ABC):
    """The part of the screens that differs from game to game."""

    rulebook: Sequence[Page]
    questions: Mapping[Slip, str]  # asked before a throw that is probably a slip
    rack_picture: Callable[..., bytes]
    table_picture: Callable[[PublicView, Sequence[Plate]], bytes]
    result_picture: Callable[[PublicView, Sequence[Plate], Translator], bytes]

    @abstractmethod
    def arrange(self, tiles: Tiles, okey: Tile, *, pairs: bool) -> Sequence[Group]: ...

    @abstractmethod
    def prompt(self, ctx: "RackContext") -> str:
        """What to do now, for the seat on turn."""

    @abstractmethod
    def controls(self, ctx: "RackContext") -> list[Part | None]:
        """Everything between the picture and the menu."""

    @abstractmethod
    def tell_ending(
        self, info: TableInfo, view: PublicView, ending: Ending, _: Translator
    ) -> str: ...

    def fits(self, tile: Tile, tiles: Tiles, okey: Tile, *, pairs: bool) -> bool:
        """Whether this tile puts more of these in melds."""
        together = tuple(sorted((*tiles, tile)))
        after, before = (_melded(_arranged(self, each, okey, pairs)) for each in (together, tiles))
        return after > before

    def standing(self, ctx: "RackContext") -> str:
        """One more line for the status. A game has it always or never, so that nothing moves."""
        return ""

    def penalised(self, view: SeatView) -> frozenset[Tile]:
        """The tiles that it costs points to throw."""
        return frozenset()

    def menu_choices(self, ctx: "RackContext") -> list[Choice]:
        return []

    def describe_laid(self, info: TableInfo, view: PublicView, _: Translator) -> str:
        """Alt text for the tiles that players have put on the table."""
        return ""


def screens_of(game: str) -> Game:
    return cast(Game, part_of(game, "okeybot.chat.screens").SCREENS)


@dataclass(frozen=True)
class Viewing:
    """How someone is looking at their rack."""

    pairs: bool = False  # sorted for pairs
    sorted_in: bool = False  # the new tile has been sorted in with the rest
    in_dm: bool = False
    notice: str = ""
    panel: Action | None = None  # what opened a hint, the discards, a question...
    draft: Action | None = None  # a move being put together, which outlasts a sort or a hint


@dataclass(frozen=True, repr=False)
class RackContext:
    scene: Scene[SeatView]
    emojis: TileEmojis
    translator: Translator
    viewing: Viewing = Viewing()

    @property
    def table(self) -> int:
        return self.scene.info.id

    @property
    def view(self) -> SeatView:
        return self.scene.view

    @property
    def game(self) -> Game:
        return screens_of(self.view.rules.game)

    @property
    def new_tile(self) -> Tile | None:
        return None if self.viewing.sorted_in else self.view.new_tile

    def looks_at(self, what: str) -> bool:
        return self.viewing.panel == actions.Look(self.table, what)

    @cached_property
    def kept(self) -> Tiles:
        """The rack without the new tile, which stays apart so that nothing moves."""
        return without(self.view.rack, self.new_tile) if self.new_tile else self.view.rack

    @cached_property
    def places(self) -> int:
        """As many before picking up as after."""
        view = self.view
        return len(view.rack) + (view.turn != view.seat or not view.must_throw)

    @cached_property
    def groups(self) -> Sequence[Group]:
        return _arranged(self.game, self.kept, self.view.okey, self.viewing.pairs)

    @cached_property
    def fits(self) -> bool:
        tile, okey = self.new_tile, self.view.okey
        return tile is not None and self.game.fits(tile, self.kept, okey, pairs=self.viewing.pairs)

    @cached_property
    def asked(self) -> Move | None:
        """The move that waits for a yes or a no."""
        panel = self.viewing.panel
        asking = isinstance(panel, actions.Play) and slip_in(self.view, panel.move)
        return cast(actions.Play, panel).move if asking else None

    def plays(self, move: Move, place: int | None = None) -> Action:
        return actions.Play(self.table, self.scene.number, move, place)

    def move_button(
        self, label: str, move: Move, style: ButtonStyle, emoji: discord.PartialEmoji | None = None
    ) -> Item:
        legal = move in self.view.moves
        style = style if legal else ButtonStyle.secondary
        return button(label, self.plays(move), style, emoji=emoji, enabled=legal)

    def take_button(self) -> Item:
        _, view = self.translator, self.view
        # Once picked up, the offer is over; the label stays as wide so that nothing moves.
        tile = view.left_tile
        if view.new_tile and view.events and isinstance(view.events[-1].move, Take):
            tile = view.new_tile
        if tile is None:
            return self.move_button(_("Take"), Take(), ButtonStyle.primary)
        label = _("Take {number}", number=tile.plays_as(view.okey).number)
        return self.move_button(
            label, Take(), ButtonStyle.primary, self.emojis.emoji(tile, view.okey)
        )

    def answer_buttons(self, move: Move) -> list[Item]:
        _ = self.translator
        return [
            button(
                _("Throw anyway"),
                actions.Confirm(self.table, self.scene.number, move),
                ButtonStyle.danger,
            ),
            button(_("Keep"), actions.Look(self.table)),
        ]

    def tile_rows(self) -> list[Item | None]:
        """A button for each tile in the picture's order, and a last place for the new one."""
        tiles = [tile for group in self.groups for tile in group.tiles]
        places: list[Tile | None] = [*tiles, *[None] * (self.places - len(tiles))]
        places[-1] = self.new_tile or places[-1]
        throws = {move.tile for move in self.view.moves if isinstance(move, Throw)}
        costly = self.game.penalised(self.view)
        buttons = [
            self._tile_button(tile, place, tile in throws, tile in costly)
            for place, tile in enumerate(places)
        ]
        return [row(*buttons[n : n + ROW]) for n in range(0, len(buttons), ROW)]

    def _tile_button(self, tile: Tile | None, place: int, enabled: bool, penalised: bool) -> Item:
        if tile is None:
            return button("·", actions.Look(self.table, "empty"), enabled=False)
        throw, style = Throw(tile), ButtonStyle.secondary
        if penalised or (self.asked and self.asked == throw):
            style = ButtonStyle.danger
        elif self.new_tile and place == self.places - 1:
            style = ButtonStyle.success if self.fits else ButtonStyle.primary
        okey = self.view.okey
        label = f"{tile.plays_as(okey).number}{'!' * penalised}"
        emoji = self.emojis.emoji(tile, okey)
        return button(label, self.plays(throw, place), style, emoji=emoji, enabled=enabled)

    def tools(self) -> list[tuple[str, Action]]:
        """The labels and actions of what works at any moment."""
        _ = self.translator
        return [
            (_("Sort runs"), actions.Sort(self.table, "runs")),
            (_("Sort pairs"), actions.Sort(self.table, "pairs")),
            (
                _("Discards"),
                actions.Look(self.table, "table" if self.looks_at("discards") else "discards"),
            ),
            *(
                [(_("Hint"), actions.Look(self.table, "hint"))]
                if self.scene.info.options.hints
                else []
            ),
        ]


@lru_cache(maxsize=2048)  # a rack is drawn again at each of the others' turns
def _arranged(game: Game, tiles: Tiles, okey: Tile, pairs: bool) -> Sequence[Group]:
    return game.arrange(tiles, okey, pairs=pairs)


def _melded(groups: Sequence[Group]) -> int:
    return sum(len(group.tiles) for group in groups if group.complete)
