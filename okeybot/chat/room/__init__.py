"""The messages that a live table keeps up to date: its board, racks and reminders."""
