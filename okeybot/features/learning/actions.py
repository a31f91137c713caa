"""What this feature's buttons and menus ask for."""

from okeybot.chat.actions import Review, ShowRules
from okeybot.chat.codec import Action


class TurnRules(ShowRules, word="rules-page"): ...


class TurnReview(Review, word="review-page"):
    page: int = 0


class Practise(Action, word="lesson"):
    """A tap in the tutorial: how far the learner has come, and what it does on a real rack."""

    step: int = 0
    pairs: bool = False
    sorted_in: bool = False
    laid: str = ""  # a tile laid off by itself, in a step that asks to lay everything
    action: Action | None = None


class Practise101(Practise, word="lesson-101"): ...
