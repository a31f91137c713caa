"""Each kind of button that the release posted still works, or brings the current screen."""

import re

from testkit.upgrade import LEFT, chosen, offered

RACK, WORDS = r"rack\.png", r"\w"
RETIRED = "That button no longer works"  # to someone with no rack to bring

# Who presses, on which old message, which button or choice, and what they then see somewhere:
# a figure, a name, a file, or "chosen" and a menu's value. In order, since presses change things.
PRESSES = [
    ("Ada", "leaderboard", "^board:.*rating", "1057"),
    ("Ada", "leaderboard", "^board:101", "1. Bora"),
    ("Ada", "leaderboard", "^share-board", r"leaderboard\.png"),
    ("Kaya", "shared leaderboard", "^board", "1. Ada"),
    ("Ada", "stats", "^stats:everywhere", "50%"),
    ("Ada", "history", "^history:everywhere", "−606"),
    ("Ada", "history", "^sheet", "Bora"),
    ("Ada", "score sheet", "^record", r"hand-1\.json"),
    ("Kaya", "101 podium", "^record", r"hand-3\.json"),
    ("Ada", "classic podium", "^review", "2"),
    ("Kaya", "101 table", "^rules", "101"),
    ("Kaya", "rules", "^rules-page:101", "101"),
    ("Kaya", "rules", "^tutorial", RACK),
    ("Kaya", "tutorial", "^tutorial-tap.*sort:runs", RETIRED),
    ("Kaya", "tutorial", "^tutorial-tap.*throw", RETIRED),
    ("Gül", "settings", "^my-language:en", RACK),
    ("Gül", "settings", "^my-reminders:1", RACK),
    ("Gül", "settings", "^my-rack:1", RACK),
    ("Ada", "server settings", "^server-language:en", "chosen server-language:en"),
    ("Ada", "server settings", "^server-option:timer:30", "chosen server-option:timer:30"),
    ("Ada", "server settings", "^server-reset", "Reset the options[?]"),
    # Racks
    ("Ada", "classic rack, a move ago", ":draw$", "chosen 15 tiles"),
    ("Ada", "reminder", "^reminded", RACK),
    ("Ada", "classic result", "^rack", RACK),
    ("Ada", "classic rack", "^sort:.*pairs", RACK),
    ("Ada", "classic rack", "^look:.*discards", RACK),
    ("Ada", "classic rack", "^request:.*no", RACK),
    ("Can", "classic table", "^ask-seat", "Can"),
    ("Ada", "classic table", "^request:.*yes", "Can"),
    ("Bora", "classic rack in DMs", "^play-on", RACK),
    ("Ada", "classic rack", "^place", RACK),
    ("Ada", "throw anyway?", "^sure", RACK),
    ("Bora", "classic rack in DMs", "^leave", "chosen 2 buttons"),
    ("Fatma", "101 rack", "^panel:.*open", "174"),
    ("Fatma", "open panel", "^panel:.*melds", "168"),
    ("Fatma", "open panel", "^open-with", "chosen 1 tiles"),
    ("Fatma", "leave?", "^stay", WORDS),
    ("Hale", "lay panel", "^lay:.*K1 K2 K3", RACK),
    ("Hale", "lay panel", r"^look:\d+$", "chosen 4 tiles"),
    ("Hale", "lay panel", "^lay-all", RACK),
    ("Fatma", "101 rack", "^go-out", RACK),
    ("Leman", "between hands", "^next", RACK),
    ("Deniz", "paused classic table", "^rack", RACK),
    # The lobby, and "Leave it and play here"
    ("Irmak", "lobby", "^options", "chosen option:.*countdown-10"),
    ("Irmak", "options", "^option:.*single", "chosen option:.*single"),
    ("Kaya", "lobby", "^join:", "Kaya"),
    ("Kaya", "lobby", "^leave", "Irmak"),
    ("Leman", "leave it? Blue side", "^side", "Leman"),
    ("Leman", "lobby", "^leave", "Irmak"),
    ("Deniz", "leave it? Join", "^join", "Deniz"),
    ("Irmak", "options", "^remove", "Remove Jale[?]"),
    ("Ece", "leave it? Join in DMs", "^join-dm", "Ece"),
    ("Irmak", "options", "^start", RACK),
    ("Jale", "leave it? Take a seat", "^ask-seat", "Jale"),
    ("Hale", "leave it? start", "^open", "Hale"),
    ("Gül", "leave it? Rematch", "^rematch", "Gül"),
    ("Fatma", "leave?", "^walk-out", RACK),
    ("Ada", "classic rack", "^end", "Everyone agreed to stop"),
    ("Ada", "which table?", "^end", WORDS),
    ("Can", "forget?", "^keep-data", f"{RETIRED}|{RACK}"),
    ("Can", "forget?", "^forget", WORDS),
    ("Ada", "leaderboard", "^board:.*rating", r"(?s)\A(?!.*Can).*1057"),
]


def reading(shown):
    states = [*chosen(shown.parts), f"{len(shown.tiles)} tiles", f"{len(shown.buttons)} buttons"]
    return "\n".join([shown.text, shown.alt, *shown.files, *(f"chosen {each}" for each in states)])


async def test_every_kind_of_old_button_is_answered(old):
    for name, message, button, expected in PRESSES:
        seen = "\n".join(map(reading, await old.press(name, message, button)))
        assert RETIRED in expected or RETIRED not in seen, (message, button, seen)
        assert "went wrong" not in seen, (message, button, seen)
        assert re.search(expected, seen), (message, button, seen)


def test_no_kind_is_left_out():
    pressed = (offered(message, button) for _, message, button, _ in PRESSES)
    ids = [each for does, part in pressed for each in (does, part["custom_id"])]
    assert {each.partition(":")[0] for each in ids} == set(LEFT["actions"])
