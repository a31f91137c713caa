"""What the Open and Lay panels share. A panel stands where the tile buttons were."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from okeybot.chat import actions
from okeybot.chat.codec import Action
from okeybot.chat.parts import Choice, Item, button, choice, menu
from okeybot.chat.screens.context import RackContext
from okeybot.chat.screens.yuzbir.words import name_meld, tell_worth
from okeybot.solver.yuzbir import Meld
from okeybot.tiles import Tile

T = TypeVar("T")
MENU_HOLDS = 25


def opens_panel(
    ctx: RackContext, which: str, part: str = "", melds: str = "", page: int = 0
) -> Action:
    """A panel holds choices, so it is good only for the moment at which it was drawn."""
    return actions.Panel(ctx.table, ctx.scene.number, which, part, melds, page)


def back_button(ctx: RackContext) -> Item:
    _ = ctx.translator
    return button(_("Back"), actions.Look(ctx.table))


def tile_choice(ctx: RackContext, tile: Tile, label: str, does: Action, more: str) -> Choice:
    return choice(label, does, more=more, emoji=ctx.emojis.emoji(tile, ctx.view.okey))


def meld_choice(ctx: RackContext, meld: Meld, does: Action) -> Choice:
    _, okey = ctx.translator, ctx.view.okey
    tile = okey if okey in meld.tiles else meld.tiles[0]
    return tile_choice(ctx, tile, name_meld(meld, okey, _), does, tell_worth([meld], _))


def paged_menu(
    ctx: RackContext,
    name: str,
    placeholder: str,
    offered: Sequence[T],
    show: Callable[[T], Choice],
    page: int,
    turn_to: Callable[[int], Action],
) -> Item | None:
    """With too many choices, the first leads to the next page, and from the last to the first."""
    _, choices = ctx.translator, []
    if len(offered) > MENU_HOLDS:
        size = MENU_HOLDS - 1
        pages = [offered[first : first + size] for first in range(0, len(offered), size)]
        following = (page + 1) % len(pages)
        onward = _("More choices: page {page} of {pages}", page=following + 1, pages=len(pages))
        choices, offered = [choice(onward, turn_to(following))], pages[page % len(pages)]
        placeholder += f" {page + 1}/{len(pages)}"
    choices += map(show, offered)
    return menu(name, placeholder, choices) if choices else None
