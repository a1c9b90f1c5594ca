"""People play while everything goes wrong, and then the bot's promises are checked."""

from .storm import Plan, Report, weather, weather_apart

__all__ = ["Plan", "Report", "weather", "weather_apart"]
