"""Opening a table, finding one, and sitting down."""
