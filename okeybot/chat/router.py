"""From a command, button or menu to its handler, with an answer whatever happens."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, cast

import discord

from okeybot.chat.actions import Cancel, Confirmed, Menu, Unknown
from okeybot.chat.codec import Action, decode
from okeybot.chat.context import Chat
from okeybot.chat.feature import Feature
from okeybot.chat.tap import Tap
from okeybot.chat.transport.client import Client
from okeybot.chat.transport.faults import WENT_WRONG, Fault, describe, fault_of, why_blocked
from okeybot.core.tasks import trace
from okeybot.db.errors import StoreError, Unreadable
from okeybot.rules import Refusal
from okeybot.text import N_

log = logging.getLogger(__name__)

DOUBLE_TAP = 2  # seconds, at most


class Relay:
    """Passes a tap to the process that runs its server. One that runs alone passes none."""

    async def pass_on(
        self, action: Action, tap: Tap, locate: Callable[[], Awaitable[int | None]]
    ) -> bool:
        """Whether another process has taken the tap, and will answer it."""
        return False


class Router:
    def __init__(self, chat: Chat, features: Sequence[Feature], relay: Relay) -> None:
        self._chat, self._relay = chat, relay
        self._handlers: dict[type, Callable[[Any, Tap], Awaitable[None]]] = {}
        for kinds, method in (each for one in features for each in one.methods("handles")):
            if taken := self._handlers.keys() & kinds:
                raise TypeError(f"{taken} has two handlers")
            self._handlers |= dict.fromkeys(kinds, method)
        self._wrappers = [each for one in features for each in one.methods("wraps")]
        self._locators = [each for one in features for each in one.methods("locates")]
        self._unanswered: dict[tuple[int, int | None, str], float] = {}

    async def tapped(self, interaction: discord.Interaction[Client]) -> None:
        """Serve a button, menu or form. One that comes again before its answer counts once."""
        assert interaction.custom_id
        message_id = interaction.message.id if interaction.message else None
        key = interaction.user.id, message_id, str(interaction.data)
        now = asyncio.get_running_loop().time()
        if key in self._unanswered and now - self._unanswered[key] < DOUBLE_TAP:
            return await self.serve(interaction, Tap.finish)
        self._unanswered[key] = now
        try:
            await self.serve(interaction, partial(self.route, decode(interaction.custom_id)))
        finally:
            if self._unanswered.get(key) == now:
                del self._unanswered[key]

    async def serve(
        self, interaction: discord.Interaction[Client], handler: Callable[[Tap], Awaitable[None]]
    ) -> None:
        """Run a handler as a task that a shutdown waits for, and answer whatever it raises."""
        tap = Tap(interaction, self._chat, self.route)
        task = self._chat.scheduler.start(self._serve(tap, handler))
        self._chat.taps[task] = tap.who
        task.add_done_callback(self._chat.taps.pop)
        await task

    async def route(self, action: Action | None, tap: Tap) -> None:
        """Give an action to the process that it belongs to, and there to its handler."""
        if isinstance(action, Menu):
            action = decode(next(iter(tap.values), ""))
        sent = action or Unknown()
        tap.confirmed = isinstance(sent, Confirmed)
        tap.action = action = (sent.action if isinstance(sent, Confirmed) else sent) or Unknown()
        if await self._relay.pass_on(sent, tap, partial(self._locate, action)):
            tap.passed_on = True
            return
        if isinstance(action, Cancel):
            _ = tap.translator
            return await tap.send_text(_("Nothing has changed."), instead=True)
        kinds = (kind for kind in (*type(action).__mro__, Unknown) if kind in self._handlers)
        proceed = partial(self._handlers[next(kinds)], action, tap)
        for wrapped, wrapper in self._wrappers:
            if isinstance(action, wrapped):
                proceed = partial(wrapper, action, tap, proceed)
        await proceed()

    async def _locate(self, action: Action) -> int | None:
        for kinds, locate in self._locators:
            if isinstance(action, kinds):
                return cast(int | None, await locate(action))
        return None

    async def _serve(self, tap: Tap, handler: Callable[[Tap], Awaitable[None]]) -> None:
        core = self._chat.core
        try:
            try:
                if tap.interaction.response.is_done():  # by the process that passed it on
                    await tap.acknowledge()
                if self._chat.closing:
                    raise Refusal(N_("I am restarting and nothing is lost: try again in a moment."))
                with suppress(Unreadable):  # with the usual settings they can still play, or leave
                    tap.person = await core.preferences.of(tap.who)
                await core.presence.seen(tap.member, tap.server_id, tap.translator.language)
                if isinstance(user := tap.interaction.user, discord.User | discord.Member):
                    self._chat.faces.saw(tap.who, user.avatar)
                await handler(tap)
            except Exception as error:
                await tap.send_text(_excuse(error).say(tap.translator))
            if not tap.passed_on:
                await tap.finish()
        except Exception as error:
            _excuse(error)


def _excuse(error: Exception) -> Refusal:
    """Log a failure, and say what to tell the person."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, StoreError):
        log.warning("A click was refused: %s", error)
        return Refusal(N_("I could not save that, so nothing changed: try again in a moment."))
    if why := why_blocked(error):
        return Refusal(why)
    if fault_of(error) in (Fault.BUG, Fault.MALFORMED):
        log.error("A click failed: %s: %s", describe(error), trace(error))
    else:
        log.info("An answer did not get through: %s", describe(error))
    return Refusal(WENT_WRONG)
