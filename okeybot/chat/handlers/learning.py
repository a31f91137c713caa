"""The rules, the tutorial and the review."""

from okeybot.chat.actions import Practise, Review, ShowRules, TurnRules, Tutorial
from okeybot.chat.router import handle
from okeybot.chat.screens.review import review_screen
from okeybot.chat.screens.rulebook import rules_screen
from okeybot.chat.screens.tutorial.screen import SCRIPTS, tutorial_screen
from okeybot.chat.tap import Tap


async def rules_command(tap: Tap, game: str | None = None) -> None:
    if table := await tap.app.lobbies.at_hand(tap.who, tap.channel_id):
        return await rules(ShowRules(game or table.info.options.game, table=table.id), tap)
    await rules(ShowRules(game or await tap.app.lobbies.usual_game(tap.who, tap.server_id)), tap)


@handle.register
async def rules(action: ShowRules, tap: Tap) -> None:
    table = await tap.app.tables.find(action.table) if action.table else None
    answer = tap.show if isinstance(action, TurnRules) else tap.tell
    await answer(rules_screen, action.game, action.page, table.info if table else None)


async def tutorial_command(tap: Tap, game: str = "classic") -> None:
    await tap.tell(tutorial_screen, SCRIPTS[game].tap(), tap.member.name, tap.frontend.emojis)


@handle.register
async def tutorial(action: Tutorial | Practise, tap: Tap) -> None:
    if isinstance(action, Tutorial):
        return await tutorial_command(tap, action.game)
    await tap.show(tutorial_screen, action, tap.member.name, tap.frontend.emojis)


async def review_command(tap: Tap) -> None:
    played = await tap.app.reviews.last_hand(tap.member, tap.translator)
    await tap.tell(review_screen, played, tap.frontend.emojis)


@handle.register
async def review(action: Review, tap: Tap) -> None:
    played = await tap.app.reviews.hand(action.table, action.hand, tap.member, tap.translator)
    await tap.tell(review_screen, played, tap.frontend.emojis)
