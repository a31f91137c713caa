"""Servers' boards, and the servers that have been greeted. Neither names a person."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Text

from okeybot.db.columns import Moment, counts, key, needed, sql_table

boards = sql_table(
    "boards",
    key("server_id"),
    *needed(Boolean, "enabled"),
    *needed(BigInteger, "channel_id"),
    *needed(Text, "language"),
    *needed(Moment, "played_at"),
    Column("morning", Date),
    Column("posted_in", BigInteger),
    Column("message_id", BigInteger),
    Column("sending_since", Moment),
    *counts("deletions"),
)
greetings = sql_table("greetings", key("server_id"))
