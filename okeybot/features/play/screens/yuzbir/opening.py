"""The Open panel: the best opening, and ways to make another of it before it is laid."""

from collections.abc import Iterator

from discord import ButtonStyle

from okeybot.chat.codec import Action
from okeybot.chat.ui.parts import Choice, Item, Part, button, lines, menu, row
from okeybot.chat.ui.words import mark_meld
from okeybot.features.play.screens.rack_context import RackContext
from okeybot.features.play.screens.yuzbir import actions
from okeybot.features.play.screens.yuzbir.moves import Melds, pack, unpack
from okeybot.features.play.screens.yuzbir.panels import (
    CHOICES,
    back_button,
    meld_choice,
    opens_panel,
    paged_menu,
)
from okeybot.features.play.screens.yuzbir.words import tell_worth
from okeybot.rules import Open
from okeybot.rules.yuzbir import offers
from okeybot.solver.yuzbir import Meld, every_meld, tiles_of, worth_of
from okeybot.tables.yuzbir import available_plays

FEWEST_TO_ADD = 4  # on a page of that menu


def opening_panel(ctx: RackContext, panel: actions.Panel) -> list[Part | None]:
    """Until a kind is chosen, it holds the best opening."""
    _, view, kind = ctx.translator, ctx.view, panel.part
    chosen = unpack(panel.melds, view.okey) if kind else _first_proposal(ctx).melds
    pairs = kind == "pairs" if kind else chosen[0].is_pair
    leave_out = [
        meld_choice(ctx, meld, _shows(ctx, pairs, _replaced(chosen, chosen.index(meld))))
        for meld in dict.fromkeys(chosen)
    ]
    values = list(_okey_values(ctx, chosen)) if not pairs else []
    add = paged_menu(
        ctx,
        "add",
        _("Add…"),
        offers.opening_choices(view, chosen, pairs=pairs),
        lambda meld: meld_choice(ctx, meld, _shows(ctx, pairs, (*chosen, meld))),
        max(FEWEST_TO_ADD, CHOICES - len(leave_out) - len(values)),
        panel.page,
        lambda to: _shows(ctx, pairs, chosen, to),
    )
    return [
        _tell_opening(ctx, chosen, pairs),
        row(_confirm(ctx, chosen), back_button(ctx)),
        row(*_proposals(ctx, chosen)),  # beside those two they would wrap on a phone
        menu("leave-out", _("Leave out…"), leave_out) if chosen else None,
        add,
        menu("okey", _("Change the okey's value…"), values) if values else None,
    ]


def _first_proposal(ctx: RackContext) -> Open:
    """Melds, unless it is pairs that go out."""
    plays = available_plays(ctx.view)
    return next((move for move in plays.finish if isinstance(move, Open)), plays.openings[0])


def _shows(ctx: RackContext, pairs: bool, chosen: Melds, page: int = 0) -> Action:
    kind = "pairs" if pairs else "melds"
    return opens_panel(ctx, "open", kind, pack(chosen, ctx.view.okey), page)


def _replaced(chosen: Melds, place: int, *others: Meld) -> Melds:
    return (*chosen[:place], *others, *chosen[place + 1 :])


def _tell_opening(ctx: RackContext, chosen: Melds, pairs: bool) -> str:
    _, view = ctx.translator, ctx.view
    turn = offers.turn_of(view)
    have, need = worth_of(chosen), turn.need(pairs)
    if pairs:
        title = _("Your opening: {have} of {need} pairs", have=have, need=need)
    else:
        title = _("Your opening: {have} of {need} points", have=have, need=need)
    warning = ""
    if view.owed and view.owed not in tiles_of(chosen):
        tile = ctx.emojis.text(view.owed, view.okey)
        warning = _("Add the tile that you took: {tile}", tile=tile)
    elif not offers.may_open(view, chosen):
        warning = _("Not enough yet: add more below.")
    elif turn.play(Open(chosen)).voids:
        warning = _("The others have all opened with pairs, so this ends the hand with no score.")
    elif pairs:
        warning = _("After opening with pairs you lay no new melds, and your rack counts double.")
    melds = (mark_meld(meld, view.okey, ctx.emojis) for meld in chosen)
    return lines(f"**{title}**", *melds, warning and f"-# {warning}")


def _confirm(ctx: RackContext, chosen: Melds) -> Item:
    _, view = ctx.translator, ctx.view
    enough = offers.may_open(view, chosen)
    return button(
        _("Open with {worth}", worth=tell_worth(chosen, _)),
        actions.OpenWith(ctx.table, ctx.scene.log_length, pack(chosen, view.okey)),
        ButtonStyle.success if enough else ButtonStyle.secondary,
        enabled=enough,
    )


def _proposals(ctx: RackContext, chosen: Melds) -> Iterator[Item]:
    _ = ctx.translator
    for proposal in available_plays(ctx.view).openings:
        pairs = proposal.melds[0].is_pair
        if sorted(proposal.melds) != sorted(chosen):
            label = _("Best pairs") if pairs else _("Best melds")
            yield button(label, _shows(ctx, pairs, proposal.melds))


def _okey_values(ctx: RackContext, chosen: Melds) -> Iterator[Choice]:
    """The other ways to read a chosen meld's tiles that still open."""
    view = ctx.view
    for place, meld in enumerate(chosen):
        for other in every_meld(meld.tiles, view.okey) if view.okey in meld.tiles else ():
            changed = _replaced(chosen, place, other)
            same_tiles = len(other.tiles) == len(meld.tiles)
            # In a set, an okey has no colour to choose.
            differs = other.faces != meld.faces and not (other.is_set and meld.is_set)
            if same_tiles and differs and offers.may_open(view, changed):
                yield meld_choice(ctx, other, _shows(ctx, False, changed))
