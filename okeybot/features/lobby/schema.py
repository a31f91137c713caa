"""Who wants to be called when a lobby looks for players."""

from sqlalchemy import Index

from okeybot.db.columns import key, sql_table
from okeybot.db.personal import personal

callers = sql_table(
    "callers", key("server_id"), key("person_id"), Index("callers_by_person", "person_id")
)


personal("call_me", callers.c.person_id)
