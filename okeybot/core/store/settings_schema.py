"""The rows of people's and servers' settings."""

from sqlalchemy import BigInteger, Boolean, Column, Text

from okeybot.db.columns import (
    Moment,
    Names,
    OptionalOptions,
    Presets,
    StoredOptions,
    counts,
    flags,
    key,
    needed,
    sql_table,
)
from okeybot.db.personal import personal

people = sql_table(
    "people",
    key("id"),
    Column("language", Text),
    *needed(Text, "locale"),
    *needed(Boolean, "dm_rack", "reminders"),
    Column("dm_channel_id", BigInteger),
    Column("sorting", Text, nullable=False, server_default="runs"),
    *flags("keep_order"),
    Column("quick_draw", Boolean),
    Column("last_options", OptionalOptions),
    *flags("invitations", "face", "talk", default=True),
    *counts("tips"),
)

servers = sql_table(
    "servers",
    key("id"),
    Column("language", Text),
    *needed(StoredOptions, "options"),
    Column("chosen", Names),
    Column("presets", Presets),
    Column("default_preset", Text),
    Column("zone", Text, nullable=False, server_default="UTC"),
    Column("games_channel", BigInteger),
    *flags("threads", "zone_set"),
    Column("role", BigInteger),
    Column("called_at", Moment),
)


personal("settings", people.c.id)
