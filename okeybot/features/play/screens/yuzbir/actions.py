"""What 101's own buttons ask for. `number` is the table's as the button was drawn."""

from okeybot.features.play.actions import OnRack, PlayMove


class Panel(OnRack, word="panel"):
    """Show the Open panel, the Lay panel, or neither.

    `kind` and `melds` are the opening that is being chosen.
    """

    number: int
    which: str
    kind: str = ""
    melds: str = ""
    page: int = 0


class OpenWith(OnRack, word="open-with"):
    number: int
    melds: str


class LayOne(PlayMove, word="lay"): ...


class LayAll(OnRack, word="lay-all"):
    number: int


class GoOut(LayAll, word="go-out"): ...
