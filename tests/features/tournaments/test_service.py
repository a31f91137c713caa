"""Tournaments with their real tables."""

import json

import pytest

from okeybot.core.admission import SEATED_ELSEWHERE
from okeybot.db.database import Database
from okeybot.db.errors import StoreError
from okeybot.features.tournaments.model import Manager, Out, Phase
from okeybot.features.tournaments.model.rounds import NO_ROUND
from okeybot.features.tournaments.model.standings import standings
from okeybot.features.tournaments.service.director import TOURNAMENT_GONE
from okeybot.features.tournaments.service.tournaments import HAS_ONE, TOO_MANY_TOURNAMENTS
from okeybot.rules import Refusal
from okeybot.tables import Closing, Member, Role
from testkit.dealer import WINNING
from testkit.positions import wall_with
from testkit.refusals import refused
from testkit.scenes import CHANNEL, SERVER
from testkit.store.databases import sql

HOST = Manager(99)
PEOPLE = [Member(n, f"Person {n}") for n in range(1, 65)]


async def checking_in(evening, count, options=None, **format_):
    """All but the last have checked in."""
    cups = evening.app.tournaments
    number = (await cups.draft(SERVER, CHANNEL, HOST.id, "en")).id
    await cups.revise(number, HOST.id, **{"most_hands": 1, "rounds": 2} | format_)
    for name, value in ({"bots": "easy"} | (options or {})).items():
        await cups.set_option(number, HOST.id, name, value)
    await cups.post(number, HOST.id, CHANNEL)
    for member in PEOPLE[:count]:
        await cups.sign_up(number, member)
    await cups.begin(number, HOST, Phase.SIGN_UP)
    for member in PEOPLE[: count - 1]:
        await cups.sign_up(number, member)
    return number


async def begun(evening, count, options=None, **format_):
    number = await checking_in(evening, count, options, **format_)
    await evening.app.tournaments.sign_up(number, PEOPLE[count - 1])
    await evening.wait()
    return await evening.app.tournaments.get(number)


async def exported(app, person_id):
    return json.loads(await app.privacy.export(person_id))


@pytest.fixture
def quick(dealer):
    """Whoever starts a hand can finish it at once."""
    dealer.stacked = [wall_with([WINNING])] * 20


async def now(evening, cup, after=0):
    await evening.wait(after)
    return await evening.app.tournaments.get(cup.id)


async def test_a_round_of_101_is_played_and_its_scores_are_brought_back(evening, app):
    cup = await begun(evening, 4, {"game": "101", "partners": True}, rounds=1)
    table = await evening.play_out(cup.fixtures[0].table_id)
    cup = await now(evening, cup)
    assert cup.phase is Phase.FINISHED
    for each in standings(cup):
        assert (
            each.points
            and each.score == table.dealt.scores[table.info.person(each.people[0].id).seat]
        )
    await evening.wait(3600)
    await evening.restart()
    (kept,), more = await evening.app.tournaments.past(SERVER, 0)
    assert standings(kept) == standings(cup) and not more


async def test_each_table_has_its_own_shuffle(evening, app):
    await begun(evening, 8)
    assert len({table.dealt.hand.racks for table in app.core.tables.running.values()}) == 2


async def test_no_shows_earn_nothing_and_are_waited_for_only_once_unless_they_return(evening, app):
    cup = await begun(evening, 4, rounds=3)
    while cup.phase is Phase.PLAYING:
        cup = await now(evening, cup, 20)
    assert evening.passed < 9 * 60 and not any(each.points for each in standings(cup))
    await app.tournaments.mark_active(cup.id, 2)
    cup = await now(evening, cup, 30)
    table = await app.core.tables.get(cup.unplayed[0].table_id)
    assert [each.id for each in table.info.present] == [2]


async def test_leavers_are_out_and_the_round_goes_on(evening, app):
    cup = await begun(evening, 5)
    small, large = sorted(app.core.tables.running.values(), key=lambda t: len(t.info.people()))
    one, other = (each.id for each in small.info.people())
    await app.matches.leave(small.id, one, sure=True)
    await app.tournaments.withdraw(cup.id, other, sure=True)
    await app.matches.end(large.id, HOST.id, moderated=[CHANNEL], sure=True)
    cup = await now(evening, cup, 30)
    assert cup.entrant(one).out is cup.entrant(other).out is Out.LEFT
    (table,) = app.core.tables.running.values()
    assert cup.round == 2 and len(table.info.people()) == 3


async def test_someone_removed_loses_their_seat_but_no_match(evening, app, quick):
    cup = await begun(evening, 4, most_hands=2)
    await app.tournaments.remove(cup.id, HOST, 3)
    await evening.wait()
    assert await app.core.tables.of(3) is None
    await evening.play_out(cup.fixtures[0].table_id)
    assert [(await app.records.store.stats(n, SERVER)).matches for n in (2, 3)] == [1, 0]


async def test_the_organiser_ends_a_round_after_the_present_hand(evening, app, quick):
    cup = await begun(evening, 4, most_hands=8)
    await app.tournaments.end_round(cup.id, HOST, 1)
    await evening.wait()
    table = await evening.play_out(cup.fixtures[0].table_id)
    assert table.hand_number == 1 and table.dealt.ending
    assert (await now(evening, cup, 30)).round == 2
    with refused(NO_ROUND):
        await app.tournaments.end_round(cup.id, HOST, 1)


