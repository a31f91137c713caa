"""Tournaments with their real tables."""

import asyncio
import json
from dataclasses import replace
from functools import partial

import pytest

from okeybot.core.admission import SEATED_ELSEWHERE
from okeybot.db.database import Database
from okeybot.db.errors import StoreError
from okeybot.features.moderation.model import ModAction
from okeybot.features.moderation.service import BARRED
from okeybot.features.tournaments.model import (
    Manager,
    Out,
    Phase,
    PostKind,
    entering,
    rounds,
    seating,
)
from okeybot.features.tournaments.model.rounds import NO_ROUND
from okeybot.features.tournaments.model.standings import standings
from okeybot.features.tournaments.model.values import PLAYS_IN_IT
from okeybot.features.tournaments.service.tournaments import (
    HAS_ONE,
    TOO_MANY_TOURNAMENTS,
    TOURNAMENT_GONE,
)
from okeybot.features.tournaments.store import tournament_places
from okeybot.tables import Closing, Member, Options, Role
from testkit.refusals import refused
from testkit.scenes import CHANNEL, SERVER
from testkit.store.databases import sql

pytestmark = pytest.mark.usefixtures("hall")

HOST, MODERATOR = Manager(99), Member(98, "Mod")
PEOPLE = [Member(n, f"Person {n}") for n in range(1, 65)]


async def checking_in(evening, count, options=None, **format_):
    """All but the last have checked in."""
    cups = evening.app.tournaments
    set_up = {"most_hands": 1, "rounds": 2, "final_if_many": False} | format_
    options = Options.of(bots="easy", **options or {})
    number = (await cups.draft(SERVER, CHANNEL, HOST.id, "en", options=options, **set_up)).id
    await cups.post(number, HOST, CHANNEL)
    for member in PEOPLE[:count]:
        await cups.sign_up(number, member)
    await cups.change(number, partial(rounds.begin, by=HOST, seen=Phase.SIGN_UP))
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


async def decide(app, cup, step, *values):
    return await app.tournaments.change(cup.id, lambda t: step(t, *values))


async def take_seat(app, table_id, person_id, leaving=0):
    step = partial(seating.take_seat, person_id=person_id)
    return await app.core.admission.enter(table_id, person_id, step, leaving)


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
    (kept,) = (await evening.app.tournaments.past(SERVER, 0)).items
    assert standings(kept) == standings(cup)


async def test_each_table_has_its_own_shuffle(evening, app):
    await begun(evening, 8)
    assert len({table.dealt.hand.racks for table in app.core.tables.running.values()}) == 2


async def test_no_shows_earn_nothing_and_are_waited_for_only_once_unless_they_return(evening, app):
    cup = await begun(evening, 4, rounds=3)
    while cup.phase is Phase.PLAYING:
        cup = await now(evening, cup, 20)
    assert evening.passed < 9 * 60 and not any(each.points for each in standings(cup))
    await decide(app, cup, entering.mark_active, 2)
    cup = await now(evening, cup, 30)
    table = await app.core.tables.get(cup.unplayed[0].table_id)
    assert [each.id for each in table.info.present] == [2]


async def test_leavers_are_out_and_the_round_goes_on(evening, app):
    cup = await begun(evening, 5)
    small, large = sorted(app.core.tables.running.values(), key=lambda t: len(t.info.people()))
    one, other = (each.id for each in small.info.people())
    await app.matches.leave(small.id, one, sure=True)
    await decide(app, cup, entering.withdraw, other)
    await app.matches.end(large.id, HOST.id, moderated=[CHANNEL], sure=True)
    cup = await now(evening, cup, 30)
    assert cup.entrant(one).out is cup.entrant(other).out is Out.LEFT
    (table,) = app.core.tables.running.values()
    assert cup.round == 2 and len(table.info.people()) == 3


