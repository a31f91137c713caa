"""Playing for points: what each kind of finish is worth at this score, and when to wait."""

from okeybot.players.classic.outlook import Unseen
from okeybot.rules import Classic, Ending, SeatView, Take, finish_of
from okeybot.rules.classic import RACK_SIZE
from okeybot.solver import meld_prospects, pair_prospects
from okeybot.tiles import ALL_TILES, Tile, without

_CHANCES_A_ROUND = 1.7  # a draw, and most of a chance at the left tile
_A_TAKE = 1.1  # how many times likelier each take makes a player to finish first, from self-play


def doubling(view: SeatView, multiplier: int) -> float:
    """How many times better a finish that pays double is: 1 where this one wins the match."""
    rules = view.rules
    assert isinstance(rules, Classic)
    plain = rules.for_finish(view.seat, Ending(coloured=rules.doubles_by_colour(view.indicator)))
    pay = multiplier * plain.total
    scores = tuple(score + pay * (seat in plain.scorers) for seat, score in enumerate(view.scores))
    ends = view.last_hand or rules.is_over(scores, view.hands_counted + 1)
    if ends and scores[view.seat] == max(scores):
        return 1
    denial = 1 / (rules.seats - 1)  # any finish also takes the hand from one of the rivals
    return (2 * multiplier + denial) / (multiplier + denial)


def partner_factor(view: SeatView) -> float:
    """How many times more a double is worth playing for, since a partner's finish is no loss.

    It is 1 where the other three are equally likely to finish: a partner's third of the finishes
    then just makes up for the opponents', which cost the side three times what one rival's would.
    """
    if not view.rules.partners:
        return 1
    takers = [event.seat for event in view.events if event.move == Take()]
    right, partner, left = (
        _A_TAKE ** takers.count(seat) for seat in view.rules.seats_from(view.seat)[1:]
    )
    return (right + partner + left) / (right + left) * 2 / 3


def wait_for_okey(view: SeatView, unseen: Unseen) -> tuple[Tile, int] | None:
    """With a finish in hand: the throw and the outs, if a round's wait for the okey finish pays.

    The rack stays complete, so the only risk is that somebody else finishes first.
    """
    ending = finish_of(view.seat, view.rack, view.okey)
    if not ending or ending.okey or view.okey not in view.rack or view.pile < view.rules.seats:
        return None
    prospects = pair_prospects if ending.pairs else meld_prospects
    throws = prospects(without(view.rack, view.okey), view.okey).throws
    outs, tile = max((unseen.outs(helpers), tile) for tile, helpers in throws.items())
    hit = 1 - (1 - outs / unseen.total) ** _CHANCES_A_ROUND
    gain = hit * (doubling(view, ending.multiplier) - 1)
    return (tile, outs) if (1 - _danger(view)) * (1 + gain) > 1 else None


def _danger(view: SeatView) -> float:
    """The chance that another player finishes within a round, fitted to hands of four computers."""
    seats = view.rules.seats
    drawn = len(ALL_TILES) - RACK_SIZE * seats - 2 - view.pile  # less the indicator and a 15th tile
    return max(0.02, 0.048 * (drawn / seats - 1)) * ((seats - 1) / 3)
