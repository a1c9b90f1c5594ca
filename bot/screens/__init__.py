"""How a table looks: pure functions from a view to components and pictures."""
