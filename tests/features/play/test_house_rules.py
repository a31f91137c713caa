"""Whole matches with fewer seats and with house rules, played by the buttons."""

import json

import pytest

from okeybot.rules.record import check_record
from testkit.chat import yuzbir
from testkit.chat.world import GALLERY
from testkit.dealer import WINNING

ALL_OF_101 = ["side_penalty", "swap_penalty", "lay_off_limit", "wait_to_lay_off", "one_turn_bonus"]
NEEDS_B9 = "R11 R12 R13 K11 K12 K13 B10 B11 R1 R4 R7 K2 K5 K8 B1 B3 B6 Y2 Y3 Y9 Y12"


async def start(world, host, *guests, house_rules, **options):
    await world.seat(host, *guests, start=False, **options)
    await world.set_options(**house_rules)
    await host.tap("Start", world.board)


async def check_looking_back(person, seats):
    """All racks, the hand's record and its review. Returns the record's rules."""
    ending = person.last
    await person.tap("All racks", ending)
    assert person.last.of(GALLERY)[-1]["items"][0]["description"].count(":") == seats
    await person.tap("Review", ending)
    assert "review" in person.last.text.lower()
    await person.tap("Fair deal", ending)
    shown = person.last
    await person.tap("Hand record", shown)
    (record,) = person.last.files.values()
    assert json.loads(record)["version"] == 2
    checked = check_record(record)
    assert f"`{checked.deal.fingerprint[:32]}`" in shown.text
    return checked.dealt.rules


async def test_two_friends_play_a_rated_race_with_no_computer(world, dealer, ada, bora):
    dealer.stack("", WINNING.removesuffix(" Y13"), indicator="K9", seats=2)
    await start(world, ada, bora, house_rules={"coloured": True}, scoring="race-2", seats=2)
    assert not world.board.button("Take a seat")

    await world.play_out(ada, bora)

    for message in (ada.last, bora.last, world.board):
        assert "Bora wins the match" in message.text
        assert "Ada:\u00a00 · Bora:\u00a02." in message.alt
        assert "Ratings:" in message.alt
    rules = await check_looking_back(ada, seats=2)
    assert (rules.seats, rules.house_rules) == (2, ("coloured",))


async def test_three_play_a_countdown_to_its_end_with_the_start_going_round(world, dealer, ada):
    for starter in (0, 1, 2, 0, 1):
        rack = WINNING if starter == 0 else WINNING.removesuffix(" Y13")
        dealer.stack(rack, seats=3, starter=starter)
    await start(world, ada, house_rules={"showing": False}, scoring="countdown-10", seats=3)

    await world.play_out(ada)

    assert "Ada wins the match" in ada.last.text
    assert ada.last.alt.count(":\u00a00") == 2
    rules = await check_looking_back(ada, seats=3)
    assert (rules.seats, rules.house_rules) == (3, ("showing",))


@pytest.mark.parametrize("seats", [2, 3])
async def test_a_hand_of_101_under_every_house_rule(world, dealer, ada, bora, seats):
    dealer.stack("B9 K1", NEEDS_B9, rack_size=21, seats=seats)
    await start(
        world,
        ada,
        bora,
        house_rules=dict.fromkeys(ALL_OF_101, True),
        game="101",
        hands=1,
        seats=seats,
    )
    risky, safe = (ada.rack.does(f":throw {tile}:") for tile in ("B9", "K1"))
    assert (risky["label"], risky["style"]) == ("9", safe["style"])  # a mark would betray a rack

    await ada.throw("B9")
    for label in ("Take", "Open", "Open with 102 points"):
        await bora.tap(label, bora.rack)
    assert world.table.match.scores == (90, 0, 0)[:seats]
    await bora.throw("Y2")
    assert "You threw the blue 9 that Bora opened with: **+90**" in ada.rack.text
    while world.bot.core.tables.running:
        assert await yuzbir.step(ada) | await yuzbir.step(bora), "the table is stuck"

    rules = await check_looking_back(ada, seats)
    assert (rules.seats, len(rules.house_rules)) == (seats, 5)
