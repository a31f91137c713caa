"""Screens, each a function of what its viewer may know."""
