from dataclasses import replace

import pytest

from okeybot.pictures import podium_picture, result_picture, yuzbir_result_picture
from okeybot.pictures.palette import Ink
from okeybot.pictures.podium import places
from okeybot.rules import Classic, Ending, Opening, Points, Reason, Yuzbir
from okeybot.text import translator
from okeybot.tiles import Tile
from testkit.pictures.looking import amount, tiles_in
from testkit.pictures.samples import OKEY, PAIRS, PLATES, VIEW, public, split

_ = translator()
ALL_THREE = "Pairs + Okey + Coloured"


def ended(ending, **fields):
    return replace(public(VIEW), ending=ending, **fields)


def test_the_winning_rack_shows_with_its_last_tile(written):
    view = ended(Ending(2, split(PAIRS), Tile.B2, pairs=True), changes=(-4, -4, 0, -4))
    assert tiles_in(result_picture(view, PLATES, _), OKEY) == (*sum(split(PAIRS), ()), Tile.B2)
    assert written[:3] == ["Pairs finish", "×2", "Çağrı"]
    assert " ".join(written[3:]) == "Deniz 18 −4 Ayşe 16 −4 Çağrı 18 İlker 12 −4"


@pytest.mark.parametrize(
    ("draw", "ending", "words"),
    [
        (result_picture, Ending(0), ["Finished with melds", "Deniz"]),
        (result_picture, Ending(0, okey=True), ["Okey finish", "×2"]),
        (result_picture, Ending(0, okey=True, pairs=True), ["Pairs + Okey", "×4"]),
        (result_picture, Ending(0, coloured=True), ["Coloured indicator", "×2"]),
        (result_picture, Ending(0, pairs=True, okey=True, coloured=True), [ALL_THREE, "×8"]),
        (result_picture, Ending(void=True), ["The pile ran out: nobody finished"]),
        (result_picture, Ending(), ["Showing the indicator ended the match"]),
        (yuzbir_result_picture, Ending(0, elden=True), ["Elden finish", "×2"]),
        (yuzbir_result_picture, Ending(0, (), OKEY, True, True, True), ["Elden + Pairs + Okey"]),
        (yuzbir_result_picture, Ending(void=True), ["All four opened with pairs: no score"]),
        (yuzbir_result_picture, Ending(), ["The pile ran out: nobody finished"]),
    ],
)
def test_the_heading_says_how_the_hand_ended(draw, ending, words, written):
    draw(ended(ending), PLATES, _)
    assert written[: len(words)] == words


def test_a_hand_in_play_has_no_result():
    with pytest.raises(ValueError, match="until it has ended"):
        result_picture(public(VIEW), PLATES, _)


@pytest.mark.parametrize(("rules", "ink"), [(Classic(), Ink.CLOVER), (Yuzbir(), Ink.RED)])
def test_more_points_are_good_in_classic_and_bad_in_101(rules, ink):
    png = yuzbir_result_picture(ended(Ending(), rules=rules, changes=(4, 0, 0, 0)), PLATES, _)
    assert {
        each for each in (Ink.CLOVER, Ink.RED) if amount(png, each, (0, 185, 1000, 245)) > 2000
    } == {ink}


@pytest.mark.parametrize(
    ("rules", "scores", "ranked", "title"),
    [
        (Classic(), (1, 5, 0, 1), [(1, (1,)), (2, (0,)), (2, (3,)), (4, (2,))], "Ayşe wins"),
        (
            Classic(),
            (6, 0, 6, 6),
            [(1, (0,)), (1, (2,)), (1, (3,)), (4, (1,))],
            "The win is shared",
        ),
        (Yuzbir(), (9, 5, -3, 7), [(1, (2,)), (2, (1,)), (3, (3,)), (4, (0,))], "Çağrı wins"),
        (Classic(partners=True), (2, 5, 2, 5), [(1, (1, 3)), (2, (0, 2))], "Ayşe and İlker win"),
        (Yuzbir(partners=True), (8, 8, 8, 8), [(1, (0, 2)), (1, (1, 3))], "The win is shared"),
    ],
)
def test_the_podium_ranks_by_standing(rules, scores, ranked, title, written):
    view = ended(Ending(), rules=rules, scores=scores)
    assert places(view) == ranked
    podium_picture(view, PLATES, _, {1: (1000, 988)})
    assert written[0] == title
    assert written[written.index("Ayşe") + 1] == "988 (−12)"


@pytest.mark.parametrize("ending", [Ending(0), Ending(void=True), Ending()])
def test_a_showing_is_named_however_the_hand_ended(ending, written):
    result_picture(ended(ending, points=(Points(Reason.SHOWING, 2, -1, (0, 1, 3)),)), PLATES, _)
    assert "Çağrı showed the indicator" in written


def test_in_101_penalties_are_named_and_a_finishers_partner_is_not_blamed(written):
    points = Points(Reason.THROWN_OKEY, 1, 101, (1, 3)), Points(Reason.NEVER_OPENED, 1, 202, (1, 3))
    view = ended(Ending(0), rules=Yuzbir(partners=True), points=points)
    yuzbir_result_picture(replace(view, openings=(Opening(False, 104), *[None] * 3)), PLATES, _)
    assert written[-5:] == ["104", "Not opened", "Penalty +101", "Partner finished", "Not opened"]


def test_no_change_is_not_written_as_a_gain(written):
    result_picture(ended(Ending(void=True)), PLATES, _)
    podium_picture(ended(Ending(0)), PLATES, _, {0: (1000, 1000)})
    assert [text for text in written if "+" in text] == []


def test_the_tally_stands_under_each_name(written):
    tally = {0: 10, 1: 11, 3: 13}
    podium_picture(ended(Ending(0), scores=(1, 5, 0, 2)), PLATES, _, tally=tally)
    assert {seat: int(written[written.index(PLATES[seat].name) + 1]) for seat in tally} == tally
    assert written[written.index(PLATES[2].name) + 1] == "Wins tonight"  # the last has no tally


def test_the_one_turn_bonus_stands_on_the_finishers_card_alone(written):
    yuzbir_result_picture(ended(Ending(3, one_turn=True), rules=Yuzbir()), PLATES, _)
    assert written.index("One turn ×2") == len(written) - 1
    assert "×2" not in written
