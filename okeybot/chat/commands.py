"""The slash commands, all under /okey."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from enum import Enum
from inspect import Parameter, Signature
from typing import Any

import discord
from discord import app_commands

from okeybot.chat.feature import Feature
from okeybot.chat.router import Router
from okeybot.chat.transport.client import Client
from okeybot.rules.options import Option
from okeybot.text import N_, translator

Suggester = Callable[[int | None, str], Awaitable[list[str]]]
TYPED = app_commands.Range[str, 1, 100]


class CommandTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        translated = translator(locale.value)(string.message)
        return translated if translated != string.message else None


def okey_commands(features: Sequence[Feature], router: Router) -> app_commands.Group:
    okey = app_commands.Group(
        name="okey",
        description=N_("Play Okey, the Turkish tile rummy"),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
    suggesters = dict(each for one in features for each in one.methods("suggests"))
    for (name, summary, options), handler in (
        c for one in features for c in one.methods("command")
    ):
        okey.command(name=name, description=summary)(
            _callback(router, handler, options, suggesters)
        )
    return okey


def _callback(
    router: Router,
    handler: Callable[..., Awaitable[None]],
    options: Sequence[Option],
    suggesters: Mapping[str, Suggester],
) -> Any:
    """Build a command's callback, with the signature that discord.py reads its options from."""

    async def callback(interaction: discord.Interaction[Client], **values: Any) -> None:
        given = {name: value for name, value in values.items() if value is not None}
        await router.serve(interaction, lambda tap: handler(tap, **given))

    kinds = {each.name: TYPED if each.name in suggesters else _kind(each) for each in options}

    callback.__signature__ = Signature(  # type: ignore[attr-defined]
        [Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)]
        + [
            Parameter(each.name, Parameter.KEYWORD_ONLY, default=None, annotation=kinds[each.name])
            for each in options
        ]
    )
    app_commands.rename(**{each.name: each.name for each in options})(callback)  # to translate
    app_commands.describe(**{each.name: each.about for each in options})(callback)
    listed = {
        each.name: _choices(each.choices) for each in options if kinds[each.name] in (str, int)
    }
    typed = {name: _suggesting(suggesters[name]) for name in kinds if name in suggesters}
    app_commands.autocomplete(**typed)(callback)
    return app_commands.choices(**listed)(callback)


def _kind(option: Option) -> Any:
    """The type of an option's choices. One without choices takes a member."""
    kinds = (kind for kind in (bool, int, str) for one in option.choices if isinstance(one, kind))
    return next(kinds, discord.Member | discord.User)


def _choices(labels: Mapping[Any, str]) -> list[app_commands.Choice[Any]]:
    return [
        app_commands.Choice(name=label, value=value.value if isinstance(value, Enum) else value)
        for value, label in labels.items()
    ]


def _suggesting(suggest: Suggester) -> Any:
    async def callback(
        interaction: discord.Interaction[Client], typed: str
    ) -> list[app_commands.Choice[str]]:
        names = await suggest(interaction.guild_id, typed)
        return [app_commands.Choice(name=name, value=name) for name in names]

    return callback
