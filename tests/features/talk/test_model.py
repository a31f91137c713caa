"""What is heard at a table, and for how long."""

from okeybot.features.talk.model import ONCE_A_ROUND, Phrase, Talk, say, send_tea, with_computers
from okeybot.rules import Finish
from okeybot.tables.table import NO_SEAT
from testkit.chat.results import PAIRS_AND_OKEY
from testkit.dealer import WINNING
from testkit.refusals import refused
from testkit.scenes import ADA, BORA, CAN, DENIZ, ECE, move, next_hand, started, turn


def now(table):
    return table.info, table.dealt.public_view()


def heard(talk, table):
    return [(each.seat, each.phrase) for each in with_computers(talk, *now(table)).remarks]


def test_a_phrase_lasts_a_round_in_which_its_speaker_says_no_more():
    table = started(ADA, BORA, CAN, DENIZ)
    talk = say(Talk(), *now(table), BORA, Phrase.COME_ON)
    for _ in range(4):
        assert heard(talk, table) == [(1, Phrase.COME_ON)]
        with refused(ONCE_A_ROUND):
            send_tea(talk, *now(table), BORA, None)
        table = turn(table)
    assert heard(talk, table) == []
    assert heard(say(talk, *now(table), BORA, Phrase.OOPS), table) == [(1, Phrase.OOPS)]


def test_a_glass_stays_for_the_hand_and_an_onlooker_can_only_send_tea():
    table = started(ADA, BORA, seats=2, scoring="countdown-30")
    talk = send_tea(Talk(), *now(table), ECE, 1)
    assert talk.as_of(now(turn(turn(turn(table))))[1]).teas == {1}
    assert talk.as_of(now(next_hand(table))[1]).teas == set()
    with refused(NO_SEAT):
        say(Talk(), *now(table), ECE, Phrase.OOPS)


def test_a_computer_only_greets_thanks_and_praises_an_okey_finish():
    table = started(ADA)
    assert heard(Talk(), table) == [(1, Phrase.HELLO)]
    assert heard(Talk(), table := turn(table)) == []
    assert heard(send_tea(Talk(), *now(table), ADA, 2), table) == [(0, None), (2, Phrase.THANKS)]
    assert heard(Talk(), move(started(ADA, racks=[WINNING]), Finish())) == []
    praised = move(started(ADA, racks=[PAIRS_AND_OKEY]), Finish())
    assert heard(Talk(), praised) == [(1, Phrase.WELL_DONE)]
