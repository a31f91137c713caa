from dataclasses import replace

from okeybot.features.tournaments.model import Phase, Post, PostKind, entering, posts
from okeybot.features.tournaments.store import tournament_places
from testkit.scenes import NOW, SERVER
from testkit.tournaments import begun, played, signed_up


async def test_a_tournament_comes_back_as_it_was_at_every_stage(store):
    waiting = entering.wish_for(signed_up(7, {"partners": True}, rounds=1, name="'; --"), 1, 2**62)
    playing = posts.note(entering.forget(begun(waiting), 3), Post(PostKind.EVENT, 2**31, 5), 6)
    over, before = replace(played(playing, {1: 2}), deadline=None), None
    for cup in (waiting, playing, over):
        await store.tournaments.save(cup, before)
        assert await store.tournaments.load(cup.id, NOW) == cup
        assert await store.tournaments.naming(2**62) == ({cup.id: SERVER} if cup is waiting else {})
        assert await store.tournaments.with_work() == ({} if cup is over else {cup.id: SERVER})
        before = cup
    assert await store.tournaments.ids(Phase.FINISHED, server_id=SERVER) == [over.id]


async def test_other_features_can_ask_what_is_on_who_plays_and_who_won(store):
    cups, read, waiting = store.tournaments, store.database.read, signed_up(4, rounds=1)
    await cups.save(waiting)
    assert await cups.next_in(SERVER) == [waiting.id]
    assert not await cups.plays_in(waiting.id, 1) and not await cups.are_rivals(SERVER, 1, 2)
    await cups.save(playing := begun(waiting))
    assert await cups.plays_in(waiting.id, 1) and await cups.are_rivals(SERVER, 1, 2)
    assert not await cups.are_rivals(SERVER, 1, 5)
    await cups.save(played(playing, {1: 3, 2: 2, 3: 1}))
    assert await cups.next_in(SERVER) == []
    assert [await read(tournament_places, SERVER, n) for n in (1, 3, 4)] == [[1], [3], []]
