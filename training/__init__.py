"""Trains each game's `expert`. Run `python -m training`."""
