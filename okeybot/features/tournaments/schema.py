"""Tournaments, their people and their rounds."""

from typing import Any

from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Index, Integer, Text

from okeybot.db.columns import Moment, StoredOptions, counts, flags, key, needed, sql_table
from okeybot.db.personal import personal


def _tournament_key() -> Column[Any]:
    return key("tournament_id", BigInteger, ForeignKey("tournaments.id", ondelete="CASCADE"))


tournaments = sql_table(
    "tournaments",
    key("id"),
    *needed(BigInteger, "server_id", "channel_id"),
    Column("organiser_id", BigInteger),
    Column("message_id", BigInteger),
    *needed(Text, "name", "language", "phase"),
    *needed(StoredOptions, "options"),
    *needed(Integer, "rounds", "most_hands", "overdue"),
    *needed(Boolean, "final"),
    *flags("final_if_many", "by_hand"),
    *counts("empty_nights"),
    Column("slot", Integer),
    Column("zone", Text),
    Column("lot", JSON),
    Column("posted_at", Moment),
    *needed(Moment, "since"),
    Column("deadline", Moment),
    Column("starts_at", Moment),
    Index("tournaments_by_server", "server_id", "phase", "since"),
    Index("tournaments_by_organiser", "organiser_id"),
)
entrants = sql_table(
    "entrants",
    _tournament_key(),
    key("arrival", Integer),
    Column("person_id", BigInteger),
    Column("name", Text),
    Column("wish_id", BigInteger),
    *needed(Boolean, "checked_in", "away"),
    Column("side", Integer),
    Column("out", Text),
    Column("place", Integer),  # these three follow from the fixtures, and are here for queries
    Column("points", Integer),
    Column("score", Integer),
    Index("entrants_by_person", "person_id"),
    Index("entrants_by_wish", "wish_id"),
)
fixtures = sql_table(
    "fixtures",
    _tournament_key(),
    key("round", Integer),
    key("number", Integer),
    *needed(BigInteger, "table_id"),
    Column("channel_id", BigInteger),
    *flags("void"),
    *needed(JSON, "sides", "scores", "absent"),
)
posts = sql_table(
    "tournament_posts",
    _tournament_key(),
    key("kind", Text),
    key("number"),
    *needed(BigInteger, "channel_id"),
    *needed(Moment, "at"),
    Column("discord_id", BigInteger),
)

personal("tournaments_organised", tournaments.c.organiser_id, blank=())
personal("tournaments", entrants.c.person_id, blank=("name", "wish_id"))
personal(None, entrants.c.wish_id, blank=())
