"""A public message that is posted once and never edited."""

from collections.abc import Callable
from typing import NamedTuple

from bot.screens.components.builders import Message


class Announcement(NamedTuple):
    """A reminder, a warning or a piece of news from a table or a night.

    `key` tells it from every other announcement of that table or night, so that it is posted only once.
    `draw` is called just before posting, in the server's language.
    """

    key: str
    channel_id: int
    draw: Callable[[], Message]
