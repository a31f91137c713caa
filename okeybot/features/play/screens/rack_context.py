"""What a rack screen is drawn from, and what each game must say about its own screens."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import cast

import discord
from discord import ButtonStyle

from okeybot.chat.actions import ChangeGame, Confirmed
from okeybot.chat.codec import Action
from okeybot.chat.ui.emojis import TileEmojis
from okeybot.chat.ui.options import summary
from okeybot.chat.ui.parts import Item, Part, button, row
from okeybot.chat.ui.scores import signed
from okeybot.features.play.actions import Arrange, Look, Mark, PlayMove, UndoSort, Unmark
from okeybot.features.play.screens.company import NO_COMPANY, Company
from okeybot.pictures import Plate
from okeybot.rules import Draw, Ending, Move, PublicView, SeatView, Take, Throw
from okeybot.solver import Group
from okeybot.tables import Participant, Person, Scene, TableInfo
from okeybot.tables.games import warning_for
from okeybot.tables.person import RackPlace, Sorting, Tip
from okeybot.tables.rack_order import own_groups, sorted_groups, sorting_of
from okeybot.tables.throw_warnings import ThrowWarning
from okeybot.text import Translator
from okeybot.tiles import Tile, Tiles, without

ROW = 4  # tile buttons; a fifth would wrap on a phone


class GameScreens(ABC):
    """The part of the screens that differs from game to game."""

    questions: Mapping[ThrowWarning, str]  # asked before a throw that is probably a slip
    has_spare_row = False  # below its controls, within Discord's 40 components
    table_picture: Callable[[PublicView, Sequence[Plate]], bytes]
    result_picture: Callable[[PublicView, Sequence[Plate], Translator], bytes]

    @abstractmethod
    def rack_picture(
        self, ctx: "RackContext", groups: Sequence[Group], new_tile: Tile | None
    ) -> bytes: ...

    @abstractmethod
    def has_better_move(self, view: SeatView) -> bool:
        """Whether the seat can do more than pick up and throw, such as finish."""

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

    def fits(self, tile: Tile, tiles: Tiles, view: SeatView, by: Sorting) -> bool:
        """Whether adding this tile puts more of the rack's tiles in melds."""

        def melded(tiles: Tiles) -> int:
            groups = sorted_groups(view.rules.game, tiles, view.okey, by)
            return sum(len(group.tiles) for group in groups if group.complete)

        return melded(tuple(sorted((*tiles, tile)))) > melded(tiles)

    def standing(self, ctx: "RackContext") -> str:
        """The status line on the rack or its score, which goes ahead of any tip."""
        return ""

    def footnote(self, ctx: "RackContext") -> str:
        """What the status says when it has nothing else."""
        return summary(ctx.scene.info.options, ctx.translator, rules_only=True)

    def pictured_tiles(self, ctx: "RackContext") -> tuple[Sequence[Group], Tile | None]:
        """The rack's groups and its new tile, as the picture has them."""
        return ctx.groups, ctx.new_tile

    def penalised(self, view: SeatView) -> frozenset[Tile]:
        """The tiles that it costs points to throw."""
        return frozenset()

    def describe_rack(self, ctx: "RackContext") -> list[str]:
        """Alt text for the marks and figures on the rack."""
        return []

    def describe_laid(self, info: TableInfo, view: PublicView, _: Translator) -> str:
        """Alt text for the tiles that players have put on the table."""
        return ""


@dataclass(frozen=True)
class Viewing:
    """How someone is looking at their rack."""

    settings: Person = field(default_factory=lambda: Person(0))
    sorted_in: bool = False  # the new tile has been sorted in with the rest
    place: RackPlace = RackPlace.CHANNEL
    notice: str = ""
    panel: Action | None = None  # what opened a hint, the discards, a question...
    draft: Action | None = None  # a move being put together, which outlasts a sort or a hint
    tip: Tip | None = None
    company: Company = NO_COMPANY
    watching: bool = False  # the rack is another's
    may_change_game: bool = False
    news: str = ""  # of their awards, for the last screen
    last_screen: Callable[[Translator], list[Part | None]] | None = None  # of a contest's table


