"""A rack's More… menu, and the panels that replace its tiles: My tiles, The table and Say."""

from collections.abc import Iterator
from functools import partial

from okeybot.chat.actions import Review, ShowRules
from okeybot.chat.ui.parts import Choice, Item, Part, button, choice, dotted, menu, row
from okeybot.chat.ui.words import raw_name
from okeybot.features.play.actions import (
    AllRacks,
    AnswerRequest,
    AnswerWatcher,
    Arrange,
    CastVote,
    FairDeal,
    Hurry,
    Leave,
    Look,
    MoveRack,
    RackMenu,
    Sort,
    Switch,
)
from okeybot.features.play.screens.onlookers import tell_queue, tell_watchers
from okeybot.features.play.screens.rack_context import RackContext
from okeybot.features.play.screens.votes import VOTES, company_buttons
from okeybot.features.scores.actions import MatchSheet
from okeybot.features.talk.screens import say_panel
from okeybot.tables import Participant, Role, votes
from okeybot.tables.person import RackPlace, Sorting
from okeybot.tables.votes import Vote
from okeybot.text import N_

PANELS = ("tiles", "votes", "say")  # what a `Look` opens in place of the tile buttons
SORTS = {
    Sorting.RUNS: N_("Sort runs"),
    Sorting.PAIRS: N_("Sort pairs"),
    Sorting.COLOUR: N_("By colour"),
    Sorting.NUMBER: N_("By number"),
}


def rack_menu(ctx: RackContext) -> Item:
    _ = ctx.translator
    return menu(RackMenu(ctx.table), _("More…"), _choices(ctx))


def _choices(ctx: RackContext) -> Iterator[Choice]:
    _, info, hand = ctx.translator, ctx.scene.info, ctx.view.hand_number
    yield choice(_("Score sheet"), MatchSheet(ctx.table))
    if not ctx.view.ending:
        about = _("Sorting, arranging, Quick draw, where the rack is")
        yield choice(_("My tiles"), Look(ctx.table, "tiles"), more=about)
    yield choice(_("The table"), Look(ctx.table, "votes"), more=_("Votes, seats, Fair deal"))
    if not ctx.view.ending:
        yield from (choice(*tool) for tool in ctx.tools[1:])  # the first has a button
    if not ctx.scene.sealed and ctx.view.ending:
        yield choice(_("All racks"), AllRacks(ctx.table, hand))
    elif not ctx.scene.sealed and hand > 1:
        yield choice(_("Review the hand before"), Review(ctx.table, hand - 1))
    yield choice(_("How to play"), ShowRules(info.options.game, table=info.id))
    yield choice(_("Leave"), Leave(ctx.table))


def menu_panel(ctx: RackContext) -> list[Part | None]:
    """The parts of the open panel, if there is one: My tiles, The table or Say."""
    if ctx.me and ctx.looks_at("say"):
        shown = ctx.company.talk, ctx.scene.info, ctx.me, Look(ctx.table, "table")
        return say_panel(*shown, ctx.translator, muted=not ctx.viewing.settings.talk)
    if ctx.looks_at("tiles") and not ctx.view.ending:
        return _my_tiles(ctx)
    return _the_table(ctx, ctx.me) if ctx.me and ctx.looks_at("votes") else []


def sort_buttons(ctx: RackContext, *, clever: bool) -> list[Item]:
    sorts = (by for by in SORTS if by.clever == clever)
    return [button(ctx.translator(SORTS[by]), Sort(ctx.table, by)) for by in sorts]


def _my_tiles(ctx: RackContext) -> list[Part | None]:
    _, settings = ctx.translator, ctx.viewing.settings
    keeps, draws = settings.keep_order, settings.draws_quickly
    keep_order = _("Keep my order: on") if keeps else _("Keep my order: off")
    quick_draw = _("Quick draw: on") if draws else _("Quick draw: off")
    return [
        row(*sort_buttons(ctx, clever=True)) if ctx.assist else None,
        row(*sort_buttons(ctx, clever=False)),
        row(
            button(_("Arrange"), Arrange(ctx.table)),
            button(keep_order, Switch(ctx.table, "keep_order", not keeps)),
        ),
        row(button(quick_draw, Switch(ctx.table, "quick_draw", not draws))) if ctx.assist else None,
        row(_move_button(ctx), _back_button(ctx)),
    ]


def _move_button(ctx: RackContext) -> Item | None:
    _ = ctx.translator
    if ctx.scene.info.server_id is None:
        return None
    if ctx.viewing.place is RackPlace.DMS:
        return button(_("Move my rack to the channel"), MoveRack(ctx.table, RackPlace.CHANNEL))
    return button(_("Move my rack to DMs"), MoveRack(ctx.table, RackPlace.DMS))


def _back_button(ctx: RackContext) -> Item:
    _ = ctx.translator
    return button(_("Back"), Look(ctx.table, "table"))


def _the_table(ctx: RackContext, me: Participant) -> list[Part | None]:
    _, info = ctx.translator, ctx.scene.info
    agreed = {Vote.LAST_HAND: ctx.view.last_hand, Vote.BREAK: info.break_until}
    offered = [
        button(
            _(VOTES[about]),
            CastVote(ctx.table, about, not about.has(me)),
            emoji="✅" if about.has(me) else None,
        )
        for about in votes.on_offer(info)
        if not agreed.get(about)
    ]
    hurry, seats = [*_hurry_choices(ctx, me)], [*_seat_choices(ctx, me)]
    rule = _("A vote needs everyone. Tap yours again to take it back.")
    small = dotted(
        rule if offered and len(info.people()) > 1 else None,
        tell_queue(info, _),
        tell_watchers(info, _),
    )
    return [
        small and f"-# {small}",
        row(*offered[:2]),
        row(*offered[2:]),
        row(*company_buttons(ctx)),
        menu("hurry", _("Hurry someone up…"), hurry) if hurry else None,
        menu("seats", _("Seats and watchers…"), seats) if seats else None,
        row(button(_("Fair deal"), FairDeal(ctx.table, ctx.view.hand_number)), _back_button(ctx)),
    ]


def _hurry_choices(ctx: RackContext, me: Participant) -> Iterator[Choice]:
    _, info = ctx.translator, ctx.scene.info
    for other in votes.may_hurry(info, me.id):
        label = _("Hurry up: {name}", name=raw_name(info, other))
        if me.hurries == other.seat:
            yield choice(_("Take back my vote: {vote}", vote=label), Hurry(ctx.table))
        else:
            yield choice(label, Hurry(ctx.table, other.seat))


def _seat_choices(ctx: RackContext, me: Participant) -> Iterator[Choice]:
    _, info = ctx.translator, ctx.scene.info
    for person in info.people(Role.ASKING) if me.host else ():
        name, answer = raw_name(info, person), partial(AnswerRequest, ctx.table, person.id)
        yield choice(_("Give a seat: {name}", name=name), answer(True))
        yield choice(_("Not now: {name}", name=name), answer(False))
    for watcher in (each for each in info.watchers if each.beside == me.seat):
        label = _("Hide my rack from {name}", name=raw_name(info, watcher))
        yield choice(label, AnswerWatcher(ctx.table, watcher.id, False))
