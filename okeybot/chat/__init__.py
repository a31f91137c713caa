"""What all features share in Discord: the router, taps, live messages and parts of screens."""
