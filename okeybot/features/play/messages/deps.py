"""What a table's messages are given, by the features that come before and after play."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from okeybot.chat.context import Chat
from okeybot.chat.ui.parts import Part, Screen
from okeybot.features.play.messages.company import Companies
from okeybot.features.play.service.racks import Racks
from okeybot.features.scores.store.awards import AwardStore
from okeybot.tables import Contest, Options, TableInfo
from okeybot.text import Translator

LastScreen = Callable[[Translator], list[Part | None]]
ContestEnding = Callable[[Contest, int], Awaitable[LastScreen]]
"""Gives what stands on a person's last rack of a contest's table, in place of the podium."""


class LobbyScreens(Protocol):
    """The screens of a table that has not been dealt yet."""

    def public(self, info: TableInfo, _: Translator, presets: Mapping[str, Options]) -> Screen: ...

    def private(self, info: TableInfo, person_id: int, notice: str, _: Translator) -> Screen: ...


@dataclass(frozen=True)
class MessageDeps:
    chat: Chat
    racks: Racks
    lobby: LobbyScreens
    endings: Mapping[type[Contest], ContestEnding]
    awards: AwardStore
    companies: Companies
