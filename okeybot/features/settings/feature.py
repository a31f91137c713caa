"""What settings add to the bot."""

from collections.abc import Awaitable, Callable

from okeybot.chat.context import Chat
from okeybot.chat.feature import Feature
from okeybot.chat.tap import Tap
from okeybot.features.settings.handlers.personal import PersonalHandlers
from okeybot.features.settings.handlers.presets import PresetHandlers
from okeybot.features.settings.handlers.server import ServerHandlers


def settings_feature(chat: Chat, changed: Callable[[Tap, str], Awaitable[None]]) -> Feature:
    """Build the feature. `changed` is told the name of each setting that a person changes."""
    core = chat.core
    return Feature([PersonalHandlers(core, changed), ServerHandlers(core), PresetHandlers(core)])
