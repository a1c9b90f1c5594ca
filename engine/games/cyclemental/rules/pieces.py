"""The small plain values that a game of Cyclémental is made of."""

from typing import Literal, NamedTuple

from engine.rules.entry import Step

QI = "qi"
NOBODY = -1
PICKED = 1
RESPONSES = ("nullify", "petrify", "deflect")  # the printed ones; `Ruleset.responses` adds any invented

# The steps of an effect that are still to do. Each has the seat that it applies to, or NOBODY if that
# follows from the play.
Pending = tuple[tuple[Step, int], ...]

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
    "peek",  # at the hand of targets[0]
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
    "mark",  # the card named by the verb will act on the seat; amount: for how many turns
    "mark-due",  # it does so now
    "reshuffle",
    "last-call",
    "win",
    "stalemate",
]


class Play(NamedTuple):
    """One link of the open chain. A mark that is acting is one too, with no cards."""

    verb: str
    player: int  # gets its benefit, and is who responses target
    owner: int  # whose hand its cards came from
    cards: tuple[str, ...]  # on the table until it has resolved or been cancelled
    target: int = NOBODY  # the player that it names
    receiver: int = NOBODY  # of a Hotpot

    @property
    def key(self) -> str:
        """Of the card or combo whose effect it has."""
        return self.cards[0] if self.verb == "attack" else self.verb


class Choice(NamedTuple):
    """An open question that is answered by picking cards."""

    verb: Literal["give", "discard", "take", "top", "keep"]
    source: Literal["hand", "pile", "deck", "shown", "table"]
    other: int = NOBODY  # who receives a gift, or whose hand is shown


def redirects(chain: tuple[Play, ...]) -> bool:
    """Whether the last response moves the play beneath it. Any other response cancels that play."""
    return chain[-1].verb == "deflect" and len(chain) == 2