async def test_someone_removed_loses_their_seat_but_no_match(evening, app, quick):
    cup = await begun(evening, 4, most_hands=2)
    await decide(app, cup, rounds.remove, HOST, 3)
    await evening.wait()
    assert await app.core.tables.of(3) is None
    await evening.play_out(cup.fixtures[0].table_id)
    assert [(await app.records.store.stats(n, SERVER)).matches for n in (2, 3)] == [1, 0]


async def test_the_organiser_ends_a_round_after_the_present_hand(evening, app, quick):
    cup = await begun(evening, 4, most_hands=8)
    await decide(app, cup, rounds.end_round, HOST, 1)
    await evening.wait()
    table = await evening.play_out(cup.fixtures[0].table_id)
    assert table.hand_number == 1 and table.dealt.ending
    assert (await now(evening, cup, 30)).round == 2
    with refused(NO_ROUND):
        await decide(app, cup, rounds.end_round, HOST, 1)


async def test_a_stalled_table_is_given_a_last_hand_and_then_closed(evening, app, hall):
    cup = await begun(evening, 4, most_hands=2)
    hall.director.cut_off = lambda table: True  # so its clock keeps starting afresh
    await evening.wait(20 * 60)
    assert (await app.core.tables.get(cup.fixtures[0].table_id)).dealt.last_hand
    cup = await now(evening, cup, 10 * 60)
    table = await app.core.tables.get(cup.fixtures[0].table_id)
    assert table.info.closed_because == Closing.BY_TOURNAMENT and cup.round == 2


async def test_an_unreadable_table_is_a_draw(evening, hall, expected_errors):
    cup = await begun(evening, 4)
    await sql(evening.settings.database_url, "UPDATE entries SET line = 'nonsense'")
    await hall.restart()
    cup = await now(evening, cup, 31)
    assert cup.round == 2 and {each.points for each in standings(cup)} == {4}


async def test_cancelling_closes_the_tables_and_leaves_nothing_behind(evening, app):
    cup = await begun(evening, 5)
    await decide(app, cup, rounds.cancel, HOST)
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
        await take_seat(app, table_id, 1)
    await take_seat(app, table_id, 1, leaving=other.id)
    assert [table.id for table in await app.core.tables.all_of(1)] == [table_id]


async def test_a_tournament_by_the_day_keeps_to_five_such_tables_a_person(evening, app):
    for _ in range(5):
        await evening.seat(PEOPLE[0], start=False, timer=43200)
    await evening.seat(PEOPLE[1], start=False)
    table = await app.core.tables.get(
        (await begun(evening, 4, {"timer": 43200})).fixtures[0].table_id
    )
    assert table.has(1, Role.INVITED) and table.has(2)


async def test_a_table_stays_open_for_kept_seats_when_its_only_player_withdraws(evening, app):
    for each in PEOPLE[:3]:
        await evening.seat(each, start=False)
    app.core.tables.pace = replace(app.core.tables.pace, computer=1)
    cup = await begun(evening, 4)
    await decide(app, cup, entering.withdraw, 4)
    await evening.wait()
    table = await take_seat(app, cup.fixtures[0].table_id, 1, (await app.core.tables.of(1)).id)
    assert table.has(1) and not table.closed


async def test_a_bar_takes_someone_out_of_the_sign_up_and_off_their_table(evening, app):
    number = await checking_in(evening, 6)
    await app.moderation.rule(SERVER, MODERATOR, ModAction.BAR, 6, 0)
    with refused(BARRED):
        await app.tournaments.sign_up(number, PEOPLE[5])
    await evening.wait()
    await app.moderation.rule(SERVER, MODERATOR, ModAction.BAR, 1, 0)
    await evening.wait()
    cup = await app.tournaments.get(number)
    assert [each.id for each in cup.remaining] == [2, 3, 4, 5] and cup.round == 1
    assert await app.core.tables.of(1) is None


