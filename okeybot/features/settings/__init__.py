"""A person's and a server's settings, and presets."""
