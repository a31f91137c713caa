"""What a feature can hear of: the life of the process, of its tables, and of their people."""

from okeybot.tables import Table


class Subscriber:
    """Follows this process's tables. A method that is not async only notes what to do."""

    async def resume(self) -> None:
        """Schedule stored work again, after a restart."""

    async def stop(self) -> None:
        """Tidy up before a shutdown, once the clocks have stopped."""

    async def fill_in(self, table: Table) -> Table:
        """Add what this feature keeps of a table that has just been loaded, or has just closed."""
        return table

    def changed(self, table: Table, before: Table | None) -> None:
        """A change has been stored."""

    def warn(self, table: Table) -> None:
        """Time is running out for whoever the table waits for."""

    async def finish_taps(self, table: Table) -> None:
        """Wait for the awaited people's taps that came before their time was up."""

    def cut_off(self, table: Table) -> bool:
        """Whether someone whose time is up was kept from playing by no fault of theirs."""
        return False

    async def lose_place(self, **place: int) -> None:
        """A `channel_id` or a whole `server_id` is gone."""

    async def joined_server(self, server_id: int) -> None:
        """The bot has been added to a server."""

    async def barred(self, server_id: int, person_id: int) -> None:
        """A moderator has barred someone from a server's play."""

    async def voided(self, table_id: int) -> None:
        """A moderator has voided a match."""

    async def forget(self, person_id: int) -> None:
        """Keep nothing of this person, and store nothing more of them."""
