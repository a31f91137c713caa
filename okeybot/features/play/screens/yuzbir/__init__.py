"""The part of the screens that is particular to 101."""
