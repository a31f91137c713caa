"""Every cache that pictures are drawn through."""

import sys


def picture_caches():
    """Return each cached function of `okeybot.pictures`, so that a new one is not overlooked."""
    modules = [each for name, each in sys.modules.items() if name.startswith("okeybot.pictures.")]
    found = (each for module in modules for each in vars(module).values())
    cached = {each for each in found if callable(getattr(each, "cache_clear", None))}
    return [each for each in cached if each.__module__.startswith("okeybot.pictures.")]


def clear_picture_caches():
    for cached in picture_caches():
        cached.cache_clear()
