"""From a command, button or menu to its handler, with an answer whatever happens.

A button's id carries all that its handler needs, so buttons outlive a restart.
"""

import inspect
import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from okeybot.chat.club import Club
from okeybot.chat.delivery.click import Click
from okeybot.chat.delivery.faults import WENT_WRONG, Fault, describe, fault_of, trace
from okeybot.rules import Refusal
from okeybot.store import StoreError
from okeybot.text import N_

log = logging.getLogger(__name__)

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

_HANDLERS: dict[str, tuple[Handler, inspect.Signature]] = {}


def handles(name: str) -> Callable[[H], H]:
    """Register `handler(club, click, *details)` for `action(name, *details)`."""

    def register(handler: H) -> H:
        _HANDLERS[name] = handler, inspect.signature(handler)
        return handler

    return register


async def route(club: Club, click: Click, does: str) -> None:
    name, *words = does.split(":")
    try:
        handler, signature = _HANDLERS[name]
        call = signature.bind(club, click, *words)
        for key, word in call.arguments.items():
            if signature.parameters[key].annotation is int:
                call.arguments[key] = int(word)
    except (KeyError, TypeError, ValueError):
        raise Refusal(
            N_("That button no longer works: use `/okey rack` or `/okey start`.")
        ) from None
    await handler(*call.args)


@handles("menu")
async def menu(club: Club, click: Click, name: str) -> None:
    await route(club, click, click.values[0])


async def serve(
    club: Club, interaction: discord.Interaction, handler: Handler, *details: Any, **named: Any
) -> None:
    # As a chore, so that a shutdown waits for it.
    await club.chores.start(_serve(club, Click(interaction, club.chores), handler, details, named))


async def _serve(
    club: Club, click: Click, handler: Handler, details: tuple[Any, ...], named: dict[str, Any]
) -> None:
    try:
        try:
            if club.closing:
                raise Refusal(N_("I am restarting and nothing is lost: try again in a moment."))
            click.person = await club.store.people.get(click.who)
            await handler(club, click, *details, **named)
        except Exception as error:
            await click.tell(_excuse(error).say(click.translator))
        await click.finish()
    except Exception as error:
        _excuse(error)


def _excuse(error: Exception) -> Refusal:
    """Log a failure, and say what to tell the person."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, StoreError):
        log.warning("A click was refused: %s", error)
        return Refusal(N_("I could not save that, so nothing changed: try again in a moment."))
    if fault_of(error) is Fault.BUG:
        log.error("A click failed: %s", trace(error))
    else:
        log.info("An answer did not get through: %s", describe(error))
    return Refusal(WENT_WRONG)
