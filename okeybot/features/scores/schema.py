"""Results, and the running sums that are made of them."""

from typing import Any

from sqlalchemy import JSON, BigInteger, Boolean, Column, Date, Double, Index, Integer, Text

from okeybot.db.columns import (
    Moment,
    StoredOptions,
    counts,
    flags,
    key,
    needed,
    sql_table,
    table_key,
)
from okeybot.db.personal import personal


def _when() -> list[Column[Any]]:
    """The columns that say which boards a result went on. `day` is in the server's zone."""
    return [Column("day", Date), Column("season", Integer, nullable=False, server_default="1")]


hands = sql_table(
    "hands",
    table_key(),
    key("number", Integer),
    Column("finisher", Integer),
    *needed(Boolean, "pairs", "okey", "elden", "void", "with_people"),
    *needed(JSON, "changes", "scores"),
    Column("points", JSON),  # each with its reason
    *needed(Moment, "at"),
    *_when(),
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
# A match is here from its first finished hand or its first leaver, with the scores so far.
matches = sql_table(
    "matches",
    table_key(),
    Column("server_id", BigInteger),
    *needed(StoredOptions, "options"),
    *needed(JSON, "scores", "winners"),
    *needed(Boolean, "with_people"),
    *flags("void"),  # by a moderator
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
    *flags("late", "counted"),  # counted: in the running sums, as a match won or lost
    *counts("own_turns"),  # in a rated match
    *needed(Moment, "at"),
    *_when(),
    Index("match_seats_by_person", "person_id", "at", "table_id"),
    Index("match_seats_by_member", "person_id", "server_id", "at", "table_id"),
)
ratings = sql_table(
    "ratings",
    key("person_id"),
    key("server_id"),
    key("game", Text),
    key("number", Integer),  # the order of their rated matches
    *needed(BigInteger, "table_id"),
    *counts("serial"),  # the order of a server's ratings in one game
    *needed(Double, "points", "earned"),
    *counts("matches"),  # in this season
    *flags("established", "forfeit"),
    *needed(Integer, "before", "after"),
    *needed(Moment, "at"),
    *_when(),
    Index("ratings_by_table", "table_id"),
    Index("ratings_by_serial", "server_id", "game", "serial"),
)
# What each rating was made of, so that it can be worked out again.
duels = sql_table(
    "duels",
    key("person_id"),
    key("server_id"),
    key("game", Text),
    key("season", Integer),
    key("day", Date),
    key("serial", Integer),
    key("number", Integer),
    Column("rival_id", BigInteger),
    *needed(Double, "rival_points", "score"),
    Index("duels_by_serial", "server_id", "game", "serial"),
    Index("duels_by_rival", "rival_id"),
)
# After a void: the first match whose ratings have yet to be worked out again.
reratings = sql_table("reratings", key("server_id"), key("game", Text), *needed(Integer, "serial"))

# Closed seasons, and the top three of each of their boards.

seasons = sql_table("seasons", key("server_id"), key("number", Integer), *needed(Moment, "at"))
podiums = sql_table(
    "podiums",
    key("server_id"),
    key("season", Integer),
    key("number", Integer),
    *needed(Text, "game", "ranking"),
    *needed(Boolean, "with_people"),
    Column("person_id", BigInteger),
    *needed(Integer, "place", "wins", "matches", "hands_won", "hands"),
    Column("rating", Integer),
    Index("podiums_by_person", "person_id"),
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
    Column("rating", Integer),  # after their last rated match of the period, unless provisional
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
    *counts("pairs_okey", "showings", "expert_wins", "partner_wins", "sweeps", "comebacks"),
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
# Awards follow from results. This only says which table's last screen announced each.
awards_told = sql_table(
    "awards_told", key("person_id"), key("award", Text), *needed(BigInteger, "table_id")
)

personal("awards", awards_told.c.person_id)
personal("hands", hand_seats.c.person_id)
# In other people's history the seat stays a person's, and does not become a computer's.
personal("matches", match_seats.c.person_id, blank=["name"])
personal("ratings", ratings.c.person_id)
personal("rated_against", duels.c.person_id)
personal(None, duels.c.rival_id, blank=[])
personal("podiums", podiums.c.person_id, blank=[])
personal("standings", standings.c.person_id, board=True)
personal("totals", totals.c.person_id)
personal("against_computers", levels.c.person_id)
personal("head_to_head", rivals.c.person_id)
personal(None, rivals.c.rival_id)
