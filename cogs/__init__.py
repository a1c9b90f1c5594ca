"""Slash commands and click routing, loaded as discord.py extensions. Nothing here is public."""
