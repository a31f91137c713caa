"""What processes on PostgreSQL note for each other. None of it is worth copying."""

from sqlalchemy import Integer

from okeybot.db.columns import Moment, key, needed, sql_table

# Who had each shard last. A process that runs alone has shard 0 of 0.
holders = sql_table("holders", key("shard", Integer), *needed(Integer, "shards", "process"))
# The last login to the gateway, for each of Discord's `max_concurrency` buckets.
logins = sql_table("logins", key("bucket", Integer), *needed(Moment, "at"))

PASSING = (holders.name, logins.name)
