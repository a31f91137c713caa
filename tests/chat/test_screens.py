"""Every screen keeps the rules that can be counted, and fits a phone, in each language."""

import os
from pkgutil import iter_modules

import pytest

import okeybot.features
from okeybot.text import LANGUAGES
from testkit.demo.visitor import CHROMIUM
from testkit.screens import phone, rules


def test_every_feature_has_samples():
    assert rules.features() == [each.name for each in iter_modules(okeybot.features.__path__)]


async def test_every_screen_keeps_the_rules():
    screens = {
        f"{name} ({feature}, {language})": screen
        for feature in rules.features()
        for language in LANGUAGES
        for name, screen in rules.samples(feature, language).items()
    }
    assert [
        (name, *found) for name in screens if (found := [*rules.faults(name, screens[name])])
    ] == []
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no chromium on PATH")
    sizes = await phone.measure(screens)
    assert [
        (name, *found) for name in sizes if (found := [*phone.faults(name, *sizes[name])])
    ] == []
