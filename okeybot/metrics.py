"""What `/metrics` reports. A label's values are few and fixed: never an id or a name."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3)

TABLES = Gauge("okeybot_tables", "Lobbies and running matches", ["stage"])
TAPS = Counter("okeybot_taps", "Commands, buttons, menus and forms", ["kind"])
TAPS_PASSED = Counter("okeybot_taps_passed", "Taps for another process's tables", ["outcome"])
TAP_TIME = Histogram(
    "okeybot_tap_seconds", "From a tap's arrival until Discord has its answer", buckets=_SECONDS
)
LOOP_LAG = Gauge("okeybot_loop_lag_seconds", "The recent wait for a thread and the event loop")
CALLS = Counter("okeybot_discord_calls", "Requests to Discord", ["token", "outcome"])
DATABASE_TIME = Histogram(
    "okeybot_database_seconds", "A read or a write, with its wait", ["kind"], buckets=_SECONDS
)
