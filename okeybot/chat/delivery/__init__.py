"""Getting screens onto Discord: in time, in order and within its limits."""
