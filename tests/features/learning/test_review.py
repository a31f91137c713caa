"""Looking back on a hand."""

import re
import threading
from importlib import import_module

from okeybot import rules
from okeybot.features.learning import service as reviews
from okeybot.features.learning.screens.review import MOVES, review_screen
from okeybot.features.learning.store import hands_played_in
from okeybot.players import Fortune
from okeybot.text import translator
from testkit.chat.yuzbir import OPENS
from testkit.dealer import JUNK, WINNING
from testkit.refusals import refused
from testkit.scenes import ADA, BORA
from testkit.screens.learning import EMOJIS, reviewed
from testkit.yuzbir_players import ONE_SHORT

BLUNDERS = ("R2", "K5", "B8", "R1")


async def blunder_and_finish(world, dealer, people):
    """The first holds a finish, yet four times throws a tile of it, and then draws its twin."""
    pile = " ".join(f"Y{n} Y{n} Y{n + 6} {tile}" for n, tile in enumerate(BLUNDERS, 1))
    dealer.stack(WINNING, pile=pile)
    await world.seat(*people)
    for tile in BLUNDERS:
        await world.fast_forward([f"throw {tile}"], turns=3)
        await world.fast_forward(["draw"])
    await world.fast_forward(["finish"])


async def throw_the_new_tile(world):
    """Or first draw it, where it has not been drawn unasked."""
    hand = world.table.dealt.hand
    await world.fast_forward([f"throw {hand.new_tile}" if hand.must_throw else "draw"])


async def read_on(person):
    """Each page of a review, from the one that is open."""
    pages = [person.last]
    while person.last.button("Next"):
        await person.tap("Next", person.last)
        pages.append(person.last)
    return pages


async def test_the_three_costliest_decisions_have_a_private_page_each_and_are_judged_once(
    world, dealer, ada, bora, can, monkeypatch
):
    await blunder_and_finish(world, dealer, [ada, bora, can, world.person("Deniz")])
    ending, public = ada.rack, [each.text for each in world.public()]
    threads, judge = [], reviews.review

    def watched(*arguments):
        threads.append(threading.current_thread())
        return judge(*arguments)

    monkeypatch.setattr(reviews, "review", watched)
    await ada.tap("Review", world.board)

    shown = ada.last
    *decisions, chances = pages = await read_on(ada)
    assert shown.ephemeral
    assert {page.id for page in pages} == {shown.id}
    assert ["cost you most" in page.text for page in decisions] == [True, False, False]
    for page in decisions:
        assert page.text.count("Better: Finish") == page.text.count("could have finished") == 1
        assert "Played: Throw <:okey_" in page.text
    assert len({page.files["rack.png"] for page in decisions}) == 3
    assert re.search(r"turn by turn: 100%(, \d+%){4}, 100%\.", chances.alt)
    assert "a good rack: 100% to finish first; 25% is usual" in chances.text
    assert int(re.search(r"lose you about (\d+) hands in 100", chances.text)[1]) > 20
    assert "Ada (" not in shown.alt
    assert len(threads) == 1 and threading.main_thread() not in threads
    assert ada.rack.text == ending.text
    assert [each.text for each in world.public()] == public

    await ada.command("leave")
    await ada.tap("Leave", ada.last)
    await world.restart()
    await ada.command("review", dm=True)
    assert ada.last.text == shown.text
    assert ada.last.files == shown.files


async def test_only_ones_own_moves_in_a_finished_hand_are_reviewed(world, dealer, ada, bora, can):
    dealer.stack(JUNK + " Y2", WINNING.removesuffix(" Y13"), pile="Y13")
    await world.seat(ada, bora, timer=30)
    unfinished = {"custom_id": f"review:{world.table.id}:1"}
    await ada.press_stale(unfinished, world.board)
    assert "played to its end" in ada.last.text
    await ada.command("review")
    assert "no finished hand" in ada.last.text

    await world.wait(31)  # a computer throws for Ada
    await bora.tap("Draw")
    await bora.tap("Finish")

    for person, answer in ((ada, "no move of your own"), (bora, "Well played"), (can, "its end")):
        await person.tap("Review", world.board)
        assert answer in person.last.text
        assert list(person.last.files) == (["chance.png"] if person is bora else [])
    await ada.command("review")
    assert "no move of your own" in ada.last.text


async def test_the_command_passes_over_hands_without_a_move_of_mine_without_reading_them(
    world, dealer, ada, bora, monkeypatch
):
    dealer.stack(WINNING)
    await world.seat(ada, bora, scoring="single")
    await ada.tap("Finish")
    await ada.command("review")
    own = ada.last
    assert "earlier" not in own.text
    await world.wait(5)
    dealer.stack(WINNING)
    await world.seat(bora, ada, scoring="single")
    await bora.tap("Finish")
    monkeypatch.delattr(reviews, "go_over")  # the earlier review is still kept

    await ada.command("review")

    assert "this is an earlier one" in ada.last.text
    assert ada.last.files == own.files


