"""Card files, house rules, invented cards and editions, for any game."""
