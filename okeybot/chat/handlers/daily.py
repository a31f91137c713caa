"""The daily deal: its board, a try at it, and sharing the result."""

import asyncio
from functools import partial

from okeybot.chat.actions import ShowDaily
from okeybot.chat.guard import check_may_post
from okeybot.chat.parts import link
from okeybot.chat.router import handle
from okeybot.chat.screens import daily
from okeybot.chat.screens.history import record_screen
from okeybot.chat.screens.words import url_of
from okeybot.chat.tap import Tap
from okeybot.rules import Refusal
from okeybot.text import N_, translator


async def daily_command(tap: Tap) -> None:
    await today(daily.OpenToday(), tap)


@handle.register
async def today(action: daily.Today, tap: Tap) -> None:
    if tap.server_id is None:
        raise Refusal(N_("Each server has its own daily deal: use `/okey daily` there."))
    found = await tap.app.daily.board((await tap.app.daily.today(tap.server_id)).id, tap.who)
    answer = tap.tell if isinstance(action, daily.OpenToday) else tap.show
    await answer(daily.board_screen, found, True)


@handle.register
async def board(action: ShowDaily, tap: Tap) -> None:
    await tap.tell(daily.board_screen, await tap.app.daily.board(action.id, tap.who), not tap.in_dm)


@handle.register
async def turn(action: daily.TurnDaily, tap: Tap) -> None:
    found = await tap.app.daily.board(action.day, tap.who, action.page)
    await tap.show(daily.board_screen, found, not tap.in_dm)


@handle.register
async def play(action: daily.PlayDaily, tap: Tap) -> None:
    await tap.app.preferences.change(tap.who, locale=tap.locale)
    language = tap.translator.language
    table = await tap.app.daily.play(action.day, tap.member, tap.channel_id, language)
    await tap.bring_rack(await tap.app.matches.attend(table.id, tap.who))


@handle.register
async def share(action: daily.ShareDaily, tap: Tap) -> None:
    """From a rack in DMs, the line goes to the channel where they pressed Play."""
    found = await tap.app.daily.to_share(action.day, tap.who)
    assert found.own
    server = await tap.app.preferences.of_server(found.day.server_id)
    _ = translator(server.language or tap.translator.language)
    draw = partial(asyncio.to_thread, daily.shared_screen, found, _)
    if tap.in_dm:
        info = (await tap.app.tables.look(found.own.table_id)).info
        await check_may_post(tap, info.server_id, info.channel_id)
        sent = await tap.frontend.api.announce(info.channel_id, await draw(), nonce=info.id)
        _ = tap.translator
        return await tap.say(_("Shared."), link(_("See it"), url_of(info.server_id, sent.address)))
    tap.check_permissions()
    await check_may_post(tap, tap.server_id, tap.channel_id)
    await tap.reply(draw, ephemeral=False)


@handle.register
async def yardstick_record(action: daily.YardstickRecord, tap: Tap) -> None:
    file, fingerprint = await tap.app.daily.yardstick_record(action.day, action.hand)
    await tap.tell(record_screen, action.hand, file, fingerprint)
