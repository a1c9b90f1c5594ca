"""All that a screen is drawn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.screens.components.ids import control
from bot.screens.components.names import told_apart
from bot.screens.games import PRESENTATIONS
from bot.screens.presentation import Presentation
from data.naming import table_name
from engine.computers import Level
from engine.core.game import Game, View
from engine.core.voice import Voice
from engine.games import GAMES
from engine.language import tr
from engine.table.info import FORGOTTEN, TableInfo
from engine.table.table import Table

RECENT_EVENTS = 16  # enough for the few sentences that a board tells
_MOST_NEWS = 200  # events; a panel has no room for more, and the Log has the rest


def seat_names(info: TableInfo) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Each seat's name as a label, and as markdown."""
    # A seat keeps its leaver's name, or the log would credit their moves to a stranger.
    left = {leaver.seat: leaver.name or tr(FORGOTTEN) for leaver in info.leavers}
    return told_apart(
        tuple(
            left.get(index, seat.name) if seat.holder == "computer" else seat.name
            for index, seat in enumerate(info.seats)
        )
    )


@dataclass
class Scene:
    """A table as one reader may see it at one moment. Screens are pure functions of this.

    The reader is a seat, or None for a public message. Its view of the game hides what they may not know.
    """

    info: TableInfo
    reader: int | None
    dealt: View | None  # None before the deal
    deadline: float | None = None
    closes_at: float | None = None
    lesson: Sequence[str] = ()  # a lesson's own words, which take the place of the coaching
    next_level: Level | None = None  # offered to a lone player who has won often enough

    @classmethod
    def of(cls, table: Table, reader: int | None, events: int | None = RECENT_EVENTS) -> "Scene":
        view = table.view(reader, events) if table.public else None
        return cls(table.info, reader, view, table.deadline, table.closes_at)

    @classmethod
    def of_panel(cls, table: Table, reader: int | None) -> "Scene":
        """With the events since the reader's last move."""
        news = 0 if reader is None else table.events_since_move(reader)
        return cls.of(table, reader, min(news, _MOST_NEWS))

    @property
    def view(self) -> View:
        assert self.dealt
        return self.dealt

    @property
    def is_bystander(self) -> bool:
        """Whether the reader only watches this turn. Someone alone with computers is shown every move."""
        view, info = self.view, self.info
        is_involved = self.reader == view.turn or self.reader in view.asked
        return info.is_open and not info.paused and not is_involved and len(info.humans) > 1

    @property
    def game(self) -> Game:
        return GAMES[self.info.rules.game]

    @property
    def presentation(self) -> Presentation[Any]:
        return PRESENTATIONS[self.info.rules.game]

    @cached_property
    def voice(self) -> Voice:
        """For text, which is markdown."""
        return Voice(self.info.rules.card_file, seat_names(self.info)[1], self.reader, emoji=True)

    @cached_property
    def label_voice(self) -> Voice:
        """For buttons and menus, which show their text as it is."""
        return Voice(self.info.rules.card_file, seat_names(self.info)[0], self.reader)

    @property
    def title(self) -> str:
        cards = self.info.rules.card_file
        return f"{cards.emoji} {cards.title}"

    @property
    def table_name(self) -> str:
        # Translators: This is the {table} of "Log of {table}" and the like, and also stands alone.
        return tr("table {name}", name=table_name(self.info.id))

    def control(self, action: str, *detail: object) -> str:
        return control(action, self.info.id, *detail)
