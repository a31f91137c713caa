"""Whole hands in Chromium, 390 px wide. `pytest --basetemp FOLDER` keeps the screenshots."""

import os

import pytest

from testkit.demo.visitor import CHROMIUM, Visitor, open_browser


@pytest.fixture
def you():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no chromium on PATH")
    with open_browser() as browser:
        yield Visitor(browser)


def test_two_play_classic_and_the_next_run_remembers_it_and_plays_101_in_dms(you, tmp_path):
    with you.visit(tmp_path, "winning"):
        people = you.page.locator("#viewer-picker option").all_inner_texts()
        assert people == ["Ada", "Bora", "Can", "Deniz"]
        you.command("start")
        you.become("Bora")
        you.tap("Join in DMs")
        assert "I cannot DM you" in you.last.inner_text()
        you.become("Ada")
        you.tap("Start")
        assert you.last.locator("button img.custom-emoji").count() == 15
        you.check_pictures()
        you.throw_last()
        you.become("Bora")
        you.draw()
        you.throw_last()
        you.become("Ada")
        you.draw()
        you.check_pictures()  # now with tiles in the text too
        you.photograph(tmp_path / "rack.png")
        you.tap("Finish")
        assert "Ada finished with melds" in you.last.inner_text()
        you.photograph(tmp_path / "result.png")  # and the demo stops in mid-match

    with you.visit(tmp_path, "winning", "--dm"):
        you.command("review")
        assert "Review of hand 1" in you.last.inner_text()
        you.command("start")
        you.tap("Change game")
        you.choose("101 ·")
        you.check_pictures()
        you.photograph(tmp_path / "101-rack.png")
        you.choose("Discards")  # from a menu below the tallest rack
        you.tap("Open")
        you.check_pictures()
        you.choose("Hint")  # and from one below many tiles in the text
        assert "💡" in you.last.inner_text()
        you.tap("Open with")
        you.throw_last()
        assert "Drawn for you" in you.last.inner_text()  # Take was not on offer
        you.tap("Finish")
        assert "Ada finished" in you.last.inner_text()
        assert "Only you can see this" not in you.last.inner_text()
        you.check_pictures()
        you.photograph(tmp_path / "101-result.png")
