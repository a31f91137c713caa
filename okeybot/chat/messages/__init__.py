"""Messages that are kept up to date, and messages that call people."""
