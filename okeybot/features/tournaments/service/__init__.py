"""The use cases. No Discord."""
