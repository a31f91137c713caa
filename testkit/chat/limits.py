"""What Discord allows in one message."""

import json

from simcord.components import walk_components

MENU, TEXT = 3, 10


def size_of(components):
    """In bytes, as discord.py sends them without orjson, which is the longer way."""
    return len(json.dumps(components, separators=(",", ":")))


def check_limits(components):
    parts = list(walk_components(components))
    texts = [part["content"] for part in parts if part["type"] == TEXT]
    menus = [part["options"] for part in parts if part["type"] == MENU]
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    # Discord is reported to refuse about 10,200.
    assert size_of(components) < 8000, ([size_of(each) for each in components], texts)
    assert len(parts) <= 40, texts
    assert sum(map(len, texts)) <= 4000, texts
    assert all(1 <= len(menu) <= 25 for menu in menus)
    for words in (ids, *([option["value"] for option in menu] for menu in menus)):
        assert len(set(words)) == len(words)
        assert all(len(word) <= 100 for word in words)
