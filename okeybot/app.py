"""All the wiring: the use cases, and then each feature's side in Discord."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from okeybot.chat.context import Chat
from okeybot.chat.feature import Feature
from okeybot.core.core import Core
from okeybot.core.processes import Processes
from okeybot.core.tables import shuffled
from okeybot.db.backends import Backend, backend_for
from okeybot.db.database import Database
from okeybot.db.shards import ShardSet
from okeybot.features.board.feature import board_feature
from okeybot.features.daily.feature import daily_ending, daily_feature, daily_section
from okeybot.features.daily.model import DailyContest
from okeybot.features.daily.service import Daily
from okeybot.features.daily.store import best_streak, record_daily_hand
from okeybot.features.learning.feature import learning_feature
from okeybot.features.learning.service import Reviews
from okeybot.features.lobby.feature import LobbyViews, lobby_feature
from okeybot.features.lobby.messages import LobbyPosts
from okeybot.features.lobby.service.gathering import Gathering
from okeybot.features.lobby.service.lobbies import Lobbies
from okeybot.features.moderation.feature import moderation_feature
from okeybot.features.moderation.service import Moderation, check_not_barred
from okeybot.features.onlookers.feature import onlookers_feature
from okeybot.features.onlookers.service import Onlookers
from okeybot.features.play.feature import play_feature
from okeybot.features.play.messages.all_tables import PlayMessages
from okeybot.features.play.messages.company import Companies
from okeybot.features.play.messages.deps import ContestEnding, MessageDeps
from okeybot.features.play.service.matches import Matches
from okeybot.features.play.service.racks import Racks
from okeybot.features.privacy.feature import privacy_feature
from okeybot.features.privacy.service import Privacy
from okeybot.features.scores.feature import scores_feature
from okeybot.features.scores.service import Records
from okeybot.features.scores.store.scoring import record_result
from okeybot.features.settings.feature import settings_feature
from okeybot.features.talk.feature import talk_feature
from okeybot.features.talk.service import TableTalk
from okeybot.features.tournaments.feature import tournament_section, tournaments_feature
from okeybot.features.tournaments.service.tournaments import Tournaments
from okeybot.features.tournaments.store import tournament_places
from okeybot.settings import Settings
from okeybot.tables import Contest, Walls
from okeybot.tables.clock import Pace


class App:
    """The use cases. They work without Discord."""

    def __init__(
        self,
        settings: Settings,
        *,
        pace: Pace | None = None,
        walls: Walls = shuffled,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
        processes: Callable[[Backend], Processes] = Processes,
    ) -> None:
        shards = ShardSet(settings.shards or 1, settings.shard_ids)
        database = Database(backend_for(settings.database_url, shards))
        self.core = core = Core(
            settings,
            database,
            processes(database.backend),
            pace or Pace(computer=settings.computer_delay),
            walls,
            now,
            recorders=[record_result, record_daily_hand],
            entry_checks=[partial(check_not_barred, database)],
        )
        self.records = Records(core, tournament_places=tournament_places, best_streak=best_streak)
        self.tournaments = Tournaments(core)
        moderator_checks = [self.tournaments.check_impartial]
        self.matches = Matches(core, moderator_checks)
        self.racks = Racks(core, self.matches)
        self.lobbies = Lobbies(core)
        self.gathering = Gathering(core)
        self.talk, self.onlookers = TableTalk(core), Onlookers(core)
        self.reviews = Reviews(core)
        self.daily = Daily(core)
        self.moderation = Moderation(core, moderator_checks, [self.tournaments.store.are_rivals])
        self.privacy = Privacy(core)
        core.tables.subscribe(
            self.records, self.matches, self.gathering, self.daily, self.tournaments
        )
        core.tables.subscribe(self.talk, self.onlookers)

    def features(self, chat: Chat) -> list[Feature]:
        """Build every feature, in an order in which each may use those before it."""
        endings: dict[type[Contest], ContestEnding] = {
            DailyContest: partial(daily_ending, self.daily, self.records.awards)
        }
        companies = Companies(chat.faces, self.records.awards, self.talk)
        messages = PlayMessages(
            MessageDeps(chat, self.racks, LobbyViews(chat), endings, self.records.awards, companies)
        )
        posts = LobbyPosts(chat, messages)
        return [
            settings_feature(chat, messages.setting_changed),
            scores_feature(chat, self.records),
            talk_feature(chat, self.talk, messages),
            play_feature(chat, self.matches, self.racks, messages, companies),
            lobby_feature(chat, self.lobbies, self.gathering, self.matches, messages, posts),
            onlookers_feature(chat, self.onlookers, self.gathering, messages, posts),
            board_feature(
                chat,
                [partial(daily_section, self.daily), partial(tournament_section, self.tournaments)],
            ),
            learning_feature(chat, self.lobbies, self.reviews),
            daily_feature(chat, self.daily, self.matches, messages),
            tournaments_feature(chat, self.tournaments, self.lobbies, self.gathering, messages),
            moderation_feature(chat, self.moderation, self.records),
            privacy_feature(chat, self.privacy),
        ]
