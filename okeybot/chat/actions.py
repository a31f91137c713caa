"""The actions that features share: base classes, and buttons that lead to a later feature."""

from okeybot.chat.codec import Action


class Menu(Action, word="menu"):
    """A menu, each of whose choices is an action of its own."""

    name: str


class Confirmed(Action, word="sure"):
    """Any action, once the person has said that they are sure of it. See `Tap.confirm`."""

    action: Action | None


class Cancel(Action, word="cancel"):
    """The answer no to a question."""


class Unknown(Action):
    """Stands for a button that this release does not understand."""


class AtTable(Action):
    """An action at one table.

    Needs the right to write in the table's channel, and is served by the table's process.
    """

    table: int


class BesideTable(AtTable):
    """An action that only looks at a table or gives it up. It needs no right to write there."""


class AtOwnSeat(AtTable):
    """An action on the person's own rack, wherever that is."""


class MyRack(AtOwnSeat, word="rack"): ...


class Start(AtTable, word="start"): ...


class Rematch(AtTable, word="rematch"):
    leaving: int = 0  # another table that the person has agreed to give up


class AskForSeat(AtTable, word="ask-seat"):
    leaving: int = 0


class ShowRules(Action, word="rules"):
    game: str
    page: int = 0
    table: int = 0  # whose own rules come first


class Tutorial(Action, word="tutorial"):
    game: str = "classic"


class Review(BesideTable, word="review"):
    hand: int


class ShowSeasons(Action, word="seasons"):
    page: int = 0


class ChangeGame(AtOwnSeat, word="change-game"):
    """Choose another game for a table in the bot's DM, which has no lobby."""


class SetUpBoard(Action, word="board-set-up"):
    """A manager's screen for the server's board."""
