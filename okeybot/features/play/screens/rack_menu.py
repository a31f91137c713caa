"""More…: all that a rack has no button for."""

from collections.abc import Iterator
from functools import partial

from okeybot.chat.actions import Review, ShowRules
from okeybot.chat.ui.parts import Choice, Item, choice, menu
from okeybot.chat.ui.words import raw_name
from okeybot.features.play.actions import (
    AnswerRequest,
    Arrange,
    CastVote,
    End,
    Hurry,
    Leave,
    MoveRack,
    PlayOn,
    RackMenu,
    Switch,
)
from okeybot.features.play.screens.rack_context import RackContext
from okeybot.features.play.screens.votes import VOTES
from okeybot.features.scores.actions import MatchSheet
from okeybot.tables import Participant, Role, votes
from okeybot.tables.votes import Vote


def rack_menu(ctx: RackContext) -> Item:
    _ = ctx.translator
    choices = [] if ctx.view.ending else [*ctx.game.menu_choices(ctx), *_own_order(ctx)]
    choices += _looking_back(ctx)
    if ctx.me:
        choices = [*_requests(ctx, ctx.me), *choices, *_votes(ctx, ctx.me), *_table(ctx, ctx.me)]
    return menu(RackMenu(ctx.table), _("More…"), choices)


def _requests(ctx: RackContext, me: Participant) -> Iterator[Choice]:
    _, info = ctx.translator, ctx.scene.info
    for person in info.people(Role.ASKING) if me.host else ():
        name, answer = raw_name(info, person), partial(AnswerRequest, ctx.table, person.id)
        yield choice(_("Give a seat: {name}", name=name), answer(True))
        yield choice(_("Not now: {name}", name=name), answer(False))


def _own_order(ctx: RackContext) -> Iterator[Choice]:
    _, settings = ctx.translator, ctx.viewing.settings

    def switch(label: str, name: str) -> Choice:
        on = bool(getattr(settings, name))
        return choice(label, Switch(ctx.table, name, not on), more=_("On") if on else "")

    if ctx.assist:
        yield switch(_("Quick draw"), "quick_draw")
    yield switch(_("Keep my order"), "keep_order")
    yield choice(_("Arrange"), Arrange(ctx.table))
    if ctx.assist:  # without it, these stand in for the clever sorts
        yield from (choice(*each) for each in ctx.plain_sorts())


def _looking_back(ctx: RackContext) -> Iterator[Choice]:
    _, hand = ctx.translator, ctx.view.hand_number
    yield choice(_("Score sheet"), MatchSheet(ctx.table))
    if hand > 1 and not (ctx.view.ending or ctx.scene.sealed):
        yield choice(_("Review the hand before"), Review(ctx.table, hand - 1))


def _votes(ctx: RackContext, me: Participant) -> Iterator[Choice]:
    _, info = ctx.translator, ctx.scene.info
    for about in votes.on_offer(info):
        if about is Vote.BREAK and info.break_until and about.has(me):
            yield choice(_("I am back"), CastVote(ctx.table, about, False))
        elif about.has(me):
            label = _("Take back my vote: {vote}", vote=_(VOTES[about]))
            yield choice(label, CastVote(ctx.table, about, False))
        elif not (ctx.view.last_hand if about is Vote.LAST_HAND else info.break_until):
            yield choice(_(VOTES[about]), CastVote(ctx.table, about, True))
    for other in votes.may_hurry(info, me.id):
        label = _("Hurry up: {name}", name=raw_name(info, other))
        if me.hurries == other.seat:
            yield choice(_("Take back my vote: {vote}", vote=label), Hurry(ctx.table))
        else:
            yield choice(label, Hurry(ctx.table, other.seat))


def _table(ctx: RackContext, me: Participant) -> Iterator[Choice]:
    _, info = ctx.translator, ctx.scene.info
    if ctx.viewing.in_dm and info.server_id:
        yield choice(_("Move my rack to the channel"), MoveRack(ctx.table, "channel"))
    elif info.server_id:
        yield choice(_("Move my rack to DMs"), MoveRack(ctx.table, "dm"))
    yield choice(_("How to play"), ShowRules(info.options.game, table=info.id))
    if me.wants_end:
        yield choice(_("Play on after all"), PlayOn(ctx.table))
    elif len(info.people()) > 1 and not info.contest:
        asked = any(each.wants_end for each in info.people())
        label = _("Agree to stop") if asked else _("Ask to end the match")
        yield choice(label, End(ctx.table))
    yield choice(_("Leave the table"), Leave(ctx.table))
