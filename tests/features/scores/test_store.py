from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from okeybot.core.server import Server
from okeybot.features.scores.model.records import (
    Finishes,
    HeadToHead,
    PastHand,
    PastParticipant,
    Period,
    Ranking,
    Stats,
    WinCount,
)
from okeybot.features.scores.store.boards import week_leaders
from okeybot.features.scores.store.calendar import season_of
from okeybot.features.scores.store.seasons import read_seasons
from okeybot.rules import Ending
from okeybot.tables.info import Member, Participant
from testkit.store.samples import AYSE, BORA, CEM, DENIZ, NOW, SERVER, hand, info, left, match, play

BORA_WINS = (2, 5, 1, 0)


async def board(store, server=SERVER, game="classic", **view):
    page = await store.records.leaderboard(server, game, **{"now": NOW, **view})
    return [(one.person_id, one.wins, one.matches, one.hands_won) for one in page.items]


async def test_each_server_game_and_kind_of_company_has_its_own_board(store):
    await play(store, AYSE, BORA)
    await play(store, AYSE, BORA, scores=BORA_WINS)
    await play(store, AYSE, BORA, scores=BORA_WINS)
    await play(store, AYSE)
    await play(store, CEM, DENIZ, server=5)
    await play(store, AYSE, BORA, game="101")
    await play(store, AYSE, server=None)

    assert await board(store) == [(BORA.id, 2, 3, 2), (AYSE.id, 1, 3, 1)]
    assert await board(store, with_people=False) == [(AYSE.id, 1, 1, 1)]
    assert await board(store, game="101") == [(AYSE.id, 1, 1, 1), (BORA.id, 0, 1, 0)]
    assert {person for person, *_ in await board(store, 5)} == {CEM.id, DENIZ.id}
    assert await board(store, 6) == []
    here, everywhere = [await store.records.stats(AYSE.id, scope) for scope in (SERVER, None)]
    assert (here.matches, here.wins, everywhere.matches, everywhere.wins) == (5, 3, 6, 4)


async def test_months_and_weeks_turn_at_midnight_utc(store):
    tick = timedelta(microseconds=1)
    march, monday = datetime(2026, 3, 1, tzinfo=UTC), datetime(2026, 3, 16, tzinfo=UTC)
    for at in (NOW.replace(year=2025), march - tick, march, monday - tick, monday):
        await play(store, AYSE, BORA, at=at)
    wins = {period: (await board(store, period=period))[0][1] for period in Period}
    assert wins == {Period.ALL: 5, Period.MONTH: 3, Period.WEEK: 1}
    new_year = [datetime(2025, 12, 31, tzinfo=UTC), datetime(2026, 1, 1, tzinfo=UTC)]
    assert len({Period.WEEK.key(day) for day in new_year}) == 1


async def test_weeks_turn_at_the_servers_own_midnight(store):
    await store.servers.save(Server(SERVER, zone="Europe/Istanbul"))
    monday = datetime(2026, 3, 15, 21, tzinfo=UTC)
    for at in (monday - timedelta(seconds=1), monday, monday):
        await play(store, AYSE, BORA, at=at)
    assert (await board(store, period=Period.WEEK, now=monday))[0][1] == 2
    assert (await board(store, period=Period.WEEK, now=monday - timedelta(seconds=1)))[0][1] == 1


async def test_a_board_is_paged_with_shared_places_and_the_callers_own(store):
    for person, wins in enumerate([3, 2, 2, 2, 1], 1):
        for _ in range(wins):
            await play(store, Participant(person, f"Player {person}", 0))
    await play(store, Participant(5, "Player 5", 0), scores=BORA_WINS)

    async def page(number, person_id=5):
        return await store.records.leaderboard(
            SERVER, "classic", with_people=False, page=number, size=2, person_id=person_id
        )

    pages = [await page(number) for number in range(3)]
    assert [[one.place for one in each.items] for each in pages] == [[1, 2], [2, 2], [5]]
    assert len({one.person_id for each in pages for one in each.items}) == 5
    own = pages[0].own
    assert (pages[0].pages, pages[0].total) == (3, 5)
    assert (own.place, own.name, own.wins / own.matches) == (5, "Player 5", 0.5)
    assert (await page(99), await page(-1)) == (pages[2], pages[0])
    assert (await page(0, person_id=6)).own is None


