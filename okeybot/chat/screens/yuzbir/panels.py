"""What the Open and Lay panels share. A panel stands where the tile buttons were."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from okeybot.chat.screens.desk import Desk
from okeybot.chat.screens.parts import Choice, Item, action, button, choice, menu
from okeybot.chat.screens.yuzbir.words import name_meld, tell_worth
from okeybot.solver.yuzbir import Meld
from okeybot.tiles import Tile

T = TypeVar("T")
MENU_HOLDS = 25


def opens_panel(desk: Desk, *panel: object) -> str:
    """A panel holds choices, so it is good only for the moment at which it was drawn."""
    return desk.does("panel", desk.scene.number, *panel)


def back_button(desk: Desk) -> Item:
    _ = desk.translator
    return button(_("Back"), desk.does("look"))


def tile_choice(desk: Desk, tile: Tile, label: str, does: str, more: str) -> Choice:
    return choice(label, does, more=more, emoji=desk.marks.emoji(tile, desk.view.okey))


def meld_choice(desk: Desk, meld: Meld, does: str) -> Choice:
    _, okey = desk.translator, desk.view.okey
    tile = okey if okey in meld.tiles else meld.tiles[0]
    return tile_choice(desk, tile, name_meld(meld, okey, _), does, tell_worth([meld], _))


def paged_menu(
    desk: Desk,
    name: str,
    placeholder: str,
    offered: Sequence[T],
    show: Callable[[T], Choice],
    page: int,
    turn_to: Callable[[int], str],
) -> Item | None:
    """With too many choices, the first leads to the next page, and from the last to the first."""
    _, choices = desk.translator, []
    if len(offered) > MENU_HOLDS:
        size = MENU_HOLDS - 1
        pages = [offered[first : first + size] for first in range(0, len(offered), size)]
        following = (page + 1) % len(pages)
        onward = _("More choices: page {page} of {pages}", page=following + 1, pages=len(pages))
        choices, offered = [choice(onward, turn_to(following))], pages[page]
        placeholder += f" {page + 1}/{len(pages)}"
    choices += map(show, offered)
    return menu(action("menu", name), placeholder, choices) if choices else None
