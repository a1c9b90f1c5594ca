"""What a message is, judged by its controls, and what a click on one asks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from benchmarks.loopback import Control, Message
from benchmarks.loopback.model import COMPONENTS_V2
from bot.screens.play.controls import ACTIONS
from bot.screens.play.steps import BACK, read_cards, read_gathered
from data.errors import Refusal
from engine.core.moves import Move
from engine.rules.resolved import standard_rules

# The only wording that people rely on.
WARNING, COACHING = "⚠️", "💡"

Kind = Literal["board", "ping", "panel", "lobby", "ending", "page", "other"]


@dataclass(frozen=True, slots=True)
class Screen:
    """One version of a message, as a simulated person understands it."""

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
            if control.custom_id.count(":") < 2:  # a link
                continue
            action, number, detail = control.custom_id.split(":", 2)
            actions[action], table = control, table or int(number)
            if action in ACTIONS and not control.disabled:
                ticket, _, step = detail.partition(":")
                if not step.startswith(BACK):
                    moves.append(control)
        return cls(message, _kind(message, actions), table, actions, moves, ticket)

    @property
    def is_dead_end(self) -> bool:
        """It offers nothing, or only a new table in place of one that is gone."""
        return not self.message.controls or (self.kind == "ending" and not self.table)

    @property
    def awaited(self) -> bool:
        """Other tickets are for moves out of turn."""
        return self.ticket.isdecimal()


def _kind(message: Message, actions: dict[str, Control]) -> Kind:
    if "rematch" in actions or "new-table" in actions:
        return "ending"
    if message.viewer is None:
        if "join" not in actions and "hand" not in actions:
            return "other"
        return "board" if message.flags & COMPONENTS_V2 else "ping"
    if any(action in actions for action in ("options", "back", *ACTIONS)):
        return "panel"
    return "lobby" if "leave" in actions and "agree" not in actions else "other"


class Intent(NamedTuple):
    """The answer that a click gives. Cards picked from a menu name neither a verb nor targets."""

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
    rules = standard_rules(game)
    try:
        action, _, ticket, detail = custom_id.split(":", 3)
        if action == "move" and detail.startswith("!"):
            verb, codes, targets = detail[1:].partition(":")[0].split(".")
            return Intent(ticket, verb, read_cards(rules, codes), tuple(map(int, targets)))
        if action == "pick":
            gathered = read_gathered(rules, detail.partition(":")[2])
            picked = read_cards(rules, [value[:1] for value in values])
            return Intent(ticket, None, tuple(sorted(gathered + picked)), None)
    except (ValueError, LookupError, Refusal):
        pass
    return None
