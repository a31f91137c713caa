"""Whole hands in Chromium. `pytest --basetemp FOLDER` keeps the screenshots to look at."""

import os

import pytest

from testkit.demo.visitor import CHROMIUM, DESKTOP, PHONE, Visitor, open_browser, running_demo


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no chromium on PATH")
    with open_browser() as browser:
        yield browser


def test_two_people_play_a_hand_and_the_next_run_in_dms_remembers_it(browser, tmp_path):
    with running_demo(tmp_path, "classic") as url:
        you = Visitor(browser, url, DESKTOP)
        people = you.page.locator("#viewer-picker option").all_inner_texts()
        assert people == ["Ada", "Bora", "Can", "Deniz"]
        you.command("start")
        you.become("Bora")
        you.tap("Join in DMs")
        assert "I cannot DM you" in you.last.inner_text()
        you.photograph(tmp_path / "lobby.png")
        you.become("Ada")
        you.tap("Start")
        assert you.last.locator("button img.custom-emoji").count() == 15
        you.check_pictures()
        you.throw("yellow", 1)
        you.become("Bora")
        you.draw()
        you.throw_last()
        you.become("Ada")
        you.draw()
        you.photograph(tmp_path / "rack.png")
        you.tap("Finish")
        assert "Ada finished with melds" in you.last.inner_text()
        you.photograph(tmp_path / "result.png")
        you.page.close()  # in mid-match

    with running_demo(tmp_path, "classic", "--dm") as url:
        you = Visitor(browser, url, PHONE)
        you.command("review")
        assert "Review of hand 1" in you.last.inner_text()
        you.command("start")
        you.throw("yellow", 1)
        you.draw()
        you.check_pictures()
        you.photograph(tmp_path / "dm-rack.png")
        you.tap("Finish")
        assert "Ada finished with melds" in you.last.inner_text()
        assert "Only you can see this" not in you.last.inner_text()
        you.photograph(tmp_path / "dm-result.png")
        you.page.close()


def test_a_hand_of_101_on_a_phone(browser, tmp_path):
    with running_demo(tmp_path, "101") as url:
        you = Visitor(browser, url, PHONE)
        you.command("start")
        you.choose("101 ·", menu=0)
        you.tap("Start")
        you.check_pictures()
        you.photograph(tmp_path / "rack.png")
        you.tap("Open")
        you.photograph(tmp_path / "opening.png")
        you.tap("Open with")
        you.throw("yellow", 1)
        assert "Drawn for you" in you.last.inner_text()  # Take was not on offer
        you.photograph(tmp_path / "opened.png")
        you.tap("Finish")
        assert "Ada finished" in you.last.inner_text()
        you.check_pictures()
        you.photograph(tmp_path / "result.png")
        you.page.close()
