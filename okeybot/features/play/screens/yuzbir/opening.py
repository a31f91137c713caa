"""The Open panel: the best opening, and ways to make another of it before it is laid."""

from collections.abc import Iterator
from functools import partial

from discord import ButtonStyle

from okeybot.chat.codec import Action
from okeybot.chat.ui.paging import page_buttons, tell_page
from okeybot.chat.ui.parts import Choice, Item, Part, button, lines, menu, row
from okeybot.chat.ui.words import mark_meld
from okeybot.features.play.screens.rack_context import RackContext
from okeybot.features.play.screens.yuzbir import actions
from okeybot.features.play.screens.yuzbir.moves import Melds, pack, unpack
from okeybot.features.play.screens.yuzbir.panels import (
    back_button,
    meld_choice,
    opens_panel,
)
from okeybot.features.play.screens.yuzbir.words import tell_worth
from okeybot.paging import page_of
from okeybot.rules import Open
from okeybot.rules.yuzbir import offers
from okeybot.solver.yuzbir import Meld, every_meld, tiles_of, worth_of
from okeybot.tables.yuzbir import available_plays

MELDS_A_PAGE = 8


def opening_panel(ctx: RackContext, panel: actions.Panel) -> list[Part | None]:
    """The opening that is being chosen: at first, the best one."""
    _, view, pairs = ctx.translator, ctx.view, opens_with_pairs(ctx, panel)
    chosen = unpack(panel.melds, view.okey) if panel.kind else _first_proposal(ctx).melds
    leave_out = [
        meld_choice(ctx, meld, _shows(ctx, pairs, _replaced(chosen, chosen.index(meld))))
        for meld in dict.fromkeys(chosen)
    ]
    values = list(_okey_values(ctx, chosen)) if not pairs else []
    page = page_of(offers.opening_choices(view, chosen, pairs=pairs), panel.page, MELDS_A_PAGE)
    add = [meld_choice(ctx, meld, _shows(ctx, pairs, (*chosen, meld))) for meld in page.items]
    clear = button(_("Clear"), _shows(ctx, pairs, ())) if chosen else None
    return [
        _tell_opening(ctx, chosen, pairs),
        row(_confirm(ctx, chosen), back_button(ctx)),
        row(*_proposals(ctx, chosen), clear),
        menu("leave-out", _("Leave out…"), leave_out) if chosen else None,
        menu("okey", _("Change the okey's value…"), values) if values else None,
        menu("add", _("Add…"), add) if add else None,
        tell_page(page, _),
        row(*page_buttons(page, partial(_shows, ctx, pairs, chosen), _)),
    ]


def opens_with_pairs(ctx: RackContext, panel: actions.Panel) -> bool:
    return panel.kind == "pairs" if panel.kind else _first_proposal(ctx).melds[0].is_pair


def _first_proposal(ctx: RackContext) -> Open:
    """The opening to propose: melds, unless it is pairs that go out."""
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
