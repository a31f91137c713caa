import pytest

from okeybot.pictures import HANDS_A_SHEET, score_sheet_picture
from okeybot.pictures.palette import Ink
from okeybot.rules import Classic, Doubling, Ending, Points, Reason, Scoring, Yuzbir
from okeybot.text import translator
from testkit.pictures.looking import amount
from testkit.pictures.samples import PLATES, sheet_hands, yuzbir_hand

_ = translator()


@pytest.fixture
def sheet(written):
    def words(rules, hands, **more):
        score_sheet_picture(rules, PLATES[: rules.seats], hands, _, **more)
        return " ".join(written)

    return words


def test_players_go_across_and_hands_down_with_doubles_penalties_and_totals(sheet):
    rules = Yuzbir(seats=3)
    hands = sheet_hands(rules, [yuzbir_hand(rules, 0), yuzbir_hand(rules, 1, okey=True)])
    assert sheet(rules, hands) == (
        "Hand Deniz Ayşe Çağrı "
        "1 −101 202 17 "
        "2 34 ×2 −202 ×2 505 ×2 101 "
        "Total −67 0 522 "
        "Finisher ×2 Doubled 101 Penalty included"
    )


def test_partners_share_a_column(sheet):
    rules = Yuzbir(partners=True)
    hands = sheet_hands(rules, [yuzbir_hand(rules, 0)])
    assert sheet(rules, hands) == "Hand Deniz Çağrı Ayşe İlker 1 −84 248 Total −84 248 Finisher"


def test_a_middle_page_starts_from_the_scores_before_it(sheet):
    rules = Yuzbir(seats=2)
    hands = sheet_hands(rules, [yuzbir_hand(rules, 0)], first=12, scores=(300, 5))
    assert "Before 300 5 12 −101 202 So far 199 207" in sheet(rules, hands, more=True)


def test_a_countdown_shows_its_start_a_showing_and_a_void_hand(sheet):
    rules = Classic(seats=2, scoring=Scoring.COUNTDOWN_20)
    played = [(Ending(void=True), []), (None, [Points(Reason.SHOWING, 0, -1, (1,))])]
    assert sheet(rules, sheet_hands(rules, played)).endswith(
        "Before 20 20 1 – – 2 −1 Total 20 19 Indicator shown"
    )


def test_a_hand_stored_without_its_points_still_shows_its_double(sheet):
    rules, finish = Classic(seats=2), Points(Reason.FINISH, 0, 1, (0,), (Doubling.OKEY,))
    [hand] = sheet_hands(rules, [(Ending(0, okey=True), [finish])])
    hand.points = None
    assert "1 2 ×2 – Total 2 0" in sheet(rules, [hand])


@pytest.mark.parametrize(("game", "leader"), [(Classic, 1), (Yuzbir, 0)])
def test_the_leaders_total_is_lit(game, leader):
    rules = game(seats=2)
    hands = sheet_hands(rules, [(Ending(), [Points(Reason.RACK, 1, 5, (1,))])])
    png = score_sheet_picture(rules, PLATES[:2], hands, _)
    totals = (152, 230, 562, 310), (562, 230, 972, 310)
    assert [amount(png, Ink.PANEL, box) > 5000 for box in totals] == [leader == 0, leader == 1]


def test_a_sheet_holds_from_no_hands_to_a_page_of_them(sheet):
    rules = Yuzbir(seats=2)
    assert sheet(rules, []) == "Hand Deniz Ayşe Total 0 0"
    with pytest.raises(ValueError, match="holds 11 hands"):
        sheet(rules, sheet_hands(rules, [yuzbir_hand(rules, 0)] * (HANDS_A_SHEET + 1)))
