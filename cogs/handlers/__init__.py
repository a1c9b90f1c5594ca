"""What each click and command does."""
