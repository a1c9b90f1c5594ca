"""The reasons for refusing a move that every game shares."""

from collections.abc import Mapping, Sequence

from engine.core.moves import Move
from engine.language import tr
from engine.rules.card_file import CardFile


def out_of_play(move: Move, players: int, over: bool) -> str | None:
    if over:
        return tr("The game is over.")
    if any(not 0 <= seat < players for seat in (move.seat, *move.targets)):
        return tr("Seats run from 0 to {last}.", last=players - 1)
    return None


def not_held(cards: CardFile, hand: Sequence[str], needed: Mapping[str, int]) -> str | None:
    for card, copies in needed.items():
        held = hand.count(card)
        if held < copies:
            name = cards.name(card) if card in cards.entries else card
            if held:
                return tr("You hold only {n} {card}.", n=held, card=name)
            return tr("You hold no {card}.", card=name)
    return None
