"""A log can be very long, so it is never replayed on the event loop. See benchmarks/waking.py."""

import threading

from okeybot.rules import Match
from okeybot.text import translator
from testkit.dealer import WINNING
from testkit.scenes import ADA


async def test_waking_and_looking_back_replay_in_another_thread(evening, dealer, monkeypatch):
    dealer.stack(WINNING)
    table = await evening.seat(ADA)
    await evening.step(table.id)
    threads, play = [], Match.play

    def noted(*arguments):
        threads.append(threading.current_thread())
        return play(*arguments)

    monkeypatch.setattr(Match, "play", noted)
    for ask in (
        evening.restart,
        lambda: evening.app.racks.at_end_of(table.id, 1),
        lambda: evening.app.records.hand_record(table.id, 1),
        lambda: evening.app.reviews.hand(table.id, 1, ADA, translator()),
    ):
        threads.clear()
        await ask()
        assert threads and threading.main_thread() not in threads
