"""Teaches `expert` classic Okey. Run `python -m training`."""
