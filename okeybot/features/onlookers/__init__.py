"""Those who stand by a table: the queue for a seat, and watching a player's rack."""
