import numpy as np
import pytest

from okeybot.players.classic.expert import Judgement
from okeybot.players.classic.model import network as classic
from okeybot.players.yuzbir.expert import appraised
from okeybot.players.yuzbir.model import network as yuzbir
from okeybot.players.yuzbir.model.counting import SIGNS
from okeybot.players.yuzbir.model.inputs import INPUTS
from testkit.classic_players import TWO_WAITS, to_throw
from testkit.yuzbir_players import LONG_PILE, midhand
from training.__main__ import main
from training.yuzbir.fitting import Trainer, gradients
from training.yuzbir.hands import Episode, Gift


def assert_same_and_like_shipped(first, again, shipped):
    shapes = {name: each.shape for name, each in shipped.items()}
    assert {name: each.shape for name, each in first.items()} == shapes
    assert all(np.array_equal(first[name], again[name]) for name in first)


def test_a_seed_gives_the_same_classic_weights_again_and_they_can_play():
    pytest.importorskip("torch", reason="needs the train extra, which .ci/run installs")
    from training.classic import train

    first = train(seed=1, hands=2)
    assert_same_and_like_shipped(first, train(seed=1, hands=2), classic.shipped())
    view = to_throw(TWO_WAITS)
    move, odds = Judgement(view, first).best()
    assert move in view.moves
    assert 0 < odds.chance < 1


def test_the_command_gives_the_same_101_weights_again_and_they_can_play(tmp_path):
    def trained(path):
        main(["--game", "101", "--seed", "1", "--hands", "5", "--out", str(path)])
        with np.load(path) as file:
            return dict(file)

    first = trained(tmp_path / "first.npz")
    assert_same_and_like_shipped(first, trained(tmp_path / "again.npz"), yuzbir.shipped())
    view = midhand("R1 R2 K5 K13", pile=LONG_PILE).view(0)
    found = appraised(view, first)
    assert {each.moves[0] for each in found} == set(view.moves)
    assert found[0].margin > found[-1].margin


def test_the_gradients_match_small_changes_of_the_weights():
    random = np.random.default_rng(0)
    weights = {name: each.astype(float) for name, each in yuzbir.shipped().items()}
    inputs, wanted = random.random((4, INPUTS)), random.random((4, 2))

    def loss(changed):
        return ((yuzbir.activations(changed, inputs)[-1] - wanted) ** 2).sum() / 2 / len(inputs)

    for name, slope in gradients(weights, inputs, wanted).items():
        step = 1e-7 * random.standard_normal(slope.shape)
        change = loss(weights | {name: weights[name] + step}) - loss(weights)
        assert change == pytest.approx((slope * step).sum(), rel=1e-3)


def test_fitting_carries_a_result_back_to_the_moves_before_it_and_learns_the_gifts():
    rows, signs = np.eye(INPUTS, dtype=np.float32), np.eye(SIGNS)
    trainer = Trainer(np.random.default_rng(0))
    trainer.fit([Episode(rows[:3], (80, 160)), Episode(rows[3:6], (-80, -160))] * 1000, passes=15)
    firsts = yuzbir.margins(trainer.weights, rows[[0, 3]])
    assert firsts == pytest.approx(np.array([[80, 160], [-80, -160]]), rel=0.25)
    trainer.fit_gifts([Gift(signs[0], 30), Gift(signs[1], 0)] * 500)
    assert trainer.weights["gift"][:2] == pytest.approx([30, 0], abs=1)
