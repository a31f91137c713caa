"""Handing someone their data, and erasing it."""
