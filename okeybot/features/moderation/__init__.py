"""What moderators can do about a member or a match."""
