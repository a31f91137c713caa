"""What the release stored opens whole, and its tables play on."""

import re
from collections import Counter

import pytest

from okeybot.cli import main
from testkit.chat import yuzbir
from testkit.upgrade import HERE, LEFT, chosen

FIGURE = re.compile(r"−?\d+|" + "|".join(LEFT["people"]))


# A chart has the rating's change now, and the board by wins has the hands.
MOVED = {"stats": r"[+−]\d+ in 1 rated match", "rating": r"\d+ hands won"}


def facts(text):
    """The names and numbers of each line, with the small print below it."""
    return [Counter(FIGURE.findall(line)) for line in re.split(r"\n(?!-#)", text)]


def says_the_same(old, shown):
    """Whether each old line's names and numbers stand in one line, in the text or the picture."""
    new = facts(f"{shown.text}\n{shown.alt}")
    return all(any(fact <= each for each in new) for fact in facts(old))


def was_chosen(message):
    return chosen(LEFT["messages"][message]["components"])


async def on_all_pages(person):
    """What is chosen in the options that a person has open."""
    found = set()
    for page in ("House rules", "Back", "Advanced"):
        await person.tap(page, person.last)
        found |= chosen(person.last.parts)
    return found


async def test_scores_settings_and_the_lobby_are_as_they_were(old):
    for said in LEFT["said"]:
        person, options = old.people[said["who"]], dict(said["options"])
        if "member" in options:
            options["member"] = old.people[options["member"]].member
        await person.command(said["command"], **options)
        moved = MOVED.get(options.get("ranking", said["command"]), "^")
        assert says_the_same(re.sub(moved, "", said["text"]), person.last), (said, person.last.text)

    gul, ada, irmak = (old.people[name] for name in ("Gül", "Ada", "Irmak"))
    await gul.command("settings")
    assert chosen(gul.last.parts) >= {"my:language:tr", "my:reminders:0", "my:dm_rack:0"}
    await ada.command("server")
    language = chosen(ada.last.parts)
    await ada.tap("Options", ada.last)
    assert language | await on_all_pages(ada) >= was_chosen("server settings")

    await old.press("Irmak", "lobby", "^options")
    assert await on_all_pages(irmak) >= was_chosen("options")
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
    assert "1. Ada: 2, 4, 2, 100%" in ada.last.alt


@pytest.mark.parametrize(("game", "podium"), [("classic", "classic podium"), ("101", "101 podium")])
def test_its_hand_records_verify_against_the_fingerprint_that_the_table_showed(game, podium):
    (shown,) = re.findall("`([0-9a-f]{32})`", str(LEFT["messages"][podium]))
    assert main(["verify", str(HERE / f"hand-{game}.json"), "--fingerprint", shown]) == 0
