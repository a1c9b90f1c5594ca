"""Long lists, a page at a time."""

from collections.abc import Callable
from typing import NamedTuple

from bot.screens.components.builders import Button, button
from engine.language import tr


class Page(NamedTuple):
    """One page of a list. Pages are counted from 0."""

    number: int
    size: int

    @property
    def places(self) -> slice:
        return slice(self.number * self.size, (self.number + 1) * self.size)

    def within(self, length: int) -> "Page":
        """The last page instead, if the list has shrunk since its button was drawn."""
        return self._replace(number=min(self.number, max(length - 1, 0) // self.size))

    def buttons(self, length: int, custom_id: Callable[[int], str]) -> list[Button]:
        """To the pages before and after this one, given the id of a button that leads to a page."""
        before = [button(tr("Previous"), custom_id(self.number - 1), emoji="◀️")] if self.number else []
        after = [button(tr("Next"), custom_id(self.number + 1), emoji="▶️")]
        return before + after if self.places.stop < length else before
