"""Playing at a table: the rack, the public table and the endings."""
