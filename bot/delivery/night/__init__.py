"""Keeps a game night's messages up to date, and opens its threads."""
