"""Pure values and steps."""