async def test_a_penalty_in_101_is_reviewed(world, dealer, ada):
    dealer.stack(OPENS + " Y6", rack_size=21)
    await world.seat(ada, game="101", hands=1, bots="easy")
    await ada.throw("Y6")
    await ada.tap("Throw anyway")
    while world.bot.core.tables.running:
        await throw_the_new_tile(world)

    await ada.tap("Review")

    (page,) = [each for each in await read_on(ada) if "the okey cost 101 points" in each.text]
    assert "Played: Throw <:okey_okey:" in page.text
    assert re.search("Better: (Open|Throw <:okey_(?!okey))", page.text)  # an expert may wait
    assert "Nobody has opened." in page.alt


async def test_in_101_hint_and_review_speak_in_points_and_nobody_thinks_on_the_event_loop(
    world, dealer, ada, monkeypatch
):
    expert = import_module("okeybot.players.yuzbir.expert")
    thinkers, appraised = set(), expert.appraised

    def watched(view, weights):
        thinkers.add((view.seat, threading.current_thread() is threading.main_thread()))
        return appraised(view, weights)

    monkeypatch.setattr(expert, "appraised", watched)
    dealer.stack(ONE_SHORT, rack_size=21)
    await world.seat(ada, game="101", hands=1, bots="expert")
    await ada.choose("Hint")
    assert re.search(r"💡 Throw \w+ \d+: about \d+ points better than opening now", ada.rack.text)
    await ada.throw("K11")  # out of the middle of a run
    while world.bot.core.tables.running:
        await throw_the_new_tile(world)

    await ada.tap("Review")
    english = " ".join(page.text for page in await read_on(ada))
    await world.bot.core.preferences.change(ada.id, language="tr")
    await ada.command("review")

    assert re.search(r"Throw \w+ \d+: about \d+ points better than black 11\.", english)
    assert re.search(r"Bence .* yaklaşık \d+ puan", ada.last.text)
    assert thinkers == {(seat, False) for seat in range(4)}


async def test_the_seventh_review_in_a_minute_is_refused_and_the_limit_is_ones_own(
    world, ada, bora
):
    for _ in range(6):
        await ada.command("review")
        assert "no finished hand" in ada.last.text

    await ada.command("review")
    await bora.command("review")

    assert "try again in 10 s" in ada.last.text
    assert "no finished hand" in bora.last.text


async def test_a_hand_against_an_expert_is_played_with_odds_and_reviewed(world, dealer, ada):
    dealer.stack(JUNK + " Y2")
    await world.seat(ada, bots="expert", seats=2, scoring="single")
    await ada.press_stale({"custom_id": f"look:{world.table.id}:hint"}, ada.rack)
    assert re.search(r"💡 Throw \w+ \d+: \d+% to finish first; \w+ \d+ ", ada.rack.text)
    await ada.throw("Y2")
    while world.bot.core.tables.running:
        await throw_the_new_tile(world)

    await ada.tap("Review")

    await read_on(ada)
    assert "You were dealt a poor rack" in ada.last.text and "50% is usual" in ada.last.text


async def test_a_hand_with_only_a_quick_draw_has_no_move_of_ones_own(evening, app, dealer):
    dealer.stack(JUNK + " Y2", pile="Y13")
    table = await evening.seat(ADA, BORA, seats=2, scoring="single", timer=30)
    await evening.step(table.id)
    while not (table := await app.core.tables.get(table.id)).closed:
        await (evening.wait(31) if table.dealt.turn else evening.step(table.id))

    log = await app.core.tables.log_of(table.id)
    assert {line.move for line in log[1:] if line.seat and not line.by_computer} == {rules.Draw()}
    assert [await hands_played_in(app.core.database, table.id, n) for n in (0, 1)] == [{1}, set()]
    with refused(reviews.NO_OWN_MOVE):
        await app.reviews.hand(table.id, 1, BORA, translator())


def test_what_is_within_the_models_error_is_no_slip():
    _ = translator()
    trifles = reviewed("classic", {}, _, Fortune((0.26, 0.78, 1.0), 0.25, -0.02))

    told = review_screen(trifles, 0, EMOJIS, _).parts

    assert "Well played" in told[0]
    assert told[2].splitlines() == [
        "You were dealt an ordinary rack: 26% to finish first.",
        "From there on, it was down to the tiles.",
    ]


def test_every_kind_of_move_has_a_name():
    kinds = {getattr(each, "word", None) for each in vars(rules).values() if isinstance(each, type)}

    assert set(MOVES) == kinds - {None}
