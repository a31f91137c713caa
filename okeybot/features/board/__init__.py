"""A server's board, and the bot's hello."""
