"""What each click and command does, in folders that match those of `bot/screens/`."""
