"""What the Open and Lay panels share. A panel stands where the tile buttons were."""

from okeybot.chat.codec import Action
from okeybot.chat.ui.parts import Choice, Item, button, choice
from okeybot.features.play.screens.rack_context import RackContext
from okeybot.features.play.screens.yuzbir import actions
from okeybot.features.play.screens.yuzbir.words import name_meld, tell_worth
from okeybot.solver.yuzbir import Meld


def opens_panel(
    ctx: RackContext, which: str, kind: str = "", melds: str = "", page: int = 0
) -> Action:
    """The action that opens a panel. It holds choices, so it is good for this moment only."""
    return actions.Panel(ctx.table, ctx.scene.log_length, which, kind, melds, page)


def back_button(ctx: RackContext) -> Item:
    _ = ctx.translator
    return button(_("Back"), opens_panel(ctx, ""))


def meld_choice(ctx: RackContext, meld: Meld, does: Action) -> Choice:
    _ = ctx.translator
    return choice(name_meld(meld, ctx.view.okey, _), does, more=tell_worth([meld], _))
