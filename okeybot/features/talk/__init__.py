"""Table talk: fixed phrases and tea, kept in memory and apart from the game."""
