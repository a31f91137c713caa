"""The line that calls a person to their rack, worded for a lock screen."""

from datetime import datetime

from babel.dates import format_timedelta
from discord import ButtonStyle

from okeybot.chat.ui.parts import Notice, button, dotted, mentions
from okeybot.chat.ui.table_names import table_name
from okeybot.chat.ui.words import CLOSINGS, list_names
from okeybot.features.play.actions import Reminded
from okeybot.features.play.screens.endings import tell_winners
from okeybot.rules import PublicView
from okeybot.tables import Scene, Stage
from okeybot.text import Translator


def reminder_screen(
    scene: Scene[PublicView], person_id: int, now: datetime, _: Translator
) -> Notice:
    info, mention = scene.info, mentions(person_id)
    if info.stage is Stage.CLOSED:
        text = f"🏆 {tell_winners(scene, _)}." if scene.view.winners else ""
        text = text or _(CLOSINGS[info.closed_because])
    elif scene.view.ending:
        text = _("{name}, the next hand is waiting for you.", name=mention)
    else:
        text = _("{name}, it is your turn.", name=mention)
    if scene.deadline:
        left = format_timedelta(scene.deadline - now, threshold=1.5, locale=_.language[:2])
        text += " " + _("You have {time} left.", time=left)
    others = list_names(info, (each for each in info.people() if each.id != person_id))
    rack = button(_("My rack"), Reminded(info.id, person_id), ButtonStyle.primary)
    return Notice(f"{text}\n{dotted(table_name(info, _), others)}", rack, mention=person_id)
