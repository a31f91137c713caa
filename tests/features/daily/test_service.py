"""The daily deal's use cases."""

import asyncio
import json
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import select

from okeybot.core.store.schema import SLOW_TABLES
from okeybot.core.tables import shuffled
from okeybot.db.errors import StoreError
from okeybot.db.shards import ShardSet, WrongProcess
from okeybot.features.daily.model import HandScore
from okeybot.features.daily.schema import marks
from okeybot.features.daily.service import DAY_OVER, SHARED_ALREADY, TRIED
from okeybot.features.daily.store import DailyStore, best_streak
from okeybot.features.lobby.service.gathering import open_tables
from okeybot.features.moderation.model import ModAction
from okeybot.features.moderation.service import BARRED
from okeybot.players import computer
from okeybot.rules import Throw
from okeybot.rules.record import check_record
from okeybot.tables import Closing, Member, Stage
from okeybot.tables.refusals import HAND_NOT_OVER, SEALED
from okeybot.text import translator
from okeybot.tiles import Tile
from testkit.days import stack_lost_day, stack_short_day
from testkit.refusals import refused
from testkit.scenes import ADA, BORA, CAN, CHANNEL, NOW, SERVER

HOUR, DAY = 3600, 86400
TO_MIDNIGHT = 3.5 * HOUR - 1  # from an evening's start, in UTC


async def today(evening):
    if not evening.dealer.stacked:
        stack_short_day(evening.dealer)
    return await evening.app.daily.today(SERVER)


async def begin(evening, member):
    return await evening.app.daily.play((await today(evening)).id, member, CHANNEL, "en")


async def play(evening, member):
    return await evening.play_out((await begin(evening, member)).id)


async def board(evening, member, page=0):
    return await evening.app.daily.board((await today(evening)).id, member.id, page)


async def test_everyone_gets_the_days_walls_and_playing_as_hard_does_scores_what_it_shows(evening):
    day = await evening.app.daily.today(SERVER)
    table, fingerprints = await evening.app.daily.play(day.id, ADA, CHANNEL, "en"), []
    other = await evening.app.daily.play(day.id, BORA, CHANNEL, "en")
    assert table.dealt.view(0) == other.dealt.view(0)
    assert not table.info.options.hints

    while not table.closed:
        fingerprints.append(table.fingerprint)
        if table.dealt.ending:
            await evening.restart()
            table = await evening.step(table.id)
        else:
            move = computer("classic", "hard")(table.dealt.view(0))
            table = await evening.app.matches.play(
                table.id, ADA.id, move, seen=table.log_length, sure=True
            )

    assert tuple(dict.fromkeys(fingerprints)) == day.fingerprints
    assert (await board(evening, ADA)).own.score == day.par


async def test_walls_differ_between_servers_and_days_but_not_between_two_who_ask_at_once(evening):
    evening.app.core.tables.walls, deal = shuffled, evening.app.daily.today
    first, same, elsewhere = await asyncio.gather(deal(SERVER), deal(SERVER), deal(SERVER + 1))
    await evening.wait(DAY)

    assert first == same
    assert (
        len({*first.fingerprints, *elsewhere.fingerprints, *(await deal(SERVER)).fingerprints}) == 9
    )


async def test_a_day_on_which_hard_wins_no_hand_is_shuffled_again(evening):
    stack_lost_day(evening.dealer)
    stack_short_day(evening.dealer)

    assert (await evening.app.daily.today(SERVER)).par.points == 1
    assert not evening.dealer.stacked


async def test_a_void_hand_is_one_of_the_three(evening, monkeypatch):
    def never_finishing(game, level):
        return lambda view: Throw(view.rack[0]) if view.must_throw else view.moves[0]

    monkeypatch.setattr("okeybot.features.daily.model.MOST_SHUFFLES", 1)
    for module in ("okeybot.tables.play", "okeybot.features.daily.model", "testkit.evening"):
        monkeypatch.setattr(f"{module}.computer", never_finishing)
    table = await play(evening, ADA)

    assert (table.hand_number, table.dealt.ending.void) == (3, True)
    assert (await board(evening, ADA)).own.score.complete


async def test_the_board_has_each_hand_as_it_ends_and_is_apart_from_the_statistics(evening, app):
    await play(evening, ADA)
    slow = await begin(evening, BORA)
    await app.matches.play(slow.id, BORA.id, Throw(Tile.Y13), seen=slow.log_length, sure=True)
    while not (await evening.step(slow.id)).dealt.ending:
        pass
    await begin(evening, CAN)

    seen = await board(evening, CAN)
    assert [(each.place, each.name, len(each.score.hands)) for each in seen.page.items] == [
        (1, "Ada", 3),
        (2, "Bora", 1),
    ]
    assert seen.page.items[0].score.hands == (HandScore(1, 1, 0), *[HandScore(0, 0, 5)] * 2)
    assert (seen.own.place, seen.may_play) == (0, True)
    assert (await app.records.store.stats(ADA.id, SERVER)).hands == 0


