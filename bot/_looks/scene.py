"""A table as one reader may see it at one moment: all that a screen is drawn from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot._looks.games import LOOKS
from bot._looks.ids import control
from bot._looks.look import Look
from bot._looks.names import told_apart
from engine._core.game import Game, View
from engine._core.voice import Voice
from engine._games import GAMES
from engine._table.sheet import FORGOTTEN, Sheet
from engine._table.table import Table

# Enough for the few sentences that a board or a panel tells.
RECENT_EVENTS = 16


def seat_names(sheet: Sheet) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Each seat's name as a label, and as markdown."""
    # A seat keeps its leaver's name, or the log would credit their moves to a stranger.
    left = {leaver.seat: leaver.name or FORGOTTEN for leaver in sheet.leavers}
    return told_apart(
        tuple(
            left.get(index, seat.name) if seat.holder == "computer" else seat.name
            for index, seat in enumerate(sheet.seats)
        )
    )


@dataclass
class Scene:
    sheet: Sheet
    reader: int | None
    dealt: View | None
    deadline: float | None = None
    closes_at: float | None = None

    @classmethod
    def of(cls, table: Table, reader: int | None, events: int | None = RECENT_EVENTS) -> "Scene":
        view = table.view(reader, events) if table.public else None
        return cls(table.sheet, reader, view, table.countdown.shown, table.closes_at)

    @property
    def view(self) -> View:
        assert self.dealt
        return self.dealt

    @property
    def game(self) -> Game:
        return GAMES[self.sheet.rules.game]

    @property
    def look(self) -> Look[Any]:
        return LOOKS[self.sheet.rules.game]

    @cached_property
    def voice(self) -> Voice:
        """For text, which is markdown."""
        return Voice(self.sheet.rules.card_file, seat_names(self.sheet)[1], self.reader, emoji=True)

    @cached_property
    def label_voice(self) -> Voice:
        """For buttons and menus, which show their text as it is."""
        return Voice(self.sheet.rules.card_file, seat_names(self.sheet)[0], self.reader)

    @property
    def title(self) -> str:
        cards = self.sheet.rules.card_file
        return f"{cards.emoji} {cards.title}"

    @property
    def table_name(self) -> str:
        return f"table {self.sheet.id % 0x10000:04X}"

    def control(self, action: str, *detail: object) -> str:
        return control(action, self.sheet.id, *detail)
