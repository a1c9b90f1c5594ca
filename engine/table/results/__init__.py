"""How a game ends, and what that does to ratings and scores."""
