"""What a rival's play suggests that they lack. Unlike memory this can be wrong, since people bluff."""

from dataclasses import dataclass

from engine.core.events import HIDDEN
from engine.games.cyclemental.rules.view import CyclementalView


@dataclass(slots=True)
class _Tell:
    """Cards that a player seemed not to hold at some moment."""

    lacked: frozenset[str]
    gained: int = 0  # the unseen cards that have reached the hand since, which may be anything


def unlikely_cards(view: CyclementalView) -> list[list[frozenset[str]]]:
    """For each seat and each card of its hand that is not known, newest first, what it probably is not."""
    ruleset = view.ruleset
    # Nobody ends a turn holding a spell that simply draws more than itself.
    eager = frozenset(
        key
        for key, spell in ruleset.spells.items()
        if spell.sole_step == "draw" and spell.steps[0].amount > 1 + spell.costs_a_card
    )
    tells: list[list[_Tell]] = [[] for _ in range(view.players)]
    unanswered = None
    for event in view.events:
        seat, receiver = event.seat, event.targets[0] if event.kind == "give" else event.seat
        if event.kind == "play":
            unanswered = event.cards[0] if event.verb == "attack" else None
        elif event.kind == "give" and event.verb == "attack" and unanswered:
            tells[seat].append(_Tell(ruleset.counters[unanswered]))
            unanswered = None
        elif event.kind == "draw" and event.verb == "end":
            tells[seat].append(_Tell(eager))
        elif event.kind == "swap":
            other = event.targets[0]
            tells[seat], tells[other] = tells[other], tells[seat]
        elif event.kind == "redeal":
            tells = [[] for _ in tells]
        if event.kind in ("draw", "give"):
            for tell in tells[receiver]:
                tell.gained += event.cards.count(HIDDEN)
    return [
        [frozenset().union(*(tell.lacked for tell in told if tell.gained <= age)) for age in range(size)]
        for told, size in zip(tells, view.hand_sizes, strict=True)
    ]
