"""Keeps a table's board, panels and pings up to date."""
