"""The one write path for tables, with admission, the scheduler and locks. No Discord."""
