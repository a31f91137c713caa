"""Tournaments: a module beside the tables, which it opens and listens to."""
