"""From a command, button or menu to its handler, with an answer whatever happens."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial, singledispatch

import discord
from discord import ButtonStyle

from okeybot.chat.actions import Menu, MyRack, OnRack, RackMenu, SittingDown
from okeybot.chat.codec import Action, decode
from okeybot.chat.frontend import DiscordFrontend
from okeybot.chat.guard import guard
from okeybot.chat.parts import button
from okeybot.chat.screens.refusals import REFUSALS, explain
from okeybot.chat.screens.words import cost_of_leaving
from okeybot.chat.tap import Tap
from okeybot.chat.transport.client import Client
from okeybot.chat.transport.faults import WENT_WRONG, Fault, describe, fault_of
from okeybot.rules import Refusal
from okeybot.service.tasks import trace
from okeybot.store import StoreError, Unreadable
from okeybot.store.share import Elsewhere
from okeybot.tables import Refused, Stage, TableInfo
from okeybot.text import N_

log = logging.getLogger(__name__)

Handler = Callable[[Tap], Awaitable[None]]

DOUBLE_TAP = 2  # seconds, at most


@singledispatch
async def handle(action: object, tap: Tap) -> None:
    """Handlers register here for the type of their action."""
    raise Refusal(N_("That button no longer works: use `/okey rack` or `/okey start`."))


async def route(action: Action | None, tap: Tap) -> None:
    if isinstance(action, SittingDown):  # from now on, messages reach them without a tap
        await tap.app.preferences.change(tap.who, locale=tap.locale)
    await guard(action, tap)
    try:
        await handle(action, tap)
    except REFUSALS as refusal:
        if isinstance(action, OnRack):
            table = await tap.app.matches.attend(action.table, tap.who)
            return await tap.show_rack(table, notice=explain(refusal, tap.translator))
        other = refusal.values.get("table")
        if not (isinstance(action, SittingDown) and isinstance(other, TableInfo)):
            raise
        await _offer_to_leave(replace(action, leaving=other.id), other, refusal, tap)


async def _offer_to_leave(
    again: Action, other: TableInfo, refusal: Refusal | Refused, tap: Tap
) -> None:
    _ = tap.translator
    text = explain(refusal, _)
    if other.stage is not Stage.LOBBY:
        text += " " + cost_of_leaving(other, tap.who, _)
    leave = button(_("Leave it and play here"), again, ButtonStyle.danger)
    await tap.say(text, leave, button(_("My rack"), MyRack(other.id)))


@handle.register
async def menu(action: Menu | RackMenu, tap: Tap) -> None:
    values = dict(tap.interaction.data or {}).get("values")
    chosen = decode(values[0]) if isinstance(values, list) and values else None
    if isinstance(action, RackMenu) and not isinstance(chosen, OnRack):
        # These answer in a message of their own, and the menu would go on showing the choice.
        await tap.show_rack(await tap.app.matches.attend(action.table, tap.who))
    await route(chosen, tap)


async def serve(
    frontend: DiscordFrontend, interaction: discord.Interaction[Client], handler: Handler
) -> None:
    # As a task, so that a shutdown waits for it.
    await frontend.tasks.start(_serve(Tap(interaction, frontend), handler))


class Buttons:
    """A button that is tapped again before its answer has come was only tapped once."""

    def __init__(self, frontend: DiscordFrontend) -> None:
        self._frontend = frontend
        self._unanswered: dict[tuple[int, int | None, str], float] = {}

    async def tapped(self, interaction: discord.Interaction[Client]) -> None:
        assert interaction.custom_id
        message_id = interaction.message.id if interaction.message else None
        key = interaction.user.id, message_id, str(interaction.data)
        now = asyncio.get_running_loop().time()
        if key in self._unanswered and now - self._unanswered[key] < DOUBLE_TAP:
            return await serve(self._frontend, interaction, Tap.finish)
        self._unanswered[key] = now
        try:
            await serve(self._frontend, interaction, partial(route, decode(interaction.custom_id)))
        finally:
            if self._unanswered.get(key) == now:
                del self._unanswered[key]


async def _serve(tap: Tap, handler: Handler) -> None:
    try:
        try:
            if tap.frontend.relay.was_passed(tap.interaction):
                await tap.acknowledge()  # the other process has, and the tap must know so
            if tap.frontend.closing:
                raise Refusal(N_("I am restarting and nothing is lost: try again in a moment."))
            with suppress(Unreadable):  # with the usual settings they can still play, or leave
                tap.person = await tap.app.preferences.of(tap.who)
            try:
                await tap.frontend.relay.check_owner(tap.interaction)
                await tap.app.presence.seen(tap.member, tap.server_id, tap.translator.language)
                await handler(tap)
            except Elsewhere as elsewhere:
                await tap.acknowledge()
                return await tap.frontend.relay.pass_on(tap.interaction, elsewhere.shard)
        except Exception as error:
            await tap.say(explain(_excuse(error), tap.translator))
        await tap.finish()
    except Exception as error:
        _excuse(error)


def _excuse(error: Exception) -> Refusal | Refused:
    """Log a failure, and say what to tell the person."""
    if isinstance(error, REFUSALS):
        return error
    if isinstance(error, StoreError):
        log.warning("A click was refused: %s", error)
        return Refusal(N_("I could not save that, so nothing changed: try again in a moment."))
    if fault_of(error) in (Fault.BUG, Fault.MALFORMED):
        log.error("A click failed: %s: %s", describe(error), trace(error))
    else:
        log.info("An answer did not get through: %s", describe(error))
    return Refusal(WENT_WRONG)
