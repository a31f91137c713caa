"""Racks as the network's inputs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from okeybot.players.classic.model.forecast import Forecast
from okeybot.players.classic.model.grid import (
    IS_OKEY,
    OKEY,
    PLACES,
    RUNS,
    SETS,
    Array,
    Flags,
    counts,
)
from okeybot.players.classic.model.racks import RackTraits

# What is known of each place: first a rack's own masks, in its order, then what follows from them.
_TILES, _LOOSE, _SPARE, _GROWERS, _MELD_HELPERS, _PAIR_HELPERS = range(_MASKS := 6)
_MELDED, _COMING, _HELPING, _IS_OKEY = range(_MASKS, _OWN := 10)

# And the runs and the sets of three in which its two partners are of these kinds.
_KINDS = [_LOOSE, _SPARE, _MELDED, _COMING, _HELPING]
_COMPANY = (
    (_LOOSE, _LOOSE),
    (_LOOSE, _SPARE),
    (_LOOSE, _MELDED),
    (_MELDED, _MELDED),
    (_LOOSE, _COMING),
    (_LOOSE, _HELPING),
    (_SPARE, _COMING),
    (_MELDED, _COMING),
    (_COMING, _COMING),
)
_USUAL = 35  # turns the chance of a wholly unseen face into about 1
_DISTANCES = np.eye(7, dtype=np.float32)


def _partners() -> NDArray[np.intp]:
    """Each place's two partners in each of its three runs and sets, or else the okey's place."""
    partners = np.full((3, 2, 2, PLACES), OKEY)
    for kind, melds in enumerate((RUNS, SETS)):
        for place in range(OKEY):
            for index, meld in enumerate(meld for meld in melds if place + 1 in meld):
                partners[index, :, kind, place] = [face - 1 for face in meld if face != place + 1]
    return partners


_PARTNERS = _partners()


class Inputs(NamedTuple):
    """The rack network's inputs, as arrays with a row for each rack."""

    places: Array
    pools: Array  # ways to weigh the places: melded, loose, coming, and coming to help
    whole: Array
    finishes: Array  # for each place, the points of a finish with that tile, or 0
    may_wait: Flags  # whether the rack could go on instead, to finish with the okey


def inputs_of(racks: Sequence[RackTraits], forecast: Forecast, stake: float) -> Inputs:
    """The inputs for racks that are about to pick up a tile, in the forecast's turn."""
    planes = _planes(racks, forecast)
    melds, meld_distance, pair_distance = np.array([rack[_MASKS:] for rack in racks]).T
    okeys, helping = planes[_TILES, :, OKEY], planes[_HELPING]
    completes = np.minimum(planes[_OWN] + planes[_OWN + 1], 1)
    pairing = planes[_COMING] * planes[_PAIR_HELPERS]
    outs = np.array([helping, helping * completes, helping * planes[_GROWERS], pairing]).sum(axis=2)
    stage = np.array([*forecast.stage.inputs(), 5 * (1 - forecast.survival), stake])
    whole = (
        _DISTANCES[:, np.minimum(meld_distance, 6)],
        _DISTANCES[:, np.minimum(pair_distance, 6)],
        np.log(outs + 0.25) / 2,
        [okeys, okeys == 2, melds / 2, planes[_MELDED].sum(axis=1) - 3 * melds],
        stage[:, None].repeat(len(racks), axis=1),
    )
    # At distance 0 a rack finishes, and one step past that it has an okey to lay down.
    by_melds = np.maximum(1 - meld_distance[:, None] + planes[_MELD_HELPERS], 0, dtype=np.float32)
    by_pairs = np.maximum(1 - pair_distance[:, None] + planes[_PAIR_HELPERS], 0, dtype=np.float32)
    pools = np.array([planes[_MELDED], planes[_LOOSE], planes[_COMING] / 6, helping / 2]) / 4
    return Inputs(
        places=planes.transpose(1, 2, 0),
        pools=pools.transpose(1, 0, 2),
        whole=np.concatenate(whole, dtype=np.float32).T.copy(),
        finishes=np.maximum(by_melds, 2 * by_pairs),
        may_wait=(okeys[:, None] + IS_OKEY > 0) & (np.maximum(by_melds, by_pairs) == 1),
    )


def _planes(racks: Sequence[RackTraits], forecast: Forecast) -> Array:
    """The racks' tile counts and masks, as an array by kind, rack and place."""
    planes = np.empty((_OWN + 2 * len(_COMPANY), len(racks), PLACES), np.float32)
    masks = counts(rack[mask] for mask in range(_MASKS) for rack in racks)
    planes[:_MASKS] = masks.reshape(_MASKS, -1, PLACES)
    planes[_MELDED] = (planes[_TILES] - planes[_LOOSE]) * (1 - IS_OKEY)
    planes[_COMING] = _USUAL * (0.6 * forecast.drawn + 0.4 * forecast.offered)
    planes[_HELPING] = planes[_COMING] * planes[_MELD_HELPERS]
    planes[_IS_OKEY] = IS_OKEY
    plain = planes[:_OWN] * (1 - IS_OKEY)
    plain[:_COMING] = plain[:_COMING] > 0  # a twin is no second partner
    partners = {kind: plain[kind].take(_PARTNERS, axis=1) for kind in _KINDS}
    for index, (one, other) in enumerate(_COMPANY):
        pairs = partners[one] * partners[other][:, :, ::-1]
        company = pairs.reshape(len(racks), 6, 2, PLACES).sum(axis=1) / 2
        planes[_OWN + 2 * index : _OWN + 2 * index + 2] = company.transpose(1, 0, 2)
    return planes
