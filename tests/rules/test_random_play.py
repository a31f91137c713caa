"""What holds in every game, at every moment of seeded random matches."""

from functools import cache
from random import Random

import pytest

from okeybot.players import LEVELS, computer
from okeybot.rules import IllegalMove, Throw, Yuzbir, parse_entry, parse_move, replay
from okeybot.tiles import ALL_TILES, is_meld, is_pair
from testkit.positions import changed, reshuffled
from testkit.random_play import VARIANTS, random_match

pytestmark = pytest.mark.parametrize("rules", VARIANTS, ids=repr)


@cache
def history(rules):
    return list(random_match(rules, seed=VARIANTS.index(rules)))


def matches(rules):
    return [match for _entry, match in history(rules)]


def test_all_106_tiles_are_somewhere(rules):
    for match in matches(rules):
        hand, laid = match.hand, match.public_view().laid
        places = (*hand.racks, *hand.discards, hand.pile, *(meld.tiles for meld in laid))
        assert tuple(sorted(sum(places, (hand.indicator,)))) == ALL_TILES


def test_racks_keep_their_size_but_for_what_their_seat_has_laid(rules):
    full = 21 if isinstance(rules, Yuzbir) else 14
    for match in matches(rules):
        view = match.public_view()
        for seat in rules.all_seats:
            moves = [event.move for event in view.events if event.seat == seat]
            laid = sum(len(meld.tiles) for move in moves for meld in getattr(move, "melds", ()))
            laid += sum(move.word == "layoff" for move in moves)
            extra = seat == view.turn and view.must_throw
            assert len(match.hand.racks[seat]) == view.held[seat] == full + extra - laid


def test_the_table_and_a_finished_rack_hold_only_melds_and_pairs(rules):
    for match in matches(rules):
        if match.ending:
            okey, wrap = match.hand.okey, not isinstance(rules, Yuzbir)
            laid = [meld.tiles for meld in match.public_view().laid]
            for tiles in (*laid, *match.ending.groups):
                assert is_pair(tiles, okey) or is_meld(tiles, okey, wrap=wrap)


def test_scores_are_the_sum_of_the_hands_and_partners_share_theirs(rules):
    scores_before = [rules.first_score] * rules.seats
    for match in matches(rules):
        scores = [
            before + change
            for before, change in zip(scores_before, match.hand.changes, strict=True)
        ]
        assert list(match.scores) == scores
        assert not rules.partners or scores[:2] == scores[2:]
        scores_before = scores if match.ending else scores_before


def test_a_match_ends_once_and_the_best_score_wins(rules):
    *before, last = matches(rules)
    assert not any(match.over or match.winners for match in before)
    best = (min if isinstance(rules, Yuzbir) else max)(last.scores)
    assert last.ending
    assert last.winners == tuple(seat for seat in rules.all_seats if last.scores[seat] == best)


def test_the_seat_on_turn_always_has_a_move_and_the_listed_ones_are_the_legal_ones(rules):
    simple = [parse_move(word) for word in ("draw", "take", "putback", "finish", "show", "pass")]
    for match in matches(rules)[::3]:
        listed = match.view(match.turn).moves
        assert bool(listed) != bool(match.ending)
        for move in (*simple, *listed[-1:], *map(Throw, match.hand.rack[:1])):
            if move in listed:
                match.play(match.turn, move)
            else:
                with pytest.raises(IllegalMove):
                    match.play(match.turn, move)


def test_the_log_as_text_replays_to_the_live_state(rules):
    lines = [str(entry) for entry, _match in history(rules)]
    assert list(replay(rules, map(parse_entry, lines))) == matches(rules)


def test_what_a_seat_cannot_see_changes_neither_its_view_nor_its_computers_move(rules):
    random = Random(0)
    for match in random.sample([match for match in matches(rules) if not match.ending], 40):
        assert reshuffled(match, None, random).public_view() == match.public_view()
        for seat in rules.all_seats:
            other = reshuffled(match, seat, random)
            assert other.hand != match.hand
            assert other.view(seat) == match.view(seat)
            for level in LEVELS if match.view(seat).moves else ():
                player = computer(rules.game, level)
                assert player(other.view(seat)) == player(match.view(seat))


def test_all_racks_are_shown_once_a_hand_has_ended_and_the_pile_never_is(rules):
    for match in matches(rules):
        assert match.public_view().racks == (match.hand.racks if match.ending else ())
        if match.ending:
            assert changed(match, pile=match.hand.pile[::-1]).view(0) == match.view(0)


def test_a_computer_can_take_over_a_turn_at_any_point(rules):
    random = Random(0)
    states = [match for match in matches(rules) if not match.ending]
    mid_turn = [match for match in states if match.public_view().owed]
    for match in (*mid_turn, *random.sample(states, 30)):
        seat, player = match.turn, computer(rules.game, random.choice(LEVELS))
        for _ in range(30):
            if match.turn == seat and not match.ending:
                match = match.play(seat, player(match.view(seat)))
        assert match.turn != seat or match.ending


def test_a_match_never_spells_out_its_secrets(rules):
    deal, match = history(rules)[0]
    assert str(match.hand.racks[0]) not in repr((match, match.hand, deal))
    assert "wall" not in repr(deal)
