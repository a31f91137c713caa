"""Whole matches with fewer seats and with house rules, set up and played by the buttons."""

import json

import pytest

from okeybot.rules.record import check_record
from testkit.chat import yuzbir
from testkit.dealer import WINNING

ALL_OF_101 = (
    "Side penalty",
    "Swap penalty",
    "Lay-off limit",
    "Wait to lay off",
    "One-turn bonus",
    "Rise over partner",
)
NEEDS_B9 = "R11 R12 R13 K11 K12 K13 B10 B11 R1 R4 R7 K2 K5 K8 B1 B3 B6 Y2 Y3 Y9 Y12"


async def start(world, host, *guests, house_rules=(), **options):
    await world.seat(host, *guests, start=False, **options)
    await host.tap("Options")
    await host.tap("House rules")
    for rule in house_rules:
        await host.choose(rule, host.last)
    await host.tap("Start", host.last)


async def check_looking_back(person, seats):
    """All racks, the hand's record and its review. Returns the record's rules."""
    ending = person.last
    await person.tap("All racks", ending)
    assert person.last.alt.count(":") == seats
    await person.tap("Review", ending)
    assert "Review of hand" in person.last.text
    await person.tap("Hand record", ending)
    (record,) = person.last.files.values()
    assert json.loads(record)["version"] == 2
    return check_record(record).dealt.rules


async def test_two_friends_play_a_rated_race_with_no_computer(world, dealer, ada, bora):
    dealer.stack("", WINNING.removesuffix(" Y13"), indicator="K9", seats=2)
    await start(world, ada, bora, house_rules=["Coloured"], scoring="race-2", seats=2)
    assert not world.board.button("Take a seat")

    await world.play_out(ada, bora)

    for message in (ada.last, bora.last, world.board):
        assert "Bora wins the match" in message.text
        assert "Ada:\u00a0**0** · Bora:\u00a0**2**\u00a0(+2)\n" in message.text
        assert "Ratings:" in message.text
    rules = await check_looking_back(ada, seats=2)
    assert (rules.seats, rules.house_rules) == (2, ("coloured",))


async def test_three_play_a_countdown_to_its_end_with_the_start_going_round(world, dealer, ada):
    for starter in (0, 1, 2, 0, 1):
        rack = WINNING if starter == 0 else WINNING.removesuffix(" Y13")
        dealer.stack(rack, seats=3, starter=starter)
    await start(world, ada, house_rules=["No showing"], scoring="countdown-10", seats=3)

    await world.play_out(ada)

    assert "Ada wins the match" in ada.last.text and "Hand 5" in ada.last.text
    assert ada.last.text.count("**0**\u00a0(−2)") == 2
    rules = await check_looking_back(ada, seats=3)
    assert (rules.seats, rules.house_rules) == (3, ("showing",))


@pytest.mark.parametrize("seats", [2, 3])
async def test_a_hand_of_101_under_every_house_rule(world, dealer, ada, bora, seats):
    dealer.stack("B9 K1", NEEDS_B9, rack_size=21, seats=seats)
    await start(world, ada, bora, house_rules=ALL_OF_101, game="101", hands=1, seats=seats)
    risky, safe = (ada.rack.does(f":throw {tile}:") for tile in ("B9", "K1"))
    assert (risky["label"], risky["style"]) == ("9", safe["style"])  # a mark would betray a rack

    await ada.throw("B9")
    for label in ("Take", "Open", "Open with 102 points"):
        await bora.tap(label, bora.rack)
    assert world.table.match.scores == (90, 0, 0)[:seats]
    await bora.throw("Y2")
    assert "Bora opened with your blue 9: **+90**" in ada.rack.text
    while world.bot.core.tables.running:
        assert await yuzbir.step(ada) | await yuzbir.step(bora), "the table is stuck"

    assert "Bora opened with your blue 9: **+90**" in ada.last.text
    rules = await check_looking_back(ada, seats)
    assert (rules.seats, len(rules.house_rules)) == (seats, 5)  # nobody has a partner to rise over
