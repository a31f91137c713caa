"""Playing 101 by its buttons, and setting a table's tiles for a scene."""

from dataclasses import replace

from testkit.chat.scope import as_bot
from testkit.chat.world import MENU
from testkit.positions import midhand

# With the indicator Y5, so the okey is Y6. Four melds worth 36 + 33 + 30 + 6, and loose tiles.
OPENS = "R11 R12 R13 K10 K11 K12 R10 B10 Y10 B1 B2 B3 R1 R4 R7 K2 K5 K8 B6 Y1 Y9"
NEEDS_R13 = OPENS.replace("R13", "B13")
OPENED = {0: 104, 1: 110}  # the points with which each seat opened
# Two okeys and a run make more melds than a menu holds.
RICH = "R6 R7 R8 R9 R10 K7 K8 B7 B8 Y1 Y6 Y6"
# As many melds as three racks can lay.
FULLEST = ", ".join([f"{c}{n} {c}{n + 1} {c}{n + 2}" for c in "RKB" for n in (2, 6, 10)] * 2)
FULLEST += ", Y10 Y11 Y12, Y10 Y11 Y12"
BESIDE_FULLEST = "R1 R5 R9 R13 K1 K5 K9 K13 B1 B5 B9 B13 Y1 Y2 Y3 Y4 Y7 Y8 Y9 Y13 Y6 Y6"


async def set_scene(world, rack, **position):
    """Seat 0 gets this `midhand`. It is not in the table's log, so it outlives no restart."""
    match = midhand(rack, rules=world.table.info.options.rules, **position)
    tables = world.bot.core.tables
    async with as_bot(world):
        table = await tables.change(world.table.id, lambda table: replace(table, match=match))
        for subscriber in tables.subscribers:  # nothing was stored, so they have not been told
            subscriber.changed(table, None)


def options(rack, name):
    """The choices in one of a panel's menus."""
    menus = (menu for menu in rack.of(MENU) if menu["custom_id"] == f"menu:{name}")
    return [option for menu in menus for option in menu["options"]]


def labels(rack, name):
    return [option["label"] for option in options(rack, name)]


def enabled(rack):
    """The live buttons of the first two rows, but for the tool beside Take."""
    buttons = [*rack.buttons[:2], *rack.buttons[3:6]]
    return [b["label"] for b in buttons if not (b.get("disabled") or ":throw " in b["custom_id"])]


async def pick(person, name, label):
    rack = person.last
    (value,) = (each["value"] for each in options(rack, name) if each["label"].startswith(label))
    await select(person, rack, f"menu:{name}", value)


async def select(person, rack, menu, value):
    result = await person.actor(rack).select(rack.handle, [value], custom_id=menu)
    assert result.acknowledged


async def step(person):
    """One sensible tap: lay all that can be laid, and throw the last unmarked tile."""
    rack = person.rack
    if rack is None:
        return False
    throws = [b for b in rack.buttons if ":throw " in b["custom_id"] and not b.get("disabled")]
    throws.sort(key=lambda button: "!" not in button["label"])
    in_panel = rack.button("Back")
    button = (
        rack.does("^(go-out|open-with|lay-all|sure|next):")
        or (None if in_panel else rack.does("^panel:.*:(open|lay)$"))
        or rack.does(":take$")
        or rack.does(":draw$")
        or (throws[-1] if throws else None)
    )
    if in_panel and not button:  # nothing worth laying
        await person.press(in_panel, rack)
        rack = person.rack
        button = rack.does(":throw ")
    if button:
        await person.press(button, rack)
    return button is not None
