"""Turning the counts into figures with their uncertainty, and the figures into sentences."""
