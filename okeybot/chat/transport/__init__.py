"""Getting a screen onto Discord: in time, and within its limits."""
