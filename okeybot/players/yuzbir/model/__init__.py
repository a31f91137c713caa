"""The learned model of 101: the margin to expect from a rack and a table."""
