"""The playtest lab: watch many games, keep running sums, and answer a designer's questions from them."""
