"""Tournaments, which open tables and follow them."""
