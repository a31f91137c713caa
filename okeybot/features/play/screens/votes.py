"""What a table's people have voted for, the buttons that answer them, and who has left."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from discord import ButtonStyle

from okeybot.chat.codec import Action
from okeybot.chat.ui.parts import Item, Part, button, countdown, dotted, row
from okeybot.chat.ui.words import list_names, name_of
from okeybot.features.play.actions import (
    AnswerRequest,
    AnswerWatcher,
    CastVote,
    Hurry,
    Look,
    RejectHurry,
    RejectVote,
    StepOut,
)
from okeybot.features.play.screens.rack_context import RackContext
from okeybot.rules import PublicView
from okeybot.tables import Participant, Role, Scene, Stage, TableInfo
from okeybot.tables.clock import HURRIED
from okeybot.tables.play import may_step_out
from okeybot.tables.votes import Vote
from okeybot.text import N_, Translator

VOTES = {
    Vote.LAST_HAND: N_("Last hand"),
    Vote.BREAK: N_("Tea break"),
    Vote.STOP: N_("Stop the match"),
}


class OpenVote(NamedTuple):
    text: str
    awaited: list[Participant]
    yes: Action
    no: Action
    agree: str = N_("Agree")


def _open_votes(info: TableInfo, _: Translator) -> Iterator[OpenVote]:
    people = info.people()

    def tell(about: str, voters: list[Participant]) -> str:
        return "🗳️ " + _("{vote}? In favour: {names}", vote=about, names=list_names(info, voters))

    for about in Vote:
        voters = [*filter(about.has, people)]
        if voters and not (about is Vote.BREAK and info.break_until):
            rest = [each for each in people if each not in voters]
            text = tell(_(VOTES[about]), voters)
            if about is Vote.LAST_HAND and all(each.away for each in rest):
                text = "🏁 " + _("The next hand is the last")
            yield OpenVote(text, rest, CastVote(info.id, about, True), RejectVote(info.id, about))
    for slow in people:
        if voters := [each for each in people if each.hurries == slow.seat]:
            rest = [each for each in people if each not in (*voters, slow)]
            text = tell(_("Hurry up: {name}", name=name_of(info, slow)), voters)
            yield OpenVote(text, rest, Hurry(info.id, slow.seat), RejectHurry(info.id, slow.seat))


def _tell_agreed(scene: Scene[PublicView], _: Translator) -> str:
    info, view, hurried = scene.info, scene.view, ""
    on_turn = info.in_seat(view.turn)
    if on_turn and on_turn.hurried and not view.ending:
        name = name_of(info, on_turn)
        hurried = "⏱️ " + _("{name} has {seconds} s a turn", name=name, seconds=HURRIED)
    return dotted("🏁 " + _("This is the last hand") if view.last_hand else None, hurried)


def tell_votes(scene: Scene[PublicView], _: Translator) -> str:
    """One line with what has been agreed, and who is for what has not."""
    return dotted(_tell_agreed(scene, _), *(vote.text for vote in _open_votes(scene.info, _)))


def _vote_to_answer(ctx: RackContext) -> OpenVote | None:
    _, info = ctx.translator, ctx.scene.info
    if ctx.me and ctx.me.host and (asking := info.people(Role.ASKING)):
        text = "🙋 " + _("{name} asks for a seat", name=name_of(info, asking[0]))
        answer = partial(AnswerRequest, ctx.table, asking[0].id)
        if absent := info.in_seat(asking[0].seat):
            text = tell_asking(info, asking[0], absent, _)
        return OpenVote(text, [ctx.me], answer(True), answer(False))
    vote = next((vote for vote in _open_votes(info, _) if ctx.me in vote.awaited), None)
    return vote or (None if _has_room_below(ctx) else _watch_request(ctx))


def _watch_request(ctx: RackContext) -> OpenVote | None:
    _, info = ctx.translator, ctx.scene.info
    for each in info.onlookers:
        if ctx.me and each.beside == ctx.me.seat and not each.allowed:
            text = "👁️ " + _("{name} asks to watch your rack", name=name_of(info, each))
            answer = partial(AnswerWatcher, info.id, each.id)
            return OpenVote(text, [ctx.me], answer(True), answer(False), N_("Let them watch"))
    return None


def _has_room_below(ctx: RackContext) -> bool:
    """Whether another row fits in the message. Below 101's tiles, Discord allows none."""
    return bool(ctx.game.has_spare_row or ctx.view.ending or ctx.looks_at("votes"))


