"""Every feature's store on one database, for tests of what is stored."""

from okeybot.app import App
from okeybot.cluster.peers import Peers
from okeybot.core.processes import Processes
from okeybot.core.store.names import NameStore
from okeybot.core.store.preferences import ServerStore
from okeybot.features.lobby.store import CallerStore
from okeybot.features.moderation.store import ModerationStore
from okeybot.features.privacy.store import erase
from okeybot.features.scores.store.records import ScoreStore
from okeybot.features.tournaments.store import TournamentStore
from okeybot.settings import Settings
from okeybot.tables import Person


class Store:
    def __init__(self, url, shards=None):
        ids, count = (shards.ids, shards.count) if shards else ((), None)
        settings = Settings.model_construct(database_url=url, shards=count, shard_ids=ids)
        self.app = App(settings, processes=Peers if ids else Processes)
        core = self.app.core
        self.open, self.close, self.peers = core.open, core.close, core.processes
        self.database = database = core.database
        self.watch, self.ping, self.location = (
            database.watch,
            database.ping,
            database.backend.location,
        )
        self.tables, self.people = core.table_store, core.people
        self.servers, self.callers = ServerStore(database), CallerStore(database)
        self.names, self.records = NameStore(database), ScoreStore(database)
        self.tournaments, self.rulings = TournamentStore(database), ModerationStore(database)
        self.export = self.app.privacy.export

    async def forget(self, person_id):
        await erase(self.database, person_id)
        self.people.keep(Person(person_id))
