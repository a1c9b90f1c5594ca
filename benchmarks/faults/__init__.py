"""People play while everything goes wrong, and then the bot's promises are checked."""

from .storm import Plan, Report, weather

__all__ = ["Plan", "Report", "weather"]
