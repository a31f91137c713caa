"""A folder for each feature. Its `feature.py` declares it, and `okeybot.app` lists it."""
