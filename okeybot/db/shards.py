"""Which servers are this process's, when several processes share a database."""

from dataclasses import dataclass

from okeybot.db.errors import StoreError


class WrongProcess(StoreError):
    """Only the process that runs `shard` may do this. Nothing has changed."""

    def __init__(self, shard: int) -> None:
        super().__init__(f"That is for the process that runs shard {shard}.")
        self.shard = shard


@dataclass(frozen=True)
class ShardSet:
    """The shards that this process runs, out of `count`. With none named, it runs alone."""

    count: int = 1
    ids: tuple[int, ...] = ()

    @property
    def alone(self) -> bool:
        return not self.ids

    @property
    def part(self) -> float:
        """This process's part of all the shards, and so of what Discord allows the whole bot."""
        return len(self.ids) / self.count or 1

    def shard_of(self, server_id: int | None) -> int:
        """A server's shard, as Discord divides them. Whatever is in no server is on shard 0."""
        return ((server_id or 0) >> 22) % self.count

    def owns(self, server_id: int | None) -> bool:
        return self.alone or self.shard_of(server_id) in self.ids

    def require(self, server_id: int | None) -> None:
        if not self.owns(server_id):
            raise WrongProcess(self.shard_of(server_id))


EVERYTHING = ShardSet()
