"""Everything that knows Discord: commands, buttons, screens and their delivery."""

from okeybot.chat.bot import OkeyBot
from okeybot.settings import load_settings


def create_bot() -> OkeyBot:
    return OkeyBot(load_settings())
