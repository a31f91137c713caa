"""The coach: a computer's move, with the reason in one line."""

from okeybot.players.classic.outlook import Unseen, outlook
from okeybot.players.classic.simple import normal
from okeybot.rules import Move, SeatView
from okeybot.text import Translator


def hint(view: SeatView, _: Translator) -> str:
    distance, outs = outlook(view.rack, view.okey, Unseen.by(view))
    return _(
        "Tiles from finishing: {distance}. Unseen tiles that help: {outs}.",
        distance=distance,
        outs=outs,
    )


def judge(view: SeatView, move: Move, _: Translator) -> tuple[Move, float, str] | None:
    better = normal(view)
    return None if better == move else (better, 1.0, hint(view, _))
