"""Clicks and commands before the deal: finding a table, opening one, and sitting down."""