async def test_a_board_has_the_name_last_seen_in_its_server(store):
    await play(store, AYSE)
    await store.names.rename(Member(AYSE.id, "Ayşegül"), SERVER)
    await play(store, replace(AYSE, name="Elsewhere"), server=5)
    await play(store, left(AYSE), scores=())
    page = await store.records.leaderboard(SERVER, "classic", with_people=False)
    assert [one.name for one in page.items] == ["Ayşegül"]


async def test_a_single_hand_counts_as_a_hand_and_shows_in_history(store):
    table_id, changes = await play(store, AYSE, BORA, scoring="single", scores=(1, 0, 0, 0))
    assert changes == ()
    assert await board(store) == [(AYSE.id, 0, 0, 1), (BORA.id, 0, 0, 0)]
    stats = await store.records.stats(AYSE.id, SERVER)
    assert (stats.matches, stats.streak, stats.hands_won) == (0, 0, 1)
    (past,) = (await store.records.history(AYSE.id, SERVER)).items
    assert (past.table_id, past.participants[0].won) == (table_id, True)


async def test_a_leaver_has_lost_whatever_their_seat_did(store):
    _, changes = await play(store, left(AYSE), BORA)
    assert [(each.person_id, each.after < each.before) for each in changes] == [(AYSE.id, True)]
    await play(store, left(AYSE), scores=())
    stats = await store.records.stats(AYSE.id, SERVER)
    assert (stats.matches, stats.wins, stats.hands) == (2, 0, 0)
    assert await store.records.head_to_head(AYSE.id, BORA.id, SERVER) == HeadToHead(1, 0, 1)


async def test_ratings_move_only_in_whole_hintless_matches_between_people(store):
    for sitters, table in [
        ((AYSE,), {}),
        ((AYSE, BORA), {"hints": True}),
        ((AYSE, CEM), {"partners": True, "scores": (5, 1, 5, 1)}),
        ((left(AYSE), left(BORA)), {"scores": ()}),
        ((AYSE, BORA), {"server": None}),
    ]:
        assert (await play(store, *sitters, **table))[1] == ()
    page = await store.records.leaderboard(SERVER, "classic", by=Ranking.RATING, person_id=AYSE.id)
    assert (page.items, page.own) == ((), None)


async def test_ratings_rank_the_people_against_each_other(store):
    first, changes = await play(store, AYSE, BORA, scores=(1, 2, 5, 0))  # a computer wins
    ayse, bora = changes
    assert ayse.after < ayse.before == 1000 == bora.before < bora.after
    assert await store.records.rating_changes(first) == changes

    later = NOW + timedelta(days=7)
    _, (again, _cem) = await play(store, AYSE, CEM, scores=(1, 2, 5, 0), at=later)
    assert again.before == ayse.after
    chart = (await store.records.stats(AYSE.id, SERVER)).ratings["classic"]
    assert [(point.at, point.after) for point in chart] == [(NOW, ayse.after), (later, again.after)]

    _, (ayse, bora) = await play(store, AYSE, BORA, game="101", scores=(-101, 202, 40, 60))
    assert bora.after < 1000 == ayse.before < ayse.after  # afresh, and the lowest score is best


