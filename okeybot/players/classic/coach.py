"""The coach: the hard player's move, from the same view, with the reason in one line."""

from dataclasses import replace

from okeybot.players.classic.hard import SURE, assessor, edge_of_taking, hard
from okeybot.players.classic.outlook import Unseen, outlook
from okeybot.players.classic.stakes import wait_for_okey
from okeybot.rules import Draw, Finish, Move, Pass, SeatView, Show, Take, Throw
from okeybot.solver import distance
from okeybot.text import Translator
from okeybot.tiles import Tile, Tiles, without
from okeybot.tiles.names import tile_name

# Costs, in the promise of a rack. One step of distance comes to about 2.
_TRIFLE = 0.3
_RASH_WAIT = 1.0
_NOT_SHOWN = 3.0

Verdict = tuple[Move, float, str]


def hint(view: SeatView, _: Translator) -> str:
    if not view.moves:
        return _("Not your turn yet: {standing}.", standing=_standing(view.rack, view, _))
    move = hard(view)
    if isinstance(move, Throw):
        return _why_throw(view, move.tile, _)
    if isinstance(move, Take):
        return _why_take(view, _)
    if isinstance(move, Draw):
        return _("Draw from the pile: {standing}.", standing=_standing(view.rack, view, _))
    if isinstance(move, Show):
        return _("Show the indicator: you hold its twin, and your opponents each lose a point.")
    return _("Finish: your rack is complete.")


def judge(view: SeatView, played: Move, _: Translator) -> Verdict | None:
    """The better move, what the played one cost and why; None if it was good enough."""
    if Show() in view.moves:
        if isinstance(played, Throw | Finish):  # the last chance has gone
            return Show(), _NOT_SHOWN, hint(view, _)
        view = replace(view, moves=tuple(move for move in view.moves if move != Show()))
    if isinstance(played, Show | Finish) or (better := hard(view)) == played:
        return None
    if isinstance(played, Throw):
        cost, reason = _judge_throw(view, played.tile, better, _)
    elif isinstance(played, Pass):
        cost, reason = SURE, _why_take(view, _)
    else:
        cost = abs(edge_of_taking(view, Unseen.by(view)))
        reason = _why_take(view, _) if better == Take() else _why_not_take(view, _)
    return (better, cost, reason) if cost >= _TRIFLE else None


def _judge_throw(view: SeatView, thrown: Tile, better: Move, _: Translator) -> tuple[float, str]:
    okey, unseen = view.okey, Unseen.by(view)
    kept = without(view.rack, thrown)
    if Finish() in view.moves:
        if okey not in kept or distance(kept, okey) > 0:
            return SURE, _("Your rack was complete: you could have finished.")
        cost = _RASH_WAIT if better == Finish() else 0
        return cost, _("Your rack was complete, and waiting was not worth the risk.")
    assert isinstance(better, Throw)
    best = without(view.rack, better.tile)
    assess = assessor(view, unseen)
    cost = assess.promise(best) - assess.promise(kept)
    if thrown is okey:
        return max(cost, SURE / 2), _("Keep the okey: it stands for any tile that you lack.")
    names = {"better": tile_name(better.tile, _), "played": tile_name(thrown, _)}
    good, bad = outlook(best, okey, unseen), outlook(kept, okey, unseen)
    if good.distance < bad.distance:
        reason = _.ngettext(
            "Throwing {better} keeps you {count} tile from finishing; {played} set you back.",
            "Throwing {better} keeps you {count} tiles from finishing; {played} set you back.",
            good.distance,
            **names,
        )
    elif good.distance == bad.distance and good.outs > bad.outs:
        reason = _.ngettext(
            "Throwing {better} leaves {count} unseen tile that helps; {played} left {fewer}.",
            "Throwing {better} leaves {count} unseen tiles that help; {played} left {fewer}.",
            good.outs,
            fewer=bad.outs,
            **names,
        )
    else:
        reason = _("Throwing {better} keeps better ways to finish open than {played}.", **names)
    return cost, reason


def _why_throw(view: SeatView, tile: Tile, _: Translator) -> str:
    name = tile_name(tile, _)
    if waiting := wait_for_okey(view, Unseen.by(view)):
        return _.ngettext(
            "Finish, or throw {tile} and wait: {count} unseen tile gives an okey finish.",
            "Finish, or throw {tile} and wait: {count} unseen tiles give an okey finish.",
            waiting[1],
            tile=name,
        )
    standing = _standing(without(view.rack, tile), view, _)
    return _("Throw {tile}: {standing}.", tile=name, standing=standing)


def _why_take(view: SeatView, _: Translator) -> str:
    assert view.left_tile
    if view.left_tile is view.okey:
        return _("Take the okey: it stands for any tile that you lack.")
    name = tile_name(view.left_tile, _)
    after = distance((*view.rack, view.left_tile), view.okey)
    if after == 0:
        return _("Take {tile}: it completes your rack.", tile=name)
    if after == distance(view.rack, view.okey):
        return _("Take {tile}: it does more for your rack than a blind draw would.", tile=name)
    return _.ngettext(
        "Take {tile}: it brings you to {count} tile from finishing.",
        "Take {tile}: it brings you to {count} tiles from finishing.",
        after,
        tile=name,
    )


def _why_not_take(view: SeatView, _: Translator) -> str:
    assert view.left_tile
    name = tile_name(view.left_tile, _)
    return _("Draw instead: {tile} does less for your rack than a blind draw would.", tile=name)


def _standing(tiles: Tiles, view: SeatView, _: Translator) -> str:
    away, outs = outlook(tiles, view.okey, Unseen.by(view))
    if away == 0:
        return _("your rack is complete, so any tile lets you finish")
    return _(
        "{distance}, and {outs}",
        distance=_.ngettext(
            "you are {count} tile from finishing", "you are {count} tiles from finishing", away
        ),
        outs=_.ngettext("{count} unseen tile helps", "{count} unseen tiles help", outs),
    )
