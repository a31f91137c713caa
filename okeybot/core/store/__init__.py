"""The rows of tables in play, of settings and of names."""
