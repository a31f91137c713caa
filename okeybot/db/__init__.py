"""Connections to SQLite or PostgreSQL, migrating, copying, and column types."""