async def test_a_rating_is_off_the_board_until_five_matches_against_three_people(store):
    async def by_rating(**view):
        view = {"by": Ranking.RATING, "person_id": AYSE.id, "now": NOW, **view}
        return await store.records.leaderboard(SERVER, "classic", **view)

    for _ in range(5):
        _, (ayse, *_others) = await play(store, AYSE, BORA, CEM)
    assert ((await by_rating()).items, (await by_rating()).provisional) == ((), ayse.after)
    assert (await store.records.stats(AYSE.id, SERVER)).provisional == {"classic"}

    _, changes = await play(store, AYSE, BORA, CEM, DENIZ)
    page = await by_rating()  # Deniz has met three people, but only once
    assert [(one.person_id, one.rating) for one in page.items] == [
        (change.person_id, change.after) for change in changes[:3]
    ]
    assert (page.own.place, page.provisional) == (1, None)

    later = NOW + timedelta(days=7)
    await play(store, AYSE, CEM, at=later)
    assert (await by_rating(period=Period.WEEK, now=later)).total == 2


async def test_two_or_three_seats_are_rated_and_listed_like_four(store):
    _, (ayse, bora) = await play(store, AYSE, BORA, seats=2, scores=(1, 5))
    assert (ayse.after, bora.after) == (994, 1006)
    table_id, changes = await play(store, AYSE, BORA, CEM, seats=3, scores=(5, 1, 2))
    assert [change.after > change.before for change in changes[:2]] == [True, False]
    assert (await store.records.match(table_id)).scores == (5, 1, 2)
    assert await board(store) == [(BORA.id, 1, 2, 1), (AYSE.id, 1, 2, 1), (CEM.id, 0, 1, 0)]


async def test_the_tally_is_this_companys_wins_of_the_last_hours(store):
    await play(store, AYSE, BORA, at=NOW - timedelta(days=1))
    await play(store, AYSE, BORA, CEM)
    await play(store, AYSE, BORA, server=5)
    await play(store, AYSE, BORA, scores=(0, 1, 5, 0))
    for scores in (BORA_WINS, BORA_WINS, (5, 0, 0, 0)):
        await play(store, AYSE, BORA, scores=scores, at=NOW - timedelta(hours=2))
    assert await store.records.tally(info(AYSE, BORA)) == {AYSE.id: 1, BORA.id: 2}


async def test_partners_share_their_result_and_are_not_rivals(store):
    _, changes = await play(store, AYSE, BORA, CEM, DENIZ, partners=True, scores=(5, 2, 5, 2))
    ayse, bora, cem, deniz = (change.after for change in changes)
    assert ayse == cem > 1000 > bora == deniz
    stats = await store.records.stats(CEM.id, SERVER)
    assert (stats.wins, stats.hands_won, stats.finishes.total) == (1, 1, 0)
    assert await store.records.head_to_head(CEM.id, AYSE.id, None) == HeadToHead()
    assert await store.records.head_to_head(CEM.id, BORA.id, None) == HeadToHead(1, 1, 0)


async def test_streaks_and_the_record_against_each_level(store):
    assert await store.records.stats(AYSE.id, None) == Stats({}, {})
    await play(store, AYSE, bots="easy")
    await play(store, AYSE, BORA)
    await play(store, AYSE, bots="hard", server=None, scores=BORA_WINS)
    await play(store, AYSE, bots="hard")
    here, everywhere = [await store.records.stats(AYSE.id, scope) for scope in (SERVER, None)]
    assert (here.streak, here.best_streak) == (3, 3)
    assert (everywhere.streak, everywhere.best_streak) == (1, 2)
    assert here.levels == {"easy": WinCount(1, 1), "hard": WinCount(1, 1)}
    assert everywhere.levels == {"easy": WinCount(1, 1), "hard": WinCount(2, 1)}