async def test_who_has_left_the_server_is_dropped_at_each_stage_and_wins_nothing(
    evening, app, hall, quick
):
    hall.leavers.add(1)
    number = await checking_in(evening, 7, rounds=1, final=True, final_if_many=False)
    await app.tournaments.sign_up(number, PEOPLE[6])
    await evening.wait()
    cup = await app.tournaments.get(number)
    assert cup.round == 1 and cup.entrant(1) is None
    for _round in range(2):
        hall.leavers.add(
            leaver := cup.on_side(next(s for s in cup.unplayed[0].sides if s is not None))[0].id
        )
        for fixture in cup.unplayed:
            if not (await app.core.tables.get(fixture.table_id)).closed:
                await evening.play_out(fixture.table_id)
        cup = await now(evening, cup, 31)
        assert cup.entrant(leaver).out is Out.LEFT and cup.fixture_of(leaver) is None
    assert cup.phase is Phase.FINISHED
    assert await app.core.database.read(tournament_places, SERVER, leaver) == []


async def test_voiding_a_match_takes_back_its_places_and_the_winners_notice(
    evening, app, hall, quick
):
    cup = await begun(evening, 4, rounds=1)
    table = await evening.play_out(cup.fixtures[0].table_id)
    await evening.wait(3600)
    places = partial(app.core.database.read, tournament_places, SERVER, table.info.in_seat(0).id)
    assert await places() == [1] and len(hall.posted(PostKind.WINNER)) == 1
    await app.moderation.rule(SERVER, MODERATOR, ModAction.VOID, 0, table.id)
    await evening.wait()
    assert await places() == [] and hall.removed[-1].kind is PostKind.WINNER


async def test_a_moderator_who_plays_cannot_close_a_rivals_table(evening, app):
    cup = await begun(evening, 8)
    other = next(each for each in cup.fixtures if each != cup.fixture_of(1))
    with refused(PLAYS_IN_IT):
        await app.matches.end(other.table_id, 1, moderated=[CHANNEL], sure=True)


async def test_a_rounds_tables_wait_for_room(evening, app, monkeypatch):
    room, asked = asyncio.Event(), asyncio.Event()

    async def wait_for_room():
        asked.set()
        await room.wait()

    monkeypatch.setattr(app.core.admission, "wait_for_room", wait_for_room)
    await app.tournaments.sign_up(await checking_in(evening, 4), PEOPLE[3])
    await asked.wait()
    assert not app.core.tables.running
    room.set()
    await evening.wait()
    assert len(app.core.tables.running) == 1


async def test_an_organiser_runs_one_at_a_time_and_a_server_three(app):
    async def post(who):
        draft = await app.tournaments.draft(SERVER, CHANNEL, who, "en")
        await app.tournaments.post(draft.id, Manager(who), CHANNEL)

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
        assert [e._replace(people=()) for e in standings(cup)] == [
            e._replace(people=()) for e in before
        ]
    else:
        assert (await now(evening, cup, 100)).phase is Phase.FINISHED


async def test_a_crash_after_every_single_write_seats_and_counts_nothing_twice(
    evening, hall, monkeypatch, quick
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
        await hall.restart()
        while len(spent) == lives:
            await evening.wait(30)
        cup = await evening.app.tournaments.get(number)
    monkeypatch.undo()

    url = evening.settings.database_url
    stored = await sql(url, "SELECT id FROM tables")
    assert sorted(n for (n,) in stored) == sorted(each.table_id for each in cup.fixtures)
    assert [each.round for each in cup.fixtures] == [1, 1, 2]
    assert len({post for _cup, post in hall.sent}) == len(hall.sent)
    assert len(spent) >= 3 * 3, "each table is seated, noted and scored in a life of its own"
    for fixture in cup.fixtures:
        assert fixture.scores == (await evening.app.core.tables.get(fixture.table_id)).dealt.scores
    assert await sql(url, "SELECT sum(listed) FROM totals WHERE scope = 0") == [(5 + 4,)]
