"""How a game night looks: its public messages, each player's own view, and the director's desk."""
