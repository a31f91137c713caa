"""What the Open and Lay panels share. A panel stands where the tile buttons were."""

from collections.abc import Callable, Sequence, Sized
from typing import TypeVar

from okeybot.chat.codec import Action
from okeybot.chat.ui.parts import Choice, Item, button, choice, menu
from okeybot.features.play.screens.rack_context import RackContext
from okeybot.features.play.screens.yuzbir import actions
from okeybot.features.play.screens.yuzbir.words import name_meld, tell_worth
from okeybot.solver.yuzbir import Meld

T = TypeVar("T")
CHOICES = 14  # in all of a panel's menus: Discord limits a message's bytes


def opens_panel(
    ctx: RackContext, which: str, part: str = "", melds: str = "", page: int = 0
) -> Action:
    """A panel holds choices, so it is good only for the moment at which it was drawn."""
    return actions.Panel(ctx.table, ctx.scene.log_length, which, part, melds, page)


def back_button(ctx: RackContext) -> Item:
    _ = ctx.translator
    return button(_("Back"), opens_panel(ctx, ""))


def meld_choice(ctx: RackContext, meld: Meld, does: Action) -> Choice:
    _ = ctx.translator
    return choice(name_meld(meld, ctx.view.okey, _), does, more=tell_worth([meld], _))


def share(*offered: Sized) -> int:
    """The most choices that one menu may hold. Short menus leave their room to the long ones."""
    sizes = range(CHOICES, 0, -1)
    return next(n for n in sizes if sum(min(n, len(each)) for each in offered) <= CHOICES)


def paged_menu(
    ctx: RackContext,
    name: str,
    placeholder: str,
    offered: Sequence[T],
    show: Callable[[T], Choice],
    holds: int,
    page: int,
    turn_to: Callable[[int], Action],
) -> Item | None:
    """With too many choices, the first leads to the next page, and from the last to the first."""
    _, choices = ctx.translator, []
    if len(offered) > holds:
        size = holds - 1
        pages = [offered[first : first + size] for first in range(0, len(offered), size)]
        following = (page + 1) % len(pages)
        onward = _("More choices: page {page} of {pages}", page=following + 1, pages=len(pages))
        choices, offered = [choice(onward, turn_to(following))], pages[page % len(pages)]
        placeholder += f" {page + 1}/{len(pages)}"
    choices += map(show, offered)
    return menu(name, placeholder, choices) if choices else None
