"""What a watcher sees: one seat's rack, without its moves."""

from okeybot.chat.ui.parts import Item, Screen, button, countdown, dotted, lines, note, row
from okeybot.chat.ui.words import name_of
from okeybot.features.play.actions import KeepWatching, StopWatching
from okeybot.features.play.screens.endings import result
from okeybot.features.play.screens.rack import picture, since_my_turn
from okeybot.features.play.screens.rack_context import RackContext
from okeybot.features.play.screens.votes import tell_break
from okeybot.features.talk.actions import TreatTable
from okeybot.features.talk.screens import tell_talk
from okeybot.tables import TableInfo
from okeybot.text import Translator


def watched_rack(ctx: RackContext) -> Screen:
    _, scene, info = ctx.translator, ctx.scene, ctx.scene.info
    whose = "👁️ " + _("You are watching {name}", name=name_of(info, ctx.view.seat))
    buttons = row(
        button(_("Tea"), TreatTable(info.id)),
        button(_("Refresh"), KeepWatching(info.id)),
        _stop_button(info, _),
    )
    talk = tell_talk(ctx.company.talk, info, _)
    if ctx.view.ending:
        return Screen(*result(scene, _, ctx.company), lines(whose, talk), buttons)
    playing = "⏳ " + _("{name} is playing", name=name_of(info, ctx.view.turn))
    clock = countdown(scene.deadline) if scene.deadline else None
    turn = tell_break(info, _) or dotted(playing, clock)
    status = lines(turn, f"-# {since_my_turn(ctx)}", dotted(whose, talk))
    return Screen(status, picture(ctx), buttons)


def request_screen(info: TableInfo, seat: int, _: Translator) -> Screen:
    text = _(
        "I have asked {name}. If they agree, their rack appears here.", name=name_of(info, seat)
    )
    return note(text, button(_("Refresh"), KeepWatching(info.id)), _stop_button(info, _))


def _stop_button(info: TableInfo, _: Translator) -> Item:
    return button(_("Stop watching"), StopWatching(info.id))