async def test_a_stalled_table_is_given_a_last_hand_and_then_closed(evening, app):
    cup = await begun(evening, 4, most_hands=2)
    app.director.cut_off = lambda table: True  # so its clock keeps starting afresh
    await evening.wait(20 * 60)
    assert (await app.core.tables.get(cup.fixtures[0].table_id)).dealt.last_hand
    cup = await now(evening, cup, 10 * 60)
    table = await app.core.tables.get(cup.fixtures[0].table_id)
    assert table.info.closed_because == Closing.BY_TOURNAMENT and cup.round == 2


async def test_an_unreadable_table_is_a_draw(evening, expected_errors):
    cup = await begun(evening, 4)
    await sql(evening.settings.database_url, "UPDATE entries SET line = 'nonsense'")
    await evening.restart()
    cup = await now(evening, cup, 31)
    assert cup.round == 2 and {each.points for each in standings(cup)} == {4}


async def test_cancelling_closes_the_tables_and_leaves_nothing_behind(evening, app):
    cup = await begun(evening, 5)
    await app.tournaments.cancel(cup.id, HOST)
    await evening.wait()
    assert not app.core.tables.running
    with refused(TOURNAMENT_GONE):
        await now(evening, cup, 3600)
    assert await sql(evening.settings.database_url, "SELECT * FROM entrants") == []


async def test_someone_at_another_table_has_their_seat_kept(evening, app):
    other = await evening.seat(PEOPLE[0])
    table_id = (await begun(evening, 4)).fixtures[0].table_id
    assert (await app.core.tables.get(table_id)).has(1, Role.INVITED)
    with refused(SEATED_ELSEWHERE):
        await app.tournaments.take_seat(table_id, 1)
    await app.tournaments.take_seat(table_id, 1, leaving=other.id)
    assert [table.id for table in await app.core.tables.all_of(1)] == [table_id]


async def test_a_tournament_by_the_day_keeps_to_five_such_tables_a_person(evening, app):
    for _ in range(5):
        await evening.seat(PEOPLE[0], start=False, timer=43200)
    await evening.seat(PEOPLE[1], start=False)
    table = await app.core.tables.get(
        (await begun(evening, 4, {"timer": 43200})).fixtures[0].table_id
    )
    assert table.has(1, Role.INVITED) and table.has(2)


async def test_someone_barred_can_neither_enter_nor_be_seated(evening, app):
    number = await checking_in(evening, 5)

    async def bar(server_id, person_id):
        if person_id in (1, 6):
            raise Refusal(Out.REMOVED)

    app.core.admission.checks.append(bar)
    with pytest.raises(Refusal):
        await app.tournaments.sign_up(number, PEOPLE[5])
    await app.tournaments.sign_up(number, PEOPLE[4])
    await evening.wait()
    assert [bool(await app.core.tables.of(n)) for n in (1, 2)] == [False, True]


async def test_an_organiser_runs_one_at_a_time_and_a_server_three(app):
    async def post(who):
        draft = await app.tournaments.draft(SERVER, CHANNEL, who, "en")
        await app.tournaments.post(draft.id, who, CHANNEL)

    for who in (1, 2, 3):
        await post(who)
    for who, why in ((1, HAS_ONE), (4, TOO_MANY_TOURNAMENTS)):
        with refused(why):
            await post(who)


@pytest.mark.parametrize("over", [False, True])
async def test_forgetting_erases_a_person_and_keeps_the_others_results(evening, app, over, quick):
    cup = await begun(evening, 4, rounds=1)
    if over:
        await evening.play_out(cup.fixtures[0].table_id)
    before = standings(await now(evening, cup, 3600 * over))
    assert (await exported(app, 2))["tournaments"][0]["name"] == "Person 2"
    assert len((await exported(app, HOST.id))["tournaments_organised"]) == 1
    await app.privacy.forget(2)
    await app.privacy.forget(HOST.id)
    cup = await now(evening, cup)
    assert cup.organiser_id is None and not (await exported(app, 2))["tournaments"]
    assert sorted(each.name for each in cup.entrants) == ["", "Person 1", "Person 3", "Person 4"]
    if over:
        assert [each[::2] for each in standings(cup)] == [each[::2] for each in before]
    else:
        assert (await now(evening, cup, 100)).phase is Phase.FINISHED


async def test_a_crash_after_every_single_write_seats_and_counts_nothing_twice(
    evening, monkeypatch, quick
):
    number = await checking_in(evening, 5, rounds=1, final=True)
    await evening.wait()
    spent, write = [], Database.write

    async def one_write_a_life(database, *work):
        if database in spent:
            raise StoreError("This process is dead.")
        spent.append(database)
        return await write(database, *work)

    monkeypatch.setattr(Database, "write", one_write_a_life)
    cup = await evening.app.tournaments.sign_up(number, PEOPLE[4])
    while not cup.over:
        assert len(spent) < 100
        lives = len(spent)
        await evening.restart()
        while len(spent) == lives:
            await evening.wait(30)
        cup = await evening.app.tournaments.get(number)
    monkeypatch.undo()

    url = evening.settings.database_url
    stored = await sql(url, "SELECT id FROM tables")
    assert sorted(n for (n,) in stored) == sorted(each.table_id for each in cup.fixtures)
    assert [each.round for each in cup.fixtures] == [1, 1, 2]
    assert len(spent) >= 3 * 3, "each table is seated, noted and scored in a life of its own"
    for fixture in cup.fixtures:
        assert fixture.scores == (await evening.app.core.tables.get(fixture.table_id)).dealt.scores
    assert await sql(url, "SELECT sum(listed) FROM totals WHERE scope = 0") == [(5 + 4,)]
