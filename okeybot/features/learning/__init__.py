"""The rule pages, the tutorials and the review."""
