"""Clicks and commands that teach: the guide, the lesson, the coach and the daily puzzle."""
