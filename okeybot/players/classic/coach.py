"""The coach: the expert's move, from the same view, with its odds in one line."""

from collections.abc import Sequence

from okeybot.players.chances import Fortune, percent
from okeybot.players.classic.expert import Judgement
from okeybot.players.classic.model.odds import Odds
from okeybot.players.classic.model.racks import likely_throws
from okeybot.players.classic.outlook import Unseen, outlook
from okeybot.rules import (
    Classic,
    Draw,
    Ending,
    Finish,
    Move,
    Pass,
    Play,
    SeatView,
    Show,
    Take,
    Throw,
)
from okeybot.solver import distance
from okeybot.text import Translator
from okeybot.tiles import Tile, without
from okeybot.tiles.names import tile_name

# Costs, where a sure plain finish is 1.
_ERROR = 0.025
_NOT_SHOWN = 0.4

Verdict = tuple[Move, float, str]


def _error(judgement: Judgement) -> float:
    """The cost within which the model cannot tell two moves apart.

    It errs about the chance of a double as well, and that counts by the stake.
    """
    return _ERROR * (1 + judgement.stake)


def hint(view: SeatView, _: Translator) -> str:
    if not view.moves:
        return _("Not your turn yet: {standing}.", standing=_standing(view, _))
    if Show() in view.moves:
        return _why_show(view, _)
    judgement = Judgement(view)
    move, odds = judgement.best()
    if isinstance(move, Finish):
        return _("Finish: your rack is complete.")
    if isinstance(move, Throw):
        return _advise_throw(view, judgement, move.tile, odds, _)
    return _advise_picking_up(view, judgement, move, odds, _)


def _advise_picking_up(
    view: SeatView, judgement: Judgement, move: Move, odds: Odds, _: Translator
) -> str:
    assert view.left_tile
    words = {"tile": tile_name(view.left_tile, _, view.okey), "chance": percent(odds.chance, _)}
    if move == Take() and _completes(view):
        return _("Take {tile}: it completes your rack.", **words)
    rival = Draw() if move == Take() else Take()
    if rival not in view.moves:
        return _("Draw from the pile: {chance} to finish first.", **words)
    its_odds = judgement.odds(rival)
    words["other"] = percent(its_odds.chance, _)
    if _for_double(odds, its_odds):
        if move == Take():
            return _("Take {tile} to play for double: {chance} to finish first.", **words)
        return _("Draw to play for double: {chance} to finish first.", **words)
    if _no_worse(its_odds, odds):
        return _("Draw, or take {tile}: about {chance} to finish first either way.", **words)
    if move == Take():
        return _("Take {tile}: {chance} to finish first; a draw gives {other}.", **words)
    return _("Draw: {chance} to finish first; taking {tile} gives {other}.", **words)


def _advise_throw(
    view: SeatView, judgement: Judgement, tile: Tile, odds: Odds, _: Translator
) -> str:
    words = {"tile": tile_name(tile, _), "chance": percent(odds.chance, _)}
    if Finish() in view.moves:
        return _("Finish, or throw {tile} to wait for double: {chance} to finish first.", **words)
    if not view.pile:
        return _(
            "Throw {tile}: the pile is empty, and it is least likely to finish a rival.", **words
        )
    rivals = {*likely_throws(view.rack, view.okey)} - {tile} or {*view.rack} - {tile, view.okey}
    second, its_odds = judgement.best_of(judgement.throws(sorted(rivals)))
    assert isinstance(second, Throw)
    words |= {"second": tile_name(second.tile, _), "other": percent(its_odds.chance, _)}
    if _for_double(odds, its_odds):
        return _("Throw {tile} to play for double: {chance} to finish first.", **words)
    if _no_worse(its_odds, odds):
        return _("Throw {tile}: {chance} to finish first; {second} is about as good.", **words)
    return _("Throw {tile}: {chance} to finish first; {second} gives {other}.", **words)


def _no_worse(one: Odds, other: Odds) -> bool:
    """Whether one chance is at least the other, in whole percentages as they are shown."""
    return round(100 * one.chance) >= round(100 * other.chance)


def _for_double(advised: Odds, rival: Odds) -> bool:
    return not _no_worse(advised, rival) and advised.points > rival.points


