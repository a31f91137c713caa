"""Results: leaderboards, ratings, seasons, statistics and history."""
