"""What a classic rack is worth, learned from play. `python -m training` makes the weights."""
