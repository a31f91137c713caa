"""Handing someone their data, and erasing it."""

from okeybot.chat.feature import command, handles
from okeybot.chat.tap import Tap
from okeybot.core.core import Core
from okeybot.features.privacy.actions import Forget
from okeybot.features.privacy.screens import data_screen
from okeybot.features.privacy.service import Privacy
from okeybot.text import N_


class PrivacyHandlers:
    def __init__(self, core: Core, privacy: Privacy) -> None:
        self._tables, self._privacy = core.tables, privacy

    @command(N_("forget"), N_("Get your data, or erase it"))
    async def forget_command(self, tap: Tap) -> None:
        await tap.limit_costly()
        seated = bool(await self._tables.all_of(tap.who))
        await tap.send_screen(data_screen, await self._privacy.export(tap.who), seated)

    @handles
    async def forget(self, action: Forget, tap: Tap) -> None:
        _ = tap.translator
        await tap.limit_costly()
        await self._privacy.forget(tap.who)
        await tap.send_text(
            _("Your data is erased. If you play again, you start afresh."), instead=True
        )
