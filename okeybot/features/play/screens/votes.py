"""What a table's people have voted for, and who has left."""

from okeybot.chat.ui.parts import countdown
from okeybot.chat.ui.words import list_names, name_of
from okeybot.rules import PublicView
from okeybot.tables import Role, Scene, Stage, TableInfo
from okeybot.tables.clock import HURRIED
from okeybot.tables.votes import Vote
from okeybot.text import N_, Translator

VOTES = {Vote.LAST_HAND: N_("Last hand"), Vote.BREAK: N_("Tea break")}


def tell_votes(scene: Scene[PublicView], _: Translator) -> str:
    """In one line: what has been agreed, and who is for what has not."""
    info, view, told = scene.info, scene.view, []
    people = info.people()
    if view.last_hand:
        told.append("🏁 " + _("This is the last hand"))
    if (on_turn := info.in_seat(view.turn)) and on_turn.hurried and not view.ending:
        name = name_of(info, on_turn)
        told.append("⏱️ " + _("{name} has {seconds} s a turn", name=name, seconds=HURRIED))
    asked = {_(VOTES[about]): [*filter(about.has, people)] for about in Vote}
    if info.break_until:
        del asked[_(VOTES[Vote.BREAK])]
    for slow in people:
        if voters := [each for each in people if each.hurries == slow.seat]:
            asked[_("Hurry up: {name}", name=name_of(info, slow))] = voters
    told += (
        "🗳️ " + _("{vote}? In favour: {names}", vote=about, names=list_names(info, voters))
        for about, voters in asked.items()
        if voters
    )
    if names := list_names(info, (each for each in people if each.wants_end)):
        told.append("🏳️ " + _("Asking to stop: {names}. Use `/okey end` to agree.", names=names))
    return " · ".join(told)


def tell_break(info: TableInfo, _: Translator) -> str:
    if info.break_until is None:
        return ""
    names = list_names(info, filter(Vote.BREAK.has, info.present))
    text = _("Tea break. Not back yet: {names}", names=names)
    return f"☕ {text} · {countdown(info.break_until)}"


def tell_leavers(scene: Scene[PublicView], _: Translator) -> str:
    """Those of this hand and the one before, and at the end all of them."""
    info, told = scene.info, []
    since = 0 if info.stage is Stage.CLOSED else scene.view.hand_number - 1
    for leaver in info.people(Role.LEFT):
        name, other = name_of(info, leaver), name_of(info, leaver.seat)
        if (leaver.left_in or 0) >= since and name != other:
            told.append("🚪 " + _("{name} left, and {other} took over", name=name, other=other))
    return " · ".join(told)
