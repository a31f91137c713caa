"""Finding the hand to review, without replaying any."""

from sqlalchemy import select

from okeybot.core.store.schema import entries
from okeybot.db.database import Database


async def hands_played_in(database: Database, table_id: int, seat: int) -> set[int]:
    """The numbers of a table's hands in which the person in this seat made a move.

    A draw does not count, since Quick draw makes it for someone who has walked off too.
    """
    line, by_them = entries.c.line, f"person {seat}"
    is_deal, is_own = line.like("deal %"), line.like(f"{by_them} %") & (line != f"{by_them} draw")
    query = select(is_deal).where(entries.c.table_id == table_id, is_deal | is_own)
    number, played = 0, set()
    for (dealt,) in await database.rows(query.order_by(entries.c.number)):
        if dealt:
            number += 1
        else:
            played.add(number)
    return played
