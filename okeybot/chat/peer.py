"""The Discord client of a process that runs some of the shards, while others run the rest."""

from typing import Any

from okeybot.chat.bot import ShardedOkeyBot
from okeybot.chat.pulse import Pulse
from okeybot.chat.transport.passed import PassedInteraction
from okeybot.settings import Settings


class PeerOkeyBot(ShardedOkeyBot):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, shard_ids=list(settings.shard_ids))
        self._peers = self.app.tables.peers
        self._pulse = Pulse(self.frontend)
        self._buckets = 1

    async def setup_hook(self) -> None:
        _shards, _gateway, starts = await self.http.get_bot_gateway()
        self._buckets = starts["max_concurrency"]
        if not self.app.share.owns(None):
            self._peers.handlers["set up"] = lambda _nothing: self._set_up_application()
        await super().setup_hook()

    async def _load_emojis(self, *, upload: bool) -> None:
        await super()._load_emojis(upload=upload)
        if upload:  # the others may have looked too early
            await self._peers.tell_all("set up")

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await self._peers.wait_to_log_in((shard_id or 0) % self._buckets)

    async def on_shard_connect(self, shard_id: int) -> None:
        await super().on_shard_connect(shard_id)
        self.frontend.relay.accept(shard_id, self._serve_passed)
        if shard_id == 0:
            await self._pulse.beat()

    async def _serve_passed(self, packed: dict[str, Any]) -> None:
        interaction: Any = PassedInteraction(self, packed)
        if interaction.custom_id:
            return await self._buttons.tapped(interaction)
        (typed,) = interaction.data["options"]
        okey: Any = self.tree.get_command(interaction.data["name"])
        values = {each["name"]: each["value"] for each in typed.get("options", ())}
        await okey.get_command(typed["name"]).callback(interaction, **values)
