from dataclasses import replace

import pytest

from okeybot.features.scores.model.awards import AwardNews, Awards, Title, win_feats
from okeybot.features.scores.model.records import PastHand
from okeybot.features.scores.screens.awards import tell_news
from okeybot.features.scores.store.awards import AwardStore
from okeybot.pictures import Badge
from okeybot.rules import Ending, Points, Reason
from okeybot.tables import Options
from okeybot.text import translator
from testkit.store.databases import sql
from testkit.store.samples import AYSE, BORA, CEM, NOW, SERVER, hand, info, match, play, void


@pytest.fixture
def awards(store):
    return store.app.records.awards


async def test_badges_follow_from_results_and_a_void_takes_them_back(store, awards):
    table = info(AYSE, BORA)
    showing = Points(Reason.SHOWING, 1, 1, (1,))
    hands = [replace(hand(table, 1), points=(showing,)), hand(table, 2, pairs=True, okey=True)]
    await store.tables.save(table.id, info=table, results=[*hands, hand(table, 3), match(table)])

    assert list((await awards.of(SERVER, AYSE.id)).badges) == [
        *(Badge.PAIRS_AND_OKEY, Badge.SEVEN_PAIRS, Badge.OKEY_FINISH),
        *(Badge.CLEAN_SWEEP, Badge.FIRST_WIN),
    ]
    best = {AYSE.id: Badge.PAIRS_AND_OKEY, BORA.id: Badge.SHOWING}
    assert await awards.best(SERVER, [AYSE.id, BORA.id, CEM.id]) == best
    assert await awards.best(None, best) == best and await awards.best(5, best) == {}

    await void(store, table.id)
    assert [await awards.of(None, person) for person in best] == [Awards(), Awards()]


@pytest.mark.parametrize(
    ("options", "with_people", "finishers", "feats"),
    [
        ({"bots": "expert"}, False, [0, 1, 0], {"expert_wins"}),
        ({"bots": "expert"}, True, [0, 0], set()),
        ({"bots": "expert", "partners": True}, False, [0, 2, 0], {"partner_wins", "sweeps"}),
        ({}, True, [1, 2, 3, 0, 0], {"comebacks"}),
        ({}, True, [1, 2, 0, 0], set()),  # last, but never alone
    ],
)
def test_what_makes_a_win_special(options, with_people, finishers, feats):
    options = Options.of(**options)

    def scores(seats):
        return tuple(sum(one in options.rules.side(seat) for one in seats) for seat in range(4))

    hands = [
        PastHand(number, Ending(seat), scores([seat]), scores(finishers[:number]), {}, ())
        for number, seat in enumerate(finishers, 1)
    ]
    found = win_feats(options, with_people, hands, 0)
    assert {name for name in found if found[name]} == feats


async def test_medals_come_from_seasons_with_people_and_from_tournaments(store):
    await play(store, AYSE, BORA)
    await play(store, CEM, scores=(0, 0, 5, 0))
    await store.records.close_season(SERVER, 1, NOW)
    awards = AwardStore(
        store.database,
        lambda _connection, _server, person: [1, 3, 4] if person == AYSE.id else [],
        lambda _connection, _server, person: 7 if person == BORA.id else 6,
    )
    ayse = {Badge.GOLD: 2, Badge.BRONZE: 1, Badge.FIRST_WIN: 1}
    assert (await awards.of(SERVER, AYSE.id)).badges == ayse
    assert (await awards.of(None, AYSE.id)).badges == ayse
    assert await awards.best(SERVER, [BORA.id, CEM.id]) == {
        BORA.id: Badge.WEEK_STREAK,
        CEM.id: Badge.FIRST_WIN,
    }


async def test_an_award_is_told_at_one_table_and_erased_with_its_person(
    store, awards, database_url
):
    first, _ = await play(store, AYSE, BORA)
    both = [AYSE.id, BORA.id]
    news = {
        AYSE.id: AwardNews(Title.ROOKIE, (Badge.FIRST_WIN,)),
        BORA.id: AwardNews(Title.ROOKIE, ()),
    }
    assert await awards.news(SERVER, both, first) == news

    second, _ = await play(store, AYSE, BORA, scores=(1, 5, 0, 0))
    assert await awards.news(SERVER, both, second) == {BORA.id: AwardNews(None, (Badge.FIRST_WIN,))}
    assert await awards.news(SERVER, both, first) == news
    assert await awards.news(None, both, second + 1) == {}

    await store.forget(AYSE.id)
    assert AYSE.id not in await awards.news(SERVER, both, first)
    assert await sql(database_url, "SELECT DISTINCT person_id FROM awards_told") == [(BORA.id,)]


def test_a_title_grows_with_the_hands_played():
    titles = [Awards(hands).title for hands in (0, 1, 24, 25, 5000)]
    assert titles == [None, Title.ROOKIE, Title.ROOKIE, Title.REGULAR, Title.LEGEND]
    assert (Awards(25).next_title, Awards(5000).next_title) == (Title.OLD_HAND, None)


def test_much_news_is_still_one_line():
    news = AwardNews(Title.REGULAR, (Badge.GOLD, Badge.ELDEN, Badge.SHOWING, Badge.FIRST_WIN))
    assert tell_news(news, translator("en"), "Ada").endswith(
        "Ada has earned: the title **Regular**, **Gold medal**, **Elden finish** and 2 more"
    )
