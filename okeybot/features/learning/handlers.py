"""The rules, the tutorial and the review."""

from okeybot.chat.actions import Review, ShowRules, Tutorial
from okeybot.chat.feature import command, handles
from okeybot.chat.tap import Tap
from okeybot.core.core import Core
from okeybot.features.learning.actions import Practise, TurnReview, TurnRules
from okeybot.features.learning.screens.review import review_screen
from okeybot.features.learning.screens.rules.screen import rules_screen
from okeybot.features.learning.screens.tutorial.screen import SCRIPTS, tutorial_screen
from okeybot.features.learning.service import Reviews
from okeybot.features.lobby.service.lobbies import Lobbies
from okeybot.tables import OPTIONS
from okeybot.text import N_


class LearningHandlers:
    def __init__(self, core: Core, lobbies: Lobbies, reviews: Reviews) -> None:
        self._tables = core.tables
        self._lobbies = lobbies
        self._reviews = reviews

    @command(N_("rules"), N_("How to play, in a few short pages"), OPTIONS["game"])
    async def rules_command(self, tap: Tap, game: str | None = None) -> None:
        if table := await self._lobbies.at_hand(tap.who, tap.channel_id):
            game = game or table.info.options.game
        game = game or await self._lobbies.usual_game(tap.who, tap.server_id)
        await tap.send_screen(rules_screen, game, 0, table.info if table else None)

    @handles
    async def rules(self, action: ShowRules, tap: Tap) -> None:
        table = await self._tables.find(action.table) if action.table else None
        answer = tap.edit_screen if isinstance(action, TurnRules) else tap.send_screen
        await answer(rules_screen, action.game, action.page, table.info if table else None)

    @command(N_("tutorial"), N_("Learn Okey in a three-minute hand"), OPTIONS["game"])
    async def tutorial_command(self, tap: Tap, game: str = "classic") -> None:
        await tap.send_screen(
            tutorial_screen, SCRIPTS[game].tap(), tap.member.name, tap.chat.emojis
        )

    @handles
    async def tutorial(self, action: Tutorial | Practise, tap: Tap) -> None:
        if isinstance(action, Tutorial):
            return await self.tutorial_command(tap, action.game)
        await tap.edit_screen(tutorial_screen, action, tap.member.name, tap.chat.emojis)

    @command(N_("review"), N_("What to do better than in your last hand"))
    async def review_command(self, tap: Tap) -> None:
        await tap.limit_costly()
        played = await self._reviews.last_hand(tap.member, tap.translator)
        await tap.send_screen(review_screen, played, 0, tap.chat.emojis)

    @handles
    async def review(self, action: Review, tap: Tap) -> None:
        await tap.limit_costly()
        played = await self._reviews.hand(action.table, action.hand, tap.member, tap.translator)
        await tap.send_screen(review_screen, played, 0, tap.chat.emojis)

    @handles
    async def turn_review(self, action: TurnReview, tap: Tap) -> None:
        whose = action.table, action.hand, tap.member, tap.translator
        if not self._reviews.is_kept(*whose):
            await tap.limit_costly()
        played = await self._reviews.hand(*whose)
        await tap.edit_screen(review_screen, played, action.page, tap.chat.emojis)
