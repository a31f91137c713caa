"""Okey, the Turkish tile rummy, played in Discord."""
