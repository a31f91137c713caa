"""Handing someone their data, and erasing it."""

from okeybot.chat.actions import Forget, KeepData
from okeybot.chat.router import handle
from okeybot.chat.screens.privacy import data_screen
from okeybot.chat.tap import Tap


async def forget_command(tap: Tap) -> None:
    seated = bool(await tap.app.tables.all_of(tap.who))
    await tap.tell(data_screen, await tap.app.privacy.export(tap.who), seated)


@handle.register
async def keep(action: KeepData, tap: Tap) -> None:
    _ = tap.translator
    await tap.say(_("Nothing was erased."), instead=True)


@handle.register
async def forget(action: Forget, tap: Tap) -> None:
    _ = tap.translator
    await tap.app.privacy.forget(tap.who)
    await tap.say(_("Your data is erased. If you play again, you start afresh."), instead=True)
