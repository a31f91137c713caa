"""What this feature's buttons and menus ask for."""

from okeybot.chat.actions import ShowRules
from okeybot.chat.codec import Action


class TurnRules(ShowRules, word="rules-page"): ...


class Practise(Action, word="tutorial-tap"):
    """A tap in the tutorial, with how far they have come and what it would do on a real rack."""

    step: int = 0
    pairs: bool = False
    sorted_in: bool = False
    action: Action | None = None


class Practise101(Practise, word="tutorial-101"): ...
