"""People play while everything goes wrong, and then the bot's promises are checked."""

from .storm import Plan, Report, run, run_apart

__all__ = ["Plan", "Report", "run", "run_apart"]
