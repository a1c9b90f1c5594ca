"""Clicks and commands that look back: replays, statistics and feedback."""
