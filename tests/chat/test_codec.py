import pytest

from okeybot.chat import actions
from okeybot.chat.codec import CHOICES, decode
from okeybot.rules import Throw
from okeybot.tables import OPTIONS, Options
from okeybot.tiles import Tile

LAST_CHOICES = Options.of(**{name: [*each.choices][-1] for name, each in OPTIONS.items()})


@pytest.mark.parametrize(
    "action",
    [
        actions.Stay(),
        actions.Join(2**52),
        actions.Play(1, 0, Throw(Tile.R5), 0),
        actions.AnswerRequest(1, 2, yes=False),
        actions.OpenTable(LAST_CHOICES, 2**52),
        actions.OpenTable(Options()),
    ],
)
def test_an_action_survives_the_ride_in_a_button(action):
    assert decode(str(action)) == decode(f"{action}#3") == action
    assert len(str(action)) <= 100


@pytest.mark.parametrize("text", ["", "gone:1", "rack", "move:x:y:z", "move:1:2:throw Z9"])
def test_what_is_not_an_action_is_none(text):
    assert decode(text) is None


def test_no_two_choices_share_a_code():
    assert len(CHOICES) == sum(len(each.choices) for each in OPTIONS.values())


def test_an_older_button_gets_the_defaults_for_what_it_does_not_name():
    old = decode("open:101,race,3,True,False,hard,None,None:5")
    assert old == actions.OpenTable(Options.of(game="101", hands=3, rising=True, bots="hard"), 5)
