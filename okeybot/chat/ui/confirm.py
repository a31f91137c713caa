"""The one screen that asks whether someone is sure."""

from discord import ButtonStyle

from okeybot.chat.actions import Cancel, Confirmed
from okeybot.chat.codec import Action
from okeybot.chat.ui.parts import Screen, button, note
from okeybot.text import Translator


def question_screen(
    question: str, yes: str, does: Action, no: str, back: Action | None, _: Translator
) -> Screen:
    """A question that says what will be lost. No leads `back`, or else closes the question."""
    return note(
        question,
        button(yes, Confirmed(does), ButtonStyle.danger),
        button(no or _("Cancel"), back or Cancel()),
    )
