"""The services, wired together."""

from collections.abc import Callable
from datetime import UTC, datetime

from okeybot.service.admission import Admission
from okeybot.service.daily import Daily
from okeybot.service.gathering import Gathering
from okeybot.service.lag import LoopLag
from okeybot.service.lobbies import Lobbies
from okeybot.service.matches import Matches
from okeybot.service.moderation import Moderation
from okeybot.service.preferences import Preferences
from okeybot.service.presence import Presence
from okeybot.service.privacy import Privacy
from okeybot.service.racks import Racks
from okeybot.service.records import Records
from okeybot.service.reviews import Reviews
from okeybot.service.tables import TableService, shuffled
from okeybot.service.tournaments.desk import Tournaments
from okeybot.service.tournaments.director import Director
from okeybot.settings import Settings
from okeybot.store import Store
from okeybot.store.share import Share
from okeybot.tables import Walls
from okeybot.tables.clock import Pace


class App:
    def __init__(
        self,
        settings: Settings,
        *,
        pace: Pace | None = None,
        walls: Walls = shuffled,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.share = Share(settings.shards or 1, settings.shard_ids)
        self.owns = self.share.owns
        self.store = store = Store(settings.database_url, self.share)
        self.lag = LoopLag()
        pace = pace or Pace(computer=settings.computer_delay)
        self.tables = tables = TableService(store, pace, walls, now, self.lag)
        self.preferences = Preferences(store)
        self.admission = Admission(tables, settings.max_tables, self.lag)
        self.moderation = Moderation(store, tables)
        self.admission.checks.append(self.moderation.check_not_barred)
        self.lobbies = Lobbies(tables, self.admission, self.preferences)
        self.matches = Matches(store, tables)
        self.records = Records(store, tables)
        self.daily = Daily(store, tables, self.admission, self.share)
        self.records.sealed = self.daily.sealed
        self.director = Director(store, tables, self.lobbies, self.admission, self.share)
        self.tournaments = Tournaments(store, tables, self.admission, self.director)
        self.racks = Racks(tables, self.matches, self.preferences)
        self.gathering = Gathering(store, tables, self.preferences)
        self.presence = Presence(tables, self.preferences, self.records)
        self.reviews = Reviews(store, tables, self.records)
        self.privacy = Privacy(store, tables)
