"""The rule pages of each game."""
