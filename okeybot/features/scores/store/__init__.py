"""Reading and writing the rows."""
