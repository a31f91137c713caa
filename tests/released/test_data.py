"""What the release stored opens whole, and its tables play on."""

import re

import pytest

from okeybot.cli import main
from testkit.chat import yuzbir
from testkit.upgrade import HERE, LEFT, chosen

FIGURE = re.compile(r"−?\d+|" + "|".join(LEFT["people"]))


def says_the_same(old, new):
    """Every old name and number, in order. The words may change, and more may be said."""
    figures = iter(FIGURE.findall(new))
    return all(figure in figures for figure in FIGURE.findall(old))


async def test_scores_settings_and_the_lobby_are_as_they_were(old):
    for said in LEFT["said"]:
        person, options = old.people[said["who"]], dict(said["options"])
        if "member" in options:
            options["member"] = old.people[options["member"]].member
        await person.command(said["command"], **options)
        assert says_the_same(said["text"], person.last.text), (said, person.last.text)

    for name, command, message in (
        ("Gül", "settings", "settings"),
        ("Ada", "server", "server settings"),
    ):
        await old.people[name].command(command)
        assert chosen(old.people[name].last.parts) >= chosen(
            LEFT["messages"][message]["components"]
        )

    (options,) = await old.press("Irmak", "lobby", "^options")
    assert chosen(options.parts) >= chosen(LEFT["messages"]["options"]["components"])
    await old.press("Irmak", "lobby", "^start")
    await old.people["Jale"].command("rack")
    assert {len(old.people[name].rack.tiles) for name in ("Irmak", "Jale")} <= {14, 15}


async def test_running_and_paused_matches_play_to_their_end(old):
    """Each goes on from one of its old buttons."""
    for name, message, button, step in (
        ("Ada", "classic rack", ":finish$", None),
        ("Fatma", "101 rack", "^go-out", None),
        ("Hale", "lay panel", "^lay-all", yuzbir.step),
        ("Deniz", "paused classic rack", ":draw$", lambda person: person.step()),
        ("Ece", "paused 101 rack", ":draw$", yuzbir.step),
    ):
        person = old.people[name]
        await old.press(name, message, button)
        while step and await step(person):
            pass
        (podium,) = (each for each in person.sees() if "podium.png" in each.files)
        assert re.search(f"🏆.*{name}", podium.text), podium.text

    ada, bora = old.people["Ada"], old.people["Bora"]
    assert "podium.png" in bora.last.files and not bora.last.ephemeral
    await ada.command("leaderboard", game="classic")
    assert says_the_same("1 Ada 2 2 100 4", ada.last.text), ada.last.text


@pytest.mark.parametrize(("game", "podium"), [("classic", "classic podium"), ("101", "101 podium")])
def test_its_hand_records_verify_against_the_fingerprint_that_the_table_showed(game, podium):
    (shown,) = re.findall("`([0-9a-f]{32})`", str(LEFT["messages"][podium]))
    assert main(["verify", str(HERE / f"hand-{game}.json"), "--fingerprint", shown]) == 0
