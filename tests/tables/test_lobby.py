from datetime import timedelta

from okeybot.tables import Closing, Options, lobby, seats
from okeybot.tables.clock import alarm_for
from okeybot.tables.lobby import ALREADY_STARTED, HOST_IS_HERE, REMOVED, TOO_FEW_SEATS
from okeybot.tables.options import MIXED_GAMES
from okeybot.tables.refusals import TABLE_FULL
from okeybot.tables.table import NO_SEAT, NOT_HOST
from testkit.refusals import refused
from testkit.scenes import ADA, BORA, CAN, DENIZ, ECE, NOW, PACE, new_lobby, ring, started


def seating(table):
    return [each.seat for each in table.info.people()]


def test_a_fifth_person_is_refused_and_joining_twice_takes_one_seat():
    table = new_lobby(ADA, BORA, BORA, CAN, DENIZ)
    assert seating(table) == [0, 1, 2, 3]
    with refused(TABLE_FULL):
        lobby.join(table, ECE)


def test_only_the_host_starts_removes_and_changes_options():
    table = new_lobby(ADA, BORA)
    for step in (lobby.start, lobby.set_options, lambda *by: lobby.remove(*by, ADA.id), seats.end):
        with refused(HOST_IS_HERE):
            step(table, BORA.id)
        with refused(NOT_HOST, NO_SEAT):
            step(table, CAN.id)
    assert seats.end(table, ADA.id).info.closed_because is Closing.BY_HOST


def test_nothing_of_the_lobby_changes_after_the_start():
    table = started(ADA)
    for step in (lambda: lobby.set_options(table, ADA.id), lambda: lobby.join(table, BORA)):
        with refused(ALREADY_STARTED):
            step()


def test_someone_removed_stays_out():
    table = lobby.remove(new_lobby(ADA, BORA), ADA.id, BORA.id)
    with refused(REMOVED):
        lobby.join(table, BORA)


def test_joining_a_full_side_swaps_with_whoever_came_last():
    table = lobby.choose_side(new_lobby(ADA, BORA, partners=True), BORA.id, 0)
    table = lobby.join(table, CAN)
    assert seating(table) == [0, 2, 1]
    assert seating(lobby.choose_side(table, CAN.id, 0)) == [0, 1, 2]


def test_hosting_passes_on_and_the_last_to_leave_closes_the_lobby():
    table = seats.leave(new_lobby(ADA, BORA), ADA.id)
    assert table.hosted_by(BORA.id)
    assert seats.leave(table, BORA.id).info.closed_because is Closing.EMPTY


def test_an_unstarted_lobby_closes_after_15_minutes():
    table = new_lobby(ADA)
    assert alarm_for(table, PACE).seconds == 15 * 60
    assert ring(table).info.closed_because is Closing.NEVER_STARTED


def test_an_option_names_its_game_and_a_mixture_is_refused():
    assert Options().asking(hands=3).game == "101"
    assert Options.of(game="101").asking(scoring="single").game == "classic"
    for given in ({"hands": 3, "scoring": "race"}, {"hands": 3, "game": "classic"}):
        with refused(MIXED_GAMES):
            Options().asking(**given)


def test_trying_another_game_loses_no_choice():
    options = Options.of(scoring="single").changed(game="101", hands=3).changed(game="classic")
    assert options.rules.single
    assert options.changed(scoring="race", hands=5) == Options()


def after(table, seconds):
    return table.at(NOW + timedelta(seconds=seconds))


def test_only_the_hosts_own_taps_put_off_a_take_over():
    table = seats.tap(after(new_lobby(ADA, BORA), 60), ADA.id)
    table = seats.tap(after(table, 170), BORA.id)
    with refused(HOST_IS_HERE):
        lobby.start(after(table, 179), BORA.id)

    table = after(table, 180)

    assert seats.end(table, BORA.id).closed
    assert lobby.start(table, BORA.id).match
    with refused(NOT_HOST):
        lobby.start(table, CAN.id)
    with refused(HOST_IS_HERE):
        lobby.start(lobby.hosting(table, BORA.id), ADA.id)


def test_a_lobbys_time_runs_from_its_last_activity_and_is_a_day_for_a_slow_game():
    table = new_lobby(ADA, BORA)
    assert alarm_for(seats.tap(after(table, 600), BORA.id), PACE) != alarm_for(table, PACE)
    for timer in (43200, 86400):
        alarm = alarm_for(lobby.set_options(table, ADA.id, timer=timer), PACE)
        assert (alarm.seconds, alarm.warning) == (24 * 3600, 3600)


def test_a_guests_seat_is_kept_until_the_start():
    table = lobby.join(lobby.invite(new_lobby(ADA, seats=3), [BORA]), CAN)
    with refused(TABLE_FULL):
        lobby.join(table, DENIZ)
    with refused(TOO_FEW_SEATS):
        lobby.set_options(table, ADA.id, seats=2)

    assert seating(lobby.join(table, BORA)) == [0, 2, 1]
    assert lobby.start(table, ADA.id).info.free_seats == [1]


def test_fewer_seats_move_people_up_and_end_partners():
    table = lobby.choose_side(new_lobby(ADA, BORA, partners=True), BORA.id, 0)
    table = lobby.set_options(table, ADA.id, seats=2)
    assert seating(table) == [0, 1] and not table.info.options.rules.partners


def test_a_rematch_that_someone_declines_waits_for_its_host():
    table = lobby.as_rematch(new_lobby(CAN), new_lobby(ADA, BORA, CAN))
    table = lobby.join(table, BORA)
    assert lobby.start_if_agreed(table).match is None
    assert lobby.start_if_agreed(lobby.join(table, ADA)).match
    assert lobby.start_if_agreed(seats.leave(table, ADA.id)).match is None