def judge(view: SeatView, played: Move, _: Translator) -> Verdict | None:
    """The better move, what the played one cost and why; None if it was good enough."""
    if Show() in view.moves and isinstance(played, Throw | Finish):  # the last chance has gone
        return Show(), _NOT_SHOWN, _why_show(view, _)
    if isinstance(played, Show | Finish):
        return None
    judgement = Judgement(view)
    better, best = judgement.best()
    odds = best if played == better else judgement.odds(played)
    cost = judgement.loss(best, odds)
    if cost < _error(judgement):
        return None
    words = {"chance": percent(best.chance, _), "other": percent(odds.chance, _)}
    if best.chance - odds.chance >= _ERROR:
        figures = _("Your chance to finish first was {other} instead of {chance}.", **words)
    else:
        figures = _("That would give {chance} to finish first, and more often for double.", **words)
    return better, cost, f"{_why(view, played, better, _)} {figures}"


def fortune(plays: Sequence[tuple[SeatView, Play]], ending: Ending) -> Fortune:
    first = plays[0][0]
    chances, choice = [Judgement(first).best()[1].chance], 0.0
    for view, play in plays:
        if isinstance(played := play.move, Show | Finish):
            continue
        judgement = Judgement(view)
        better, best = judgement.best()
        odds = best if played == better else judgement.odds(played)
        if not play.by_computer and judgement.loss(best, odds) >= _error(judgement):
            choice -= max(0, best.chance - odds.chance)
        if isinstance(played, Throw):
            chances.append(odds.chance)
    return Fortune((*chances, float(ending.finisher == first.seat)), 1 / first.rules.seats, choice)


def _why(view: SeatView, played: Move, better: Move, _: Translator) -> str:
    if isinstance(played, Throw):
        return _why_not_throw(view, played.tile, better, _)
    assert view.left_tile
    name = tile_name(view.left_tile, _, view.okey)
    if isinstance(better, Draw):
        return _("Draw instead: {tile} does less for your rack than a blind draw would.", tile=name)
    if isinstance(played, Pass) or _completes(view):
        return _("Take {tile}: it completes your rack.", tile=name)
    if view.left_tile is view.okey:
        return _("Take the okey: it stands for any tile that you lack.")
    return _("Take {tile}: it does more for your rack than a blind draw would.", tile=name)


def _why_not_throw(view: SeatView, thrown: Tile, better: Move, _: Translator) -> str:
    okey, unseen, kept = view.okey, Unseen.by(view), without(view.rack, thrown)
    if Finish() in view.moves and (okey not in kept or distance(kept, okey) > 0):
        return _("Your rack was complete: you could have finished.")
    if not isinstance(better, Throw):
        return _("Your rack was complete, and waiting was not worth the risk.")
    if thrown is okey:
        return _("Keep the okey: it stands for any tile that you lack.")
    names = {"better": tile_name(better.tile, _), "played": tile_name(thrown, _)}
    good, bad = outlook(without(view.rack, better.tile), okey, unseen), outlook(kept, okey, unseen)
    if good.distance < bad.distance:
        return _.ngettext(
            "Throwing {better} keeps you {count} tile from finishing; {played} set you back.",
            "Throwing {better} keeps you {count} tiles from finishing; {played} set you back.",
            good.distance,
            **names,
        )
    if good.distance == bad.distance and good.outs > bad.outs:
        return _.ngettext(
            "Throwing {better} leaves {count} unseen tile that helps; {played} left {fewer}.",
            "Throwing {better} leaves {count} unseen tiles that help; {played} left {fewer}.",
            good.outs,
            fewer=bad.outs,
            **names,
        )
    return _("Throwing {better} keeps better ways to finish open than {played}.", **names)


def _why_show(view: SeatView, _: Translator) -> str:
    assert isinstance(view.rules, Classic)
    if view.rules.scoring.countdown:
        return _.ngettext(
            "Show the indicator: you hold its twin, and your opponent loses a point.",
            "Show the indicator: you hold its twin, and your opponents each lose a point.",
            view.rules.seats - 1,
        )
    return _("Show the indicator: you hold its twin, which gains you a point.")


def _completes(view: SeatView) -> bool:
    assert view.left_tile
    return distance((*view.rack, view.left_tile), view.okey) == 0


def _standing(view: SeatView, _: Translator) -> str:
    away, outs = outlook(view.rack, view.okey, Unseen.by(view))
    if away == 0:
        return _("your rack is complete, so any tile lets you finish")
    return _(
        "{distance}, and {outs}",
        distance=_.ngettext(
            "you are {count} tile from finishing", "you are {count} tiles from finishing", away
        ),
        outs=_.ngettext("{count} unseen tile helps", "{count} unseen tiles help", outs),
    )
