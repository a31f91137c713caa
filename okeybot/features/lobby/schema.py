"""Who wants to be called, who may not be just now, and the messages that lobbies have posted."""

from sqlalchemy import BigInteger, Index, Text

from okeybot.db.columns import Moment, key, needed, sql_table, table_key
from okeybot.db.personal import personal

callers = sql_table(
    "callers", key("server_id"), key("person_id"), Index("callers_by_person", "person_id")
)
quiet_times = sql_table(
    "quiet_times",
    key("person_id"),
    key("mark", Text),  # a digest with the host's id, so that a host's erasure lifts no limit
    *needed(Moment, "until"),
)
lobby_posts = sql_table(
    "lobby_posts",
    table_key(),
    key("kind", Text),
    *needed(BigInteger, "channel_id", "message_id"),
    *needed(Moment, "since"),
)

personal("call_me", callers.c.person_id)
personal("not_to_be_called", quiet_times.c.person_id, hide=["mark"])
