"""Register the slash commands with Discord, if its copy differs from ours."""

from typing import Any

from discord.app_commands import AppCommand, CommandTree
from discord.http import Route

_ENTRY_POINT = 4  # the kind of command that Discord adds for Activities
# What we set. Discord adds fields of its own, and leaves out those that are empty.
_FIELDS = {
    "type", "name", "name_localizations", "description", "description_localizations",
    "options", "choices", "value", "required", "autocomplete", "channel_types",
    "min_value", "max_value", "min_length", "max_length",
    "contexts", "integration_types", "default_member_permissions", "nsfw",
}  # fmt: skip


async def sync_if_changed(tree: CommandTree[Any]) -> list[AppCommand]:
    """Return the registered commands, after a sync if one is needed. Syncing is rate-limited."""
    # `fetch_commands` cannot ask for the translations.
    route = Route("GET", "/applications/{app}/commands", app=tree.client.application_id)
    listed = await tree.client.http.request(route, params={"with_localizations": "true"})
    theirs = [each for each in listed if each.get("type") != _ENTRY_POINT]
    same = theirs and _comparable(theirs) == _comparable(await _payloads(tree))
    return await (tree.fetch_commands() if same else tree.sync())


async def _payloads(tree: CommandTree[Any]) -> list[dict[str, Any]]:
    assert tree.translator
    commands = tree.get_commands()
    return [await each.get_translated_payload(tree, tree.translator) for each in commands]


def _comparable(part: Any) -> Any:
    """Reduce a command, or any part of one, to the fields that we set and that are not empty."""
    if isinstance(part, list):
        return [_comparable(each) for each in part]
    if not isinstance(part, dict):
        return part
    return {
        field: _comparable(value) if field in ("options", "choices") else value
        for field, value in part.items()
        if field in _FIELDS and value is not False and value not in (None, [], {})
    }
