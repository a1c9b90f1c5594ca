"""Marks: the steps with `turns` that wait beside a player until their turn starts."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.core.events import Event
from engine.core.voice import Voice
from engine.language import trn
from engine.rules.entry import Step

_MOST_LABELS = 3


class LastingStep(NamedTuple):
    """One mark. Marks are public."""

    seat: int  # the player whom it affects, at the start of whose turns it happens
    card: str  # the key of the card or combo that left it
    player: int  # who played that card
    step: Step
    turns: int  # how many more times it happens
    since: int  # the number of the turn in which it was left or last happened, counted from 0


def next_due(marks: tuple[LastingStep, ...], seat: int, turn: int) -> LastingStep | None:
    """The oldest of a seat's marks that has yet to happen in this turn."""
    return next((mark for mark in marks if mark.seat == seat and mark.since < turn), None)


def counted_down(marks: tuple[LastingStep, ...], mark: LastingStep, turn: int) -> tuple[LastingStep, ...]:
    """The marks once this one has happened."""
    index = marks.index(mark)
    left = [mark._replace(turns=mark.turns - 1, since=turn)] if mark.turns > 1 else []
    return (*marks[:index], *left, *marks[index + 1 :])


def mark_labels(marks: Iterable[LastingStep], seat: int, voice: Voice) -> list[str]:
    """A few short labels for a seat's marks: each card once, with the most turns that it has left."""
    turns: dict[str, int] = {}
    for mark in marks:
        if mark.seat == seat:
            turns[mark.card] = max(turns.get(mark.card, 0), mark.turns)
    labels = [
        trn("{card} ({n} turn)", "{card} ({n} turns)", n, card=voice.card(card)) for card, n in turns.items()
    ]
    hidden = len(labels) - _MOST_LABELS
    return labels if hidden <= 0 else [*labels[:_MOST_LABELS], f"+{hidden}"]


def tell_mark(event: Event[str], voice: Voice) -> str:
    """The sentence for a "mark" event, whose verb is the card and whose amount is its turns."""
    return trn(
        "{card} will act on {whom} for {n} turn.",
        "{card} will act on {whom} for {n} turns.",
        event.amount,
        card=voice.card(event.verb),
        whom=voice.whom(event.seat),
    )
