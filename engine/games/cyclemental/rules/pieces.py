"""The small plain values that a game of Cyclémental is made of."""

from typing import Literal, NamedTuple

QI = "qi"
NOBODY = -1
PICKED = 1
RESPONSES = ("nullify", "petrify", "deflect")

EventKind = Literal[
    "turn",
    "play",  # amount: its depth in the chain
    "draw",  # amount: PICKED for cards chosen among those looked at
    "give",  # to targets[0]
    "discard",
    "take",  # from the hand of targets[0], or else from the pile
    "look",  # at the top of the deck
    "order",  # a card put back after looking
    "reveal",
    "swap",
    "redeal",
    "hand",  # the seat's whole hand after a swap or a redeal
    "cancel",  # the seat's play, by targets[0]
    "deflect",  # the seat's play now names targets[0]
    "keep",
    "quicksand",
    "swallow",  # the seat's attack, by the Quicksand of targets[0]
    "freeze",
    "skip",
    "reshuffle",
    "last-call",
    "win",
    "stalemate",
]


class Play(NamedTuple):
    """One link of the open chain."""

    verb: str
    player: int  # gets its benefit, and is who responses target
    owner: int  # whose hand its cards came from
    cards: tuple[str, ...]  # on the table until it has resolved or been cancelled
    target: int = NOBODY  # the player that it names
    receiver: int = NOBODY  # of a Hotpot


class Choice(NamedTuple):
    verb: Literal["give", "discard", "take", "top", "keep"]
    source: Literal["hand", "pile", "deck", "shown", "table"]
    other: int = NOBODY  # who receives a gift, or whose hand is shown


def redirects(chain: tuple[Play, ...]) -> bool:
    """Whether the last response moves the play beneath it. Any other response cancels that play."""
    return chain[-1].verb == "deflect" and chain[-2].verb not in RESPONSES
