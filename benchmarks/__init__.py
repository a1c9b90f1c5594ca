"""Measurements of speed, memory and endurance. Not installed with the bot."""