async def test_a_double_tap_a_pause_and_a_restart_all_lead_to_the_one_table(evening):
    first, second = await asyncio.gather(begin(evening, ADA), begin(evening, ADA))
    moved = await evening.step(first.id)
    await evening.wait(HOUR)
    await evening.restart()
    again = await begin(evening, ADA)

    assert first.id == second.id == again.id
    assert (again.log_length, again.info.stage) == (moved.log_length, Stage.PAUSED)
    await evening.app.matches.mark_active(again.id, ADA.id)
    assert (await evening.play_out(again.id)).fingerprint == (await today(evening)).fingerprints[2]


@pytest.mark.parametrize("way", ["finishing", "leaving", "forgetting", "off the boards"])
async def test_there_is_no_second_try_until_the_next_day(evening, app, way):
    table = await begin(evening, ADA)
    if way == "leaving":
        await app.matches.leave(table.id, ADA.id, sure=True)
    elif way == "forgetting":
        await app.privacy.forget(ADA.id)
    else:
        await evening.play_out(table.id)
    if way == "off the boards":
        await app.moderation.rule(SERVER, BORA, ModAction.UNLIST, ADA.id, 0)
        assert not (await board(evening, BORA)).page.items
    await evening.restart()

    with refused(TRIED):
        await begin(evening, ADA)
    await evening.wait(DAY)
    assert (await begin(evening, ADA)).running


async def test_a_table_that_could_not_be_stored_costs_no_try(evening, app, monkeypatch):
    async def refuse(*args, **kwargs):
        raise StoreError("down")

    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(app.core.table_store, "save", refuse)
        await begin(evening, ADA)
    await play(evening, ADA)

    assert (await board(evening, ADA)).own.score.complete


async def test_it_runs_beside_a_live_table_and_five_by_the_day(evening, app):
    others = [await evening.seat(ADA, timer=86400, start=False) for _ in range(SLOW_TABLES)]
    await evening.wait(120)
    others.append(await evening.seat(ADA))
    daily = await begin(evening, ADA)

    assert {each.id for each in await app.core.tables.all_of(ADA.id)} == {
        t.id for t in (*others, daily)
    }
    assert daily.info not in open_tables(app.core.tables.running.values(), SERVER, BORA.id)


async def test_it_outlives_the_channel_that_it_was_begun_in(evening, app):
    table = await begin(evening, ADA)
    await app.matches.lose_place(channel_id=CHANNEL)

    assert (await app.core.tables.get(table.id)).running


async def test_records_and_reviews_open_at_midnight_in_the_servers_zone_and_no_sooner(evening, app):
    await app.core.preferences.set_server(SERVER, zone="Europe/Istanbul")
    day, table, _ = await today(evening), await play(evening, ADA), translator()
    roads = [
        lambda: app.records.hand_record(table.id, 1),
        lambda: app.daily.par_record(day.id, 1),
        lambda: app.reviews.hand(table.id, 1, ADA, _),
        lambda: app.reviews.last_hand(ADA, _),
    ]
    await app.core.preferences.set_server(SERVER, zone="Asia/Tokyo")  # where it is over already
    await evening.wait(HOUR / 2 - 2)

    assert day.ends == NOW + timedelta(minutes=30)
    assert await today(evening) == day
    for road in (*roads, lambda: app.racks.at_end_of(table.id, 1)):
        with refused(SEALED, HAND_NOT_OVER):
            await road()
    assert (await app.records.score_sheet(table.id)).sealed

    await evening.wait(1)
    mine, hards, *reviews = [await road() for road in roads]
    for file, fingerprint in (mine, hards):
        assert check_record(file).deal.fingerprint == fingerprint == day.fingerprints[0]
    assert [each.number for each in reviews] == [1, 1]
    for hand in (2, 3):
        file, _fingerprint = await app.daily.par_record(day.id, hand)
        assert check_record(file).deal.fingerprint == day.fingerprints[hand - 1]


@pytest.mark.parametrize("down_at_midnight", [False, True])
async def test_midnight_closes_a_try_and_keeps_its_finished_hands(evening, down_at_midnight):
    day, table = await today(evening), await begin(evening, ADA)
    await evening.step(table.id)
    if down_at_midnight:
        await evening.close()
        evening.app, evening.passed = None, evening.passed + DAY
        await evening.restart()
    else:
        await evening.wait(TO_MIDNIGHT)
    app = evening.app

    assert (await app.core.tables.get(table.id)).info.closed_because == Closing.DAY_OVER
    assert (await app.daily.board(day.id, ADA.id)).own.score.points == 1
    assert not await app.core.database.rows(select(marks))
    with refused(DAY_OVER):
        await app.daily.play(day.id, BORA, CHANNEL, "en")


async def test_a_hand_that_ends_after_midnight_does_not_count_even_if_its_table_is_open(evening):
    day, table = await today(evening), await begin(evening, ADA)
    evening.app.core.scheduler.cancel(("day", day.id))
    await evening.wait(TO_MIDNIGHT)
    await evening.app.matches.mark_active(table.id, ADA.id)
    await evening.play_out(table.id)

    assert not (await evening.app.daily.board(day.id, ADA.id)).page.items


