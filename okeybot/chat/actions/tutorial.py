"""Taps in the tutorial. Nothing here touches a table or the store."""

from okeybot.chat.club import Club
from okeybot.chat.delivery.click import Click
from okeybot.chat.router import handles
from okeybot.chat.screens.tutorial import STEPS, Place, tutorial_screen, view_at
from okeybot.rules import Move, Throw, parse_move
from okeybot.text import Translator


@handles("tutorial")
async def begin(club: Club, click: Click) -> None:
    await click.tell(tutorial_screen(Place(), click.name, club.marks, click.translator))


@handles("tutorial-tap")
async def tap(
    club: Club, click: Click, step: int, pairs: int, sorted_in: int, does: str, *details: str
) -> None:
    """`does` and `details` are what the button would do on a real rack."""
    _, step = click.translator, min(step, len(STEPS) - 1)  # a button may outlive its script
    place, task, nudge = Place(step, pairs, sorted_in), STEPS[step].task, ""
    if does == "sort":
        (by,) = details
        step += by == task
        place = Place(step, int(by == "pairs"), int(view_at(step).must_throw))
    elif does == "move":
        move = parse_move(details[1])
        # Back to runs, since that is how each lesson speaks of the rack.
        place, nudge = (Place(step + 1), "") if move == task else (place, _nudge(move, step, _))
    panel = details if does == "look" else ()
    await click.show(tutorial_screen(place, click.name, club.marks, _, nudge=nudge, panel=panel))


def _nudge(move: Move, step: int, _: Translator) -> str:
    if move == Throw(view_at(step).okey):
        return "🙂 " + _("Keep the okey: it stands for any tile that you lack.")
    return "🙂 " + _("Not that one this time, and no harm done.")
