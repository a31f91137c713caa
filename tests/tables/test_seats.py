"""Leaving, ending and coming late."""

from okeybot.rules import Finish
from okeybot.tables import Closing, Role, play, seats, votes
from okeybot.tables.clock import run_due
from okeybot.tables.seats import OWN_MATCH
from testkit.dealer import WINNING
from testkit.refusals import refused
from testkit.scenes import ADA, BORA, CAN, PACE, move, ring, started, turn


def test_a_computer_plays_for_a_leaver():
    table = run_due(seats.leave(started(ADA, BORA), ADA.id), PACE)
    assert play.awaited(table) == [BORA.id]
    assert table.hosted_by(BORA.id)


def test_a_match_ends_only_on_everyones_word():
    table = seats.end(seats.end(started(ADA, BORA), ADA.id), ADA.id)
    assert not table.closed
    assert seats.end(table, BORA.id).info.closed_because is Closing.AGREED


def test_a_wish_to_stop_lapses_with_the_hand():
    table = move(seats.end(started(ADA, BORA, racks=[WINNING]), ADA.id), Finish())
    assert not seats.end(table, BORA.id).closed


def test_a_wish_can_be_withdrawn_and_a_leaver_makes_the_rest_unanimous():
    table = seats.end(seats.end(started(ADA, BORA, CAN), ADA.id), BORA.id)
    assert seats.leave(table, CAN.id).info.closed_because is Closing.AGREED
    assert not seats.leave(votes.vote(table, ADA.id, votes.Vote.STOP, yes=False), CAN.id).closed


def test_a_moderator_cannot_void_their_own_match_even_after_leaving():
    table = started(ADA, BORA)
    assert seats.moderate(table, CAN.id).info.closed_because is Closing.BY_MODERATOR
    assert not seats.moderate(table, BORA.id).closed
    with refused(OWN_MATCH):
        seats.moderate(seats.leave(table, BORA.id), BORA.id)


def test_an_onlooker_gets_a_seat_at_the_next_deal():
    table = seats.ask_for_seat(started(ADA, racks=[WINNING]), BORA)
    assert seats.answer_request(table, ADA.id, BORA.id, yes=False).info.person(BORA.id) is None

    table = move(seats.answer_request(table, ADA.id, BORA.id, yes=True), Finish())
    assert table.has(BORA.id, Role.PROMISED)

    assert run_due(play.ready(table, ADA.id, 1), PACE).seated(BORA.id).late


def test_hosting_passes_on_when_the_host_is_away():
    table = ring(turn(ring(started(ADA, BORA))))
    assert table.hosted_by(BORA.id)