async def test_a_streak_counts_days_in_a_row_with_all_three_hands(evening):
    streaks = []
    for does in (play, play, begin, play, None, play):
        before = (await board(evening, ADA)).streak.days if does else None
        if does:
            await does(evening, ADA)
            streaks.append((before, (await board(evening, ADA)).streak.days))
        await evening.wait(DAY)

    assert streaks == [(0, 1), (1, 2), (2, 2), (0, 1), (0, 1)]


async def test_a_streak_goes_on_when_the_zone_moves_east_over_a_date(evening, app):
    await evening.wait(1.5 * HOUR)  # 22:00 UTC
    await play(evening, ADA)
    await app.core.preferences.set_server(SERVER, zone="Europe/Istanbul")
    await evening.wait(DAY)
    await play(evening, ADA)

    assert (await board(evening, ADA)).streak.days == 2


async def test_a_voided_try_takes_its_streak_from_the_later_days_too(evening, app):
    tables = []
    for _day in range(3):
        await evening.wait(DAY)
        tables.append(await play(evening, ADA))
    assert await app.core.database.read(best_streak, SERVER, ADA.id) == 3
    await app.moderation.rule(SERVER, CAN, ModAction.VOID, ADA.id, tables[1].id)

    seen = await board(evening, ADA)
    assert (seen.streak.days, seen.streak.voided) == (1, seen.earlier.date)
    assert await app.core.database.read(best_streak, SERVER, ADA.id) == 1


async def test_someone_barred_has_no_medal_and_cannot_share(evening, app):
    day = await today(evening)
    for member in (ADA, BORA):
        await play(evening, member)
    await app.moderation.rule(SERVER, CAN, ModAction.BAR, ADA.id, 0)
    await evening.wait(DAY)

    winners = await app.daily.yesterdays_winners(SERVER, await app.daily.calendar_day(SERVER))
    assert [(each.name, each.medal) for each in winners] == [("Bora", "🥇")]
    with refused(BARRED):
        async with app.daily.sharing(day.id, ADA.id):
            pass


async def test_a_result_is_shared_once_and_a_failed_post_does_not_count(evening):
    day, _table = await today(evening), await play(evening, ADA)
    with pytest.raises(OSError):
        async with evening.app.daily.sharing(day.id, ADA.id):
            raise OSError
    async with evening.app.daily.sharing(day.id, ADA.id):
        pass
    await evening.restart()

    assert not (await board(evening, ADA)).may_share
    with refused(SHARED_ALREADY):
        async with evening.app.daily.sharing(day.id, ADA.id):
            pass


async def test_a_long_board_has_pages_and_always_ones_own_place(evening):
    for number in range(1, 8):
        await evening.step((await begin(evening, Member(number, f"P{number}"))).id)

    first, last = await board(evening, Member(7, "")), await board(evening, ADA, page=99)
    assert (len(first.page.items), first.page.total, first.own.place) == (5, 7, 1)
    assert ([each.name for each in last.page.items], last.page.number) == (["P6", "P7"], 1)


async def test_a_barred_person_cannot_play_and_a_voided_try_is_off_the_board(evening, app):
    table = await play(evening, ADA)
    await app.moderation.rule(SERVER, CAN, ModAction.VOID, ADA.id, table.id)
    await app.moderation.rule(SERVER, CAN, ModAction.BAR, BORA.id, 0)

    with refused(BARRED):
        await begin(evening, BORA)
    seen = await board(evening, BORA)
    assert (seen.page.items, seen.own) == ((), None)


async def test_forgetting_exports_a_try_without_its_tiles_and_erases_it(evening, app):
    day, table = await today(evening), await play(evening, ADA)
    exported = (await app.privacy.export(ADA.id)).decode()
    (kept,) = json.loads(exported)["daily_deals"]

    assert kept["hands"][0] == {"points": 1, "turns": 1, "distance": 0}
    assert not any(f"{tile} " in exported or f'"{tile}"' in exported for tile in Tile)

    await app.privacy.forget(ADA.id)
    assert json.loads(await app.privacy.export(ADA.id))["daily_deals"] == []
    assert not (await app.daily.board(day.id, BORA.id)).page.items
    assert await app.core.table_store.load(table.id) is None


async def test_another_processes_server_is_neither_dealt_nor_played_here(evening, app, monkeypatch):
    day = await today(evening)
    log = await app.daily.store.log(day.id)
    monkeypatch.setattr(app.core.database.backend, "shards", ShardSet(2, (1,)))
    theirs = DailyStore(app.core.database)

    with pytest.raises(WrongProcess):
        await theirs.claim(day, BORA, 1, NOW)
    with pytest.raises(WrongProcess):
        await theirs.add(replace(day, id=1, date=day.date + timedelta(1)), log)
    assert (await theirs.tries(day), await theirs.latest(SERVER)) == ([], day)
