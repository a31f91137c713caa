"""The messages that a live table keeps up to date: its public one, racks and reminders."""
