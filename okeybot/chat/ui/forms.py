"""Asking for a line of text."""

from discord import ui

from okeybot.chat.codec import Action

FIELD = "text"


def form(does: Action, title: str, label: str, about: str, longest: int) -> ui.Modal:
    field = ui.TextInput[ui.Modal](custom_id=FIELD, max_length=longest)
    modal = ui.Modal(title=title, custom_id=str(does))
    return modal.add_item(ui.Label(text=label, description=about, component=field))
