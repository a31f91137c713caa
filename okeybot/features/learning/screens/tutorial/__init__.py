"""A guided hand of each game on the real rack screen. Its buttons carry all of its state."""
