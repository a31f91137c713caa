"""Tournaments in Discord: the message of each, its threads, and its calls."""