async def test_a_match_keeps_its_score_sheet_and_who_sat_where(store):
    table = info(AYSE, BORA)
    hands = [
        hand(table, 1),
        hand(table, 2, pairs=True, okey=True),
        hand(table, 3, finisher=None),
        hand(table, 4, finisher=1, elden=True),
        hand(replace(table, participants=(AYSE,)), 5, okey=True),
    ]
    await store.tables.save(table.id, info=table, results=hands)
    assert (await store.records.match(table.id)).running
    await store.tables.save(
        table.id, results=[match(replace(table, participants=(AYSE, left(BORA))))]
    )

    past = await store.records.match(table.id)
    assert (past.scores, past.winners, past.options) == ((5, 3, 2, 1), (0,), table.options)
    assert past.participants[1] == PastParticipant(BORA.id, BORA.name, 1, won=False, left=True)
    score_sheet = await store.records.score_sheet(table.id)
    assert score_sheet == tuple(
        PastHand(
            h.number, h.ending, h.changes, h.scores, {p.seat: p.id for p in h.participants}, ()
        )
        for h in hands
    )
    assert score_sheet[2].ending == Ending(void=True)
    stats = await store.records.stats(AYSE.id, SERVER)
    assert (stats.hands, stats.finishes) == (5, Finishes(total=3, plain=1, pairs=1, okey=2))
    assert await store.records.last_hands(BORA.id, 2) == [(table.id, 4, 1), (table.id, 3, 1)]
    assert await store.records.last_hands(CEM.id, 2) == []
    assert await store.records.seat_in_hand(table.id, 4, BORA.id) == 1
    assert await store.records.seat_in_hand(table.id, 5, BORA.id) is None


async def test_history_is_paged_newest_first(store):
    days = [NOW + timedelta(days=day // 2) for day in range(7)]
    newest_first = [(await play(store, AYSE, at=at))[0] for at in days][::-1]
    in_dm, _ = await play(store, AYSE, server=None, at=days[-1])
    await play(store, BORA)

    pages = [await store.records.history(AYSE.id, SERVER, page=page, size=2) for page in range(4)]
    assert [past.table_id for page in pages for past in page.items] == newest_first
    assert (pages[0].pages, pages[0].total) == (4, 7)
    assert await store.records.history(AYSE.id, SERVER, page=9, size=2) == pages[3]
    assert (await store.records.history(AYSE.id, None)).items[0].table_id == in_dm
    assert (await store.records.history(CEM.id, None)).items == ()


@pytest.mark.parametrize(
    ("ending", "changes", "won"),
    [
        (Ending(0), (-101, 30, 202, 202), [1, 0]),
        (Ending(0), (101, 30, 202, 202), [0, 1]),  # the finisher had two penalties
        (Ending(), (40, 30, 202, 202), [0, 1]),  # the pile ran out
        (Ending(), (30, 30, 202, 202), [1, 1]),
        (Ending(void=True), (0, 0, 0, 0), [0, 0]),
    ],
)
async def test_a_hand_of_101_is_won_by_its_lowest_score(store, ending, changes, won):
    table = info(AYSE, BORA, game="101", hands=1)
    result = replace(hand(table), ending=ending, changes=changes)
    await store.tables.save(table.id, info=table, results=[result])
    stats = [await store.records.stats(one.id, SERVER) for one in (AYSE, BORA)]
    assert [each.hands_won for each in stats] == won
    assert [row[3] for row in sorted(await board(store, game="101"))] == won


async def test_the_weeks_leaders_and_the_seasons_start(store):
    await play(store, AYSE, BORA, CEM, DENIZ)
    await play(store, AYSE, BORA, game="101")
    await play(store, AYSE, BORA, scores=BORA_WINS)
    await play(store, CEM, DENIZ, scores=(0, 0, 5, 0), at=NOW - timedelta(days=7))
    await play(store, DENIZ, scores=(0, 0, 0, 5))
    leaders = await store.database.read(week_leaders, SERVER, NOW)
    assert [(one.place, one.name, one.wins) for one in leaders] == [
        (1, AYSE.name, 2),
        (2, BORA.name, 1),
    ]
    assert await store.database.read(season_of, SERVER) == 1
    await store.records.close_season(SERVER, 1, NOW)
    assert await store.database.read(season_of, SERVER) == 2
    assert (await store.database.read(read_seasons, SERVER, 0)).items[0].closed_at == NOW
