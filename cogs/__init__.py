"""Slash commands and click routing, loaded as discord.py extensions.

Only what docs/architecture.md lists is public. Any other name may change in any version.
"""
