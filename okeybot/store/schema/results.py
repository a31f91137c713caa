"""Results, and the running sums that are made of them."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Index, Integer, Text

from okeybot.store.schema.columns import (
    Moment,
    StoredOptions,
    counts,
    key,
    needed,
    sql_table,
    table_key,
)

EVERYWHERE = 0  # the scope that sums up every server and the tables of none

names = sql_table("names", key("person_id"), key("server_id"), *needed(Text, "name"))

hands = sql_table(
    "hands",
    table_key(),
    key("number", Integer),
    Column("finisher", Integer),
    *needed(Boolean, "pairs", "okey", "elden", "void", "with_people"),
    *needed(JSON, "changes", "scores"),
    *needed(Moment, "at"),
)
hand_seats = sql_table(
    "hand_seats",
    table_key(),
    key("number", Integer),
    key("person_id"),
    *needed(Integer, "seat"),
    *needed(Moment, "at"),
    Index("hand_seats_by_person", "person_id", "at"),
)
matches = sql_table(
    "matches",
    table_key(),
    Column("server_id", BigInteger),
    *needed(StoredOptions, "options"),
    *needed(JSON, "scores", "winners"),
    *needed(Boolean, "with_people"),
    *needed(Moment, "at"),
)
match_seats = sql_table(
    "match_seats",
    table_key(),
    key("arrival", Integer),
    Column("person_id", BigInteger),  # neither id nor name for someone who was forgotten
    Column("name", Text),
    Column("server_id", BigInteger),
    *needed(Integer, "seat"),
    *needed(Boolean, "won", "gave_up"),
    *needed(Moment, "at"),
    Index("match_seats_by_person", "person_id", "at", "table_id"),
    Index("match_seats_by_member", "person_id", "server_id", "at", "table_id"),
)
ratings = sql_table(
    "ratings",
    key("person_id"),
    key("server_id"),
    key("game", Text),
    key("number", Integer),  # their first rated match is 1
    *needed(BigInteger, "table_id"),
    *needed(Double, "mu", "sigma"),
    *needed(Integer, "before", "after"),
    *needed(Moment, "at"),
    Index("ratings_by_table", "table_id"),
)

# Running sums, so that no screen has to add up results. A scope is a server's id or EVERYWHERE.

BOARD = ("server_id", "game", "with_people", "period")
standings = sql_table(
    "standings",
    key("person_id"),
    key("server_id"),
    key("game", Text),
    key("with_people", Boolean),
    key("period", Text),
    *counts("wins", "matches", "hands_won", "hands"),
    Column("rating", Integer),  # after their last rated match of the period
    Index("standings_by_wins", *BOARD, "wins", "hands_won", "person_id"),
    Index("standings_by_rating", *BOARD, "rating", "person_id"),
)
totals = sql_table(
    "totals",
    key("person_id"),
    key("scope"),
    *counts("listed"),  # the length of their history, which has single hands too
    *counts("matches", "wins", "streak", "best_streak", "hands", "hands_won"),
    *counts("finishes", "pairs", "okey", "elden", "plain"),
)
levels = sql_table(
    "levels", key("person_id"), key("scope"), key("level", Text), *counts("matches", "wins")
)
rivals = sql_table(
    "rivals",
    key("person_id"),
    key("scope"),
    key("rival_id"),
    *counts("matches", "ahead", "behind"),
    Index("rivals_by_rival", "rival_id"),
)
