"""A sample of every screen, and the rules that each must keep. See `python -m testkit.screens`."""
