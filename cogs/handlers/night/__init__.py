"""The `night` command, and the clicks on a game night's messages."""
