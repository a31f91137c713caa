"""Calls the next in the queue when a seat is kept for them."""

from okeybot.chat.context import Chat
from okeybot.core.subscriber import Subscriber
from okeybot.features.lobby.messages import LobbyPosts
from okeybot.features.lobby.model import LobbyPostKind
from okeybot.features.lobby.service.gathering import Gathering
from okeybot.features.onlookers.screens import offer_notice
from okeybot.tables import Role, Table, TableInfo, queueing
from okeybot.text import translator


class SeatOffers(Subscriber):
    def __init__(self, chat: Chat, gathering: Gathering, posts: LobbyPosts) -> None:
        self._scheduler, self._gathering, self._posts = chat.scheduler, gathering, posts

    def changed(self, table: Table, before: Table | None) -> None:
        if before is None:
            return
        waited = {each.id for each in before.info.queue if not each.offered_until}
        invited = () if table.match else table.info.people(Role.INVITED)
        kept_for = [e.id for e in queueing.offered(table.info)] + [e.id for e in invited]
        if people := [each for each in kept_for if each in waited]:
            key = self, table.id
            self._scheduler.start(self._scheduler.run(key, lambda: self._call(table.info, people)))

    async def _call(self, info: TableInfo, people: list[int]) -> None:
        # The table counts as the host, so that a leaver who comes and goes can pester nobody.
        if called := await self._gathering.to_mention(info.id, people):
            notice = offer_notice(info, called, translator(info.language))
            await self._posts.post(info, LobbyPostKind.SEAT_OFFER, info.channel_id, notice, called)
