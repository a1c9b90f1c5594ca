"""The protocol that every game follows, with its moves and events."""
