from dataclasses import replace

from okeybot.features.tournaments.model import Phase, entering
from testkit.scenes import NOW, SERVER
from testkit.tournaments import begun, played, signed_up


async def test_a_tournament_comes_back_as_it_was_at_every_stage(store):
    waiting = entering.wish_for(signed_up(7, {"partners": True}, rounds=1, name="'; --"), 1, 2**62)
    playing = entering.forget(begun(waiting), 3)
    over, before = replace(played(playing, {1: 2}), deadline=None), None
    for cup in (waiting, playing, over):
        await store.tournaments.save(cup, before)
        assert await store.tournaments.load(cup.id, NOW) == cup
        assert await store.tournaments.naming(2**62) == [cup.id] * (cup is waiting)
        assert await store.tournaments.with_work() == ({} if cup is over else {cup.id: SERVER})
        before = cup
    assert await store.tournaments.ids(Phase.FINISHED, server_id=SERVER) == [over.id]
