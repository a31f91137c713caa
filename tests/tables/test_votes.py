"""Last hand, Tea break and Hurry up."""

import pytest

from okeybot.rules import Finish, Throw, parse_entry, replay
from okeybot.tables import Closing, play, seats, votes
from okeybot.tables.clock import alarm_for, run_due
from okeybot.tables.play import ON_BREAK
from okeybot.tables.votes import NO_SUCH_VOTE, Vote
from okeybot.tiles import Tile
from testkit.dealer import JUNK, WINNING
from testkit.refusals import refused
from testkit.scenes import ADA, BORA, CAN, PACE, match_results, move, ring, started, turn


def voted(table, about, *people, yes=True):
    for person in people:
        table = run_due(votes.vote(table, person.id, about, yes=yes), PACE)
    return table


def hurried(table, seat, *people):
    for person in people:
        table = run_due(votes.hurry(table, person.id, seat), PACE)
    return table


def test_the_last_hand_needs_everyone_and_the_match_counts():
    table = move(started(ADA, BORA, racks=[WINNING]), Finish())
    table.walls.stack("", WINNING, starter=1)
    table = voted(ring(table), Vote.LAST_HAND, ADA)
    assert not move(table, Finish()).closed

    table = move(voted(table, Vote.LAST_HAND, BORA), Finish())

    assert table.info.closed_because is Closing.FINISHED
    assert list(table.dealt.winners) == [0, 1]
    assert len(match_results(table)) == 1


def test_agreed_between_two_hands_one_more_is_played_out():
    table = move(started(ADA, BORA, racks=[WINNING]), Finish())
    table.walls.stack("", WINNING, starter=1)

    table = ring(voted(table, Vote.LAST_HAND, ADA, BORA))

    assert (table.closed, table.hand_number, table.dealt.last_hand) == (False, 2, True)
    assert move(table, Finish()).dealt.winners == (0, 1)


def test_a_person_alone_takes_the_result_as_it_stands_even_after_one_hand():
    table = started(ADA, racks=[JUNK + " K2", WINNING.removesuffix(" Y13")], pile="Y13")

    table = move(voted(table, Vote.LAST_HAND, ADA), Throw(Tile.K2))

    (result,) = match_results(table)
    assert (result.winners, result.participants[0].id) == ((1,), ADA.id)
    log = [parse_entry(str(entry)) for entry in table.unsaved_entries]
    assert [*replay(table.info.options.rules, log)][-1].winners == (1,)


@pytest.mark.parametrize("about", Vote)
def test_one_no_closes_a_vote(about):
    table = votes.reject(voted(started(ADA, BORA, CAN), about, ADA, BORA), CAN.id, about)
    assert not any(map(about.has, table.info.people()))


def test_only_the_others_can_close_a_vote_to_hurry():
    table = hurried(started(ADA, BORA, CAN), 0, BORA)
    with refused(NO_SUCH_VOTE):
        votes.reject_hurry(table, ADA.id, 0)
    assert votes.reject_hurry(table, CAN.id, 0).seated(BORA.id).hurries is None


def test_next_hand_counts_as_back_from_a_break():
    table = voted(move(started(ADA, BORA, racks=[WINNING]), Finish()), Vote.BREAK, ADA, BORA)
    for person in (ADA, BORA):
        table = run_due(play.ready(table, person.id, 1), PACE)
    assert (table.hand_number, table.info.break_until) == (2, None)


@pytest.mark.parametrize("about", Vote)
def test_a_vote_lapses_with_the_hand(about):
    table = voted(
        move(voted(started(ADA, BORA, racks=[WINNING]), about, ADA), Finish()), about, BORA
    )
    assert not (table.closed or table.info.break_until)


def test_someone_who_is_away_or_has_left_holds_no_vote_up():
    away = ring(turn(ring(started(ADA, BORA))))
    assert voted(away, Vote.LAST_HAND, BORA).dealt.last_hand
    asked = voted(started(ADA, BORA, CAN), Vote.LAST_HAND, ADA, BORA)
    assert run_due(seats.leave(asked, CAN.id), PACE).dealt.last_hand


def test_a_tea_break_stops_play_until_all_are_back_or_15_minutes_are_over():
    table = voted(started(ADA, BORA, racks=[WINNING]), Vote.BREAK, ADA, BORA)
    with refused(ON_BREAK):
        move(table, Throw(Tile.Y13))
    assert alarm_for(table, PACE).seconds == 15 * 60
    assert play.awaited(voted(table, Vote.BREAK, ADA, yes=False)) == []

    for over in (ring(table), voted(table, Vote.BREAK, ADA, BORA, yes=False)):
        assert (play.awaited(over), over.log_length) == ([ADA.id], table.log_length)
        assert alarm_for(over, PACE).seconds == 60


def test_all_the_others_drop_one_persons_clock_to_15_seconds():
    table = hurried(started(ADA, BORA, CAN), 0, BORA)
    assert alarm_for(table, PACE).seconds == 60

    table = hurried(table, 0, CAN)

    assert alarm_for(table, PACE).seconds == 15
    assert alarm_for(turn(table), PACE).seconds == 60


def test_one_cannot_hurry_one():
    with refused(NO_SUCH_VOTE):
        hurried(started(ADA, BORA), 0, BORA)
