"""Clicks at a table: moves, options, votes and leaving."""
