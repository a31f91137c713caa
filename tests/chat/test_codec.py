import pytest

from okeybot.chat.actions import Cancel, Menu
from okeybot.chat.codec import Action, decode
from okeybot.features.lobby.actions import Join, OpenTable
from okeybot.features.lobby.handlers.opening import OpenFor
from okeybot.features.play.actions import AnswerRequest, PlayMove
from okeybot.rules import Throw
from okeybot.tables import OPTIONS, Options
from okeybot.tiles import Tile

LAST_CHOICES = Options.of(**{name: [*each.choices][-1] for name, each in OPTIONS.items()})


@pytest.mark.parametrize(
    "action",
    [
        Cancel(),
        Join(2**52),
        PlayMove(1, 0, Throw(Tile.R5), 0),
        AnswerRequest(1, 2, yes=False),
        OpenTable(LAST_CHOICES, 2**52),
        OpenTable(Options()),
    ],
)
def test_an_action_survives_the_ride_in_a_button(action):
    assert decode(str(action)) == decode(f"{action}#3") == action
    assert len(str(action)) <= 100


@pytest.mark.parametrize("text", ["", "gone:1", "rack", "move:x:y:z", "move:1:2:throw Z9"])
def test_what_is_not_an_action_is_none(text):
    assert decode(text) is None


def test_every_choice_rides_in_a_button_with_room_to_spare():
    for name, option in OPTIONS.items():
        for choice in option.choices:
            action = OpenFor(LAST_CHOICES.changed(**{name: choice}), 2**52, True, 9999)
            assert decode(str(action)) == action
            assert len(str(action)) < 50


def test_options_of_another_release_are_not_misread():
    assert decode("open:0000" + str(OpenTable(LAST_CHOICES)).removeprefix("open:")[4:]) is None


def test_an_id_that_is_too_long_is_never_made():
    with pytest.raises(ValueError, match="does not fit"):
        str(Menu("x" * 100))


def test_two_actions_cannot_share_a_word():
    with pytest.raises(TypeError, match="share the word"):

        class Twin(Action, word="join"): ...