@dataclass(frozen=True, repr=False)
class RackContext:
    game: GameScreens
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
    def company(self) -> Company:
        return self.viewing.company

    @property
    def plates(self) -> list[Plate]:
        return self.company.plates(self.scene.info, self.translator)

    @property
    def new_tile(self) -> Tile | None:
        """The tile that stands apart in the last place, until it is sorted in or moved."""
        if self.scene.layout.order:
            return next(iter(without(self.view.rack, *self.scene.layout.tiles)), None)
        return None if self.viewing.sorted_in else self.view.new_tile

    @property
    def me(self) -> Participant | None:
        return self.scene.info.in_seat(self.view.seat)

    @property
    def assist(self) -> bool:
        return self.scene.info.options.assist

    @property
    def arranging(self) -> bool:
        return isinstance(self.viewing.panel, Arrange) and bool(self.scene.layout.order)

    def looks_at(self, what: str) -> bool:
        return self.viewing.panel == Look(self.table, what)

    @cached_property
    def kept(self) -> Tiles:
        """The rack without the new tile, which stays apart so that nothing moves."""
        return without(self.view.rack, self.new_tile) if self.new_tile else self.view.rack

    @cached_property
    def places(self) -> int:
        """How many tile buttons there are: as many before picking up as after."""
        view = self.view
        return len(view.rack) + (view.turn != view.seat or not view.must_throw)

    @cached_property
    def groups(self) -> Sequence[Group]:
        game, okey = self.view.rules.game, self.view.okey
        by = sorting_of(self.viewing.settings, assist=self.assist)
        if self.scene.layout.order:
            return own_groups(game, self.scene.layout.order, okey, by)
        return sorted_groups(game, self.kept, okey, by)

    @cached_property
    def tiles(self) -> Tiles:
        """The tiles in the order of the picture and the buttons."""
        grouped = (tile for group in self.groups for tile in group.tiles)
        return (*grouped, *filter(None, [self.new_tile]))

    @cached_property
    def raised(self) -> int | None:
        """The place of the tile that is marked to be thrown, or picked up to be moved."""
        tile, place = self.scene.layout.marked, self.scene.layout.marked_at
        if self.arranging and isinstance(panel := self.viewing.panel, Arrange):
            tile, place = panel.tile, panel.place
        return self._place_of(tile, place)

    @cached_property
    def fits(self) -> bool:
        by = Sorting.PAIRS if self.viewing.settings.sorting is Sorting.PAIRS else Sorting.RUNS
        tile = self.new_tile if self.assist else None
        return tile is not None and self.game.fits(tile, self.kept, self.view, by)

    @property
    def moves(self) -> tuple[Move, ...]:
        return () if self.scene.info.break_until else self.view.moves

    @cached_property
    def asked(self) -> Throw | None:
        """The throw that waits for a yes or a no."""
        panel = self.viewing.panel
        if isinstance(panel, PlayMove) and warning_for(self.view, panel.move, assist=self.assist):
            return cast(Throw, panel.move)
        return None

    @cached_property
    def asked_place(self) -> int | None:
        """The place of the very tile that the question is about, and not of its twin."""
        if self.asked is None:
            return None
        return self._place_of(self.asked.tile, cast(PlayMove, self.viewing.panel).place)

    def _place_of(self, tile: Tile | None, tapped: int | None) -> int | None:
        places = [at for at, each in enumerate(self.tiles) if each is tile]
        return tapped if tapped in places else next(iter(places), None)

    @cached_property
    def plain_turn(self) -> bool:
        """Whether picking up and throwing are the main moves, since no other button is lit."""
        better = self.assist and self.game.has_better_move(self.view)
        return not (better or self.asked)

    @cached_property
    def _penalised(self) -> frozenset[Tile]:
        return self.game.penalised(self.view) if self.assist else frozenset()

    def plays(self, move: Move, place: int | None = None) -> Action:
        return PlayMove(self.table, self.scene.log_length, move, place)

    def move_button(
        self,
        label: str,
        move: Move,
        style: ButtonStyle = ButtonStyle.secondary,
        *,
        emoji: discord.PartialEmoji | None = None,
        offered: bool = False,
    ) -> Item:
        """A button that is live if its move is legal, or `offered` for the rules to judge."""
        live = offered or move in self.moves
        style = style if live else ButtonStyle.secondary
        return button(label, self.plays(move), style, emoji=emoji, enabled=live)

    def draw_button(self) -> Item:
        _ = self.translator
        return self.move_button(_("Draw"), Draw(), self._pick_up_style)

    def take_button(self, *, offered: bool = False) -> Item:
        """The Take button, which through one's own turn names the left player's throw."""
        _, view = self.translator, self.view
        mine = takewhile(lambda event: event.seat == view.seat, reversed(view.events))
        taken = next((event.tile for event in mine if isinstance(event.move, Take)), None)
        label, emoji = _("Take"), None
        if view.moves and (tile := taken or view.left_tile):
            label = _("Take {number}", number=tile.plays_as(view.okey).number)
            emoji = self.emojis.emoji(tile, view.okey)
        return self.move_button(label, Take(), self._pick_up_style, emoji=emoji, offered=offered)

    @property
    def _pick_up_style(self) -> ButtonStyle:
        return ButtonStyle.primary if self.plain_turn else ButtonStyle.secondary

    def question(self, throw: Throw, finish: Item | None, cost: int = 0) -> list[Part | None]:
        """The question before a throw that is probably a slip, directly above its answers."""
        _, warning = self.translator, warning_for(self.view, throw)
        assert warning
        text = _(self.game.questions[warning], tile=self.emojis.text(throw.tile, self.view.okey))
        anyway = _("Throw anyway") + (f" ({signed(cost)})" if cost else "")
        sure = Confirmed(self.plays(throw, self.asked_place))
        answers = button(anyway, sure, ButtonStyle.danger), button(_("Keep"), Look(self.table))
        return [f"⚠️ **{text}**", row(finish, *answers)]

    def tile_rows(self, make: Callable[[Tile, int], Item] | None = None) -> list[Item | None]:
        """A button for each tile in the picture's order, and a last place for the new one."""
        make = make or (self._throw_button if self.view.moves else self._mark_button)
        buttons = [make(tile, place) for place, tile in enumerate(self.tiles)]
        if len(buttons) < self.places:
            buttons.append(button("·", Look(self.table, "empty"), enabled=False))
        return [row(*buttons[n : n + ROW]) for n in range(0, len(buttons), ROW)]

    def tile_button(
        self,
        tile: Tile,
        does: Action,
        style: ButtonStyle = ButtonStyle.secondary,
        *,
        sign: str = "",
        enabled: bool = True,
    ) -> Item:
        okey = self.view.okey
        label, emoji = f"{tile.plays_as(okey).number}{sign}", self.emojis.emoji(tile, okey)
        return button(label, does, style, emoji=emoji, enabled=enabled)

    def _throw_button(self, tile: Tile, place: int) -> Item:
        throw, style, costly = Throw(tile), ButtonStyle.secondary, tile in self._penalised
        if costly or place == self.asked_place:
            style = ButtonStyle.danger
        elif self.new_tile and place == self.places - 1 and self.plain_turn:
            style = ButtonStyle.success if self.fits else ButtonStyle.primary
        does = self.plays(throw, place)
        return self.tile_button(tile, does, style, sign="!" * costly, enabled=throw in self.moves)

    def _mark_button(self, tile: Tile, place: int) -> Item:
        values = self.table, self.scene.log_length, Throw(tile), place
        if place == self.raised:  # by colour alone: a wider label would wrap its row on a phone
            return self.tile_button(tile, Unmark(*values), ButtonStyle.primary)
        allowed = self.assist and tile is not self.view.okey
        return self.tile_button(tile, Mark(*values), enabled=allowed)

    @cached_property
    def tools(self) -> list[tuple[str, Action]]:
        """The labels and actions of a rack's tools. The first has a button, the rest the menu."""
        _, discards = self.translator, self.looks_at("discards")
        tools = [
            (_("Show table"), Look(self.table, "table"), discards),
            (_("Undo sort"), UndoSort(self.table), self.scene.layout.unsorted),
            (_("Change game"), ChangeGame(self.table), self.viewing.may_change_game),
            (_("Hint"), Look(self.table, "hint"), self.scene.info.options.hints),
            (_("Discards"), Look(self.table, "discards"), not discards),
        ]
        return [(label, does) for label, does, offered in tools if offered]
