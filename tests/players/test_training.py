import numpy as np
import pytest

from okeybot.players.classic.expert import Judgement
from okeybot.players.classic.model.network import shipped
from testkit.classic_players import TWO_WAITS, to_throw

pytest.importorskip("torch", reason="needs the train extra")

from training.__main__ import train


def test_a_seed_gives_the_same_weights_again_and_they_can_play():
    first, again = train(seed=1, hands=2), train(seed=1, hands=2)
    assert {name: each.shape for name, each in first.items()} == {
        name: each.shape for name, each in shipped().items()
    }
    assert all(np.array_equal(first[name], again[name]) for name in first)
    view = to_throw(TWO_WAITS)
    move, odds = Judgement(view, first).best()
    assert move in view.moves
    assert 0 < odds.chance < 1
