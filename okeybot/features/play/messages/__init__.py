"""The messages that a table keeps up to date: its public one, racks and reminders."""
