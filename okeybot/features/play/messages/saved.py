"""Where a lasting message is, kept so that it is edited after a restart or a pause."""

from contextlib import suppress

from okeybot.chat.transport.refs import MessageRef
from okeybot.core.store.tables import TableStore
from okeybot.db.errors import StoreError
from okeybot.tables import Address

PUBLIC = 0  # in place of a rack's owner


class SavedAddress:
    def __init__(self, store: TableStore, table_id: int, owner: int) -> None:
        self._tables, self._table_id, self._owner = store, table_id, owner
        self._address: Address | None = None
        self._read = False

    async def recall(self) -> MessageRef | None:
        """Load the message's stored address; later calls return None."""
        if self._read:
            return None
        self._address = (await self._tables.addresses(self._table_id)).get(self._owner)
        self._read = True
        return MessageRef(self._address) if self._address else None

    async def remember(self, ref: MessageRef | None) -> None:
        """Store the message's address. If that fails, a restart merely posts it again."""
        address = ref.address if ref and not ref.ephemeral else None
        if address != self._address:
            with suppress(StoreError):
                await self._tables.remember(self._table_id, self._owner, address)
                self._address = address
