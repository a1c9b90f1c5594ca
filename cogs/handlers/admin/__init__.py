"""What moderators do, and being forgotten."""