def watch_question(ctx: RackContext) -> list[Part | None]:
    """A request to watch this rack, directly above its answers."""
    _, request = ctx.translator, _watch_request(ctx)
    if request is None or not _has_room_below(ctx):
        return []
    return [request.text, row(button(_(request.agree), request.yes), button(_("No"), request.no))]


def tell_asking(info: TableInfo, person: Participant, absent: Participant, _: Translator) -> str:
    """A request for the seat of someone who is away, with what a yes costs them."""
    return "🙋 " + _(
        "{name} asks for the seat of {other}, who is away and would count as having left.",
        name=name_of(info, person),
        other=name_of(info, absent),
    )


def tell_open_vote(ctx: RackContext) -> str:
    """The one question that waits for this person and how to answer it, or else all the votes."""
    _ = ctx.translator
    if (vote := _vote_to_answer(ctx)) is None:
        return tell_votes(ctx.scene, _)
    if ctx.moves or _at_tea(ctx):
        return dotted(vote.text, _("Answer in **More…**, **The table**"))
    return vote.text


def _at_tea(ctx: RackContext) -> bool:
    return bool(ctx.scene.info.break_until and ctx.me and Vote.BREAK.has(ctx.me))


def off_turn_buttons(ctx: RackContext) -> list[Item]:
    """The buttons that replace the disabled ones after Draw and Take while a person waits."""
    return answer_buttons(ctx) or ([] if ctx.moves else company_buttons(ctx))


def company_buttons(ctx: RackContext) -> list[Item]:
    """The Say button, and Play for me where others would have to wait."""
    _ = ctx.translator
    buttons = [say_button(ctx)]
    if may_step_out(ctx.scene.info) and not (ctx.me and ctx.me.away):
        buttons.append(button(_("Play for me"), StepOut(ctx.table)))
    return buttons


def say_button(ctx: RackContext) -> Item:
    _ = ctx.translator
    return button(_("Say"), Look(ctx.table, "say"))


def answer_buttons(ctx: RackContext) -> list[Item]:
    """The answer that the table waits for, apart from a move."""
    _ = ctx.translator
    style = ButtonStyle.success if ctx.raised is None else ButtonStyle.secondary
    if _at_tea(ctx):
        return [button(_("I am back"), CastVote(ctx.table, Vote.BREAK, False), style)]
    if not ctx.moves and ctx.me and ctx.me.away and not ctx.view.ending:
        return [button(_("I am back"), Look(ctx.table, "table"), style)]
    if not ctx.moves and (vote := _vote_to_answer(ctx)):
        return [button(_(vote.agree), vote.yes, style), button(_("No"), vote.no)]
    return []


def tell_break(info: TableInfo, _: Translator) -> str:
    if info.break_until is None:
        return ""
    names = list_names(info, (each for each in info.present if Vote.BREAK.has(each)))
    text = _("Tea break. Not back yet: {names}", names=names)
    return f"☕ {text} · {countdown(info.break_until)}"


def tell_leavers(scene: Scene[PublicView], _: Translator) -> str:
    """Tell who left in this hand or the one before; at the match's end, everyone who left."""
    info, told = scene.info, []
    since = 0 if info.stage is Stage.CLOSED else scene.view.hand_number - 1
    for leaver in info.people(Role.LEFT):
        name, other = name_of(info, leaver), name_of(info, leaver.seat)
        if leaver.left_in and leaver.left_in >= since and name != other:
            told.append("🚪 " + _("{name} left, and {other} took over", name=name, other=other))
    return dotted(*told)
