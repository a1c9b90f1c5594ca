"""The root of every error that is meant to be read by a person."""


class Refusal(Exception):
    """Something was refused and nothing changed. The message says why, and is shown as it is."""
