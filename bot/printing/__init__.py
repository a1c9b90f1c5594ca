"""A game's deck and a summary of its rules as a PDF, for a prototype on paper."""
