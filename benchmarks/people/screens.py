"""What a message is, judged by its controls, and what a click on one asks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from benchmarks.loopback import Control, Message
from bot.screens.steps import read_cards, read_gathered
from data.errors import Refusal
from engine.core.moves import Move

# The only wording that people rely on.
WARNING, COACHING = "⚠️", "💡"

_MOVING = ("move", "menu", "pay", "pick", "page")

Kind = Literal["board", "ping", "panel", "lobby", "ending", "other"]


@dataclass(frozen=True, slots=True)
class Screen:
    message: Message
    kind: Kind
    table: int  # 0 if it names none
    actions: dict[str, Control]
    moves: list[Control]
    ticket: str  # the question that its moves answer

    @classmethod
    def of(cls, message: Message) -> "Screen":
        actions, moves, table, ticket = {}, [], 0, ""
        for control in message.controls:
            action, number, detail = control.custom_id.split(":", 2)
            actions[action], table = control, table or int(number)
            if action in _MOVING and not control.disabled:
                ticket, _, step = detail.partition(":")
                if step:  # without one, it is Back
                    moves.append(control)
        return cls(message, _kind(message, actions), table, actions, moves, ticket)

    @property
    def awaited(self) -> bool:
        """Other tickets are for moves out of turn."""
        return self.ticket.isdecimal()


def _kind(message: Message, actions: dict[str, Control]) -> Kind:
    if "rematch" in actions:
        return "ending"
    if message.viewer is None:
        if "join" in actions or ("hand" in actions and len(actions) > 1):
            return "board"
        return "ping" if "hand" in actions else "other"
    if "options" in actions or "back" in actions or any(action in actions for action in _MOVING):
        return "panel"
    return "lobby" if "leave" in actions and "agree" not in actions else "other"


class Intent(NamedTuple):
    """The answer that a click gives. Several picked cards name neither a verb nor targets."""

    ticket: str
    verb: str | None
    cards: tuple[str, ...]
    targets: tuple[int, ...] | None

    def fits(self, moves: Sequence[Move]) -> bool:
        return (
            self.verb in (None, moves[0].verb)
            and self.cards == tuple(sorted(card for move in moves for card in move.cards))
            and self.targets in (None, moves[0].targets)
        )


def intent(game: str, custom_id: str, values: Sequence[str] = ()) -> Intent | None:
    """None for a click that only leads to a further step, or that means nothing."""
    try:
        action, _, ticket, detail = custom_id.split(":", 3)
        if action in ("pay", "pick"):
            cards = read_cards(game, [value[:1] for value in values])
            if action == "pay":
                return Intent(ticket, detail, cards, None)
            return Intent(
                ticket, None, tuple(sorted(cards + read_gathered(game, detail.split(":")[1]))), None
            )
        written = {"move": [detail], "menu": values}[action][0]
        verb, codes, targets = written.split(".")
        if verb.startswith("!"):
            return Intent(ticket, verb[1:], read_cards(game, codes), tuple(map(int, targets)))
    except (ValueError, LookupError, Refusal):
        pass
    return None
