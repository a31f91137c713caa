"""Several processes on one PostgreSQL database. A process that runs alone loads none of this."""
