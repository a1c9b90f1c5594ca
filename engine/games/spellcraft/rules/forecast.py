"""What a move would do, from public facts. Labels go by this."""

from typing import NamedTuple

from engine.core.events import HIDDEN
from engine.core.moves import Move
from engine.games.spellcraft.rules.effects import play_cards
from engine.games.spellcraft.rules.state import SpellcraftView
from engine.games.spellcraft.rules.tableau import Tableau


class Outcome(NamedTuple):
    """What a move does at once to its target and to its player."""

    damage: int = 0  # the most that it deals the target, shields included
    lost: int = 0  # the hit points that the target loses
    healed: int = 0
    shields: int = 0  # raised


def forecast(view: SpellcraftView, move: Move) -> Outcome:
    if move.verb != "play":
        return Outcome()
    events = preview(view, move).events
    return Outcome(
        damage=view.ruleset.cards[move.cards[0]].damage * len(move.cards) if move.targets else 0,
        lost=sum(event.amount for event in events if event.kind == "hit" and event.targets == move.targets),
        healed=sum(event.amount for event in events if event.kind == "heal" and event.seat == move.seat),
        shields=sum(event.amount for event in events if event.kind == "shield" and event.seat == move.seat),
    )


def preview(view: SpellcraftView, move: Move) -> Tableau:
    """The public part of the game right after a play, with the play's events. No effect reads a card."""
    hands = [[HIDDEN] * size for size in view.hand_sizes]
    del hands[move.seat][: len(move.cards)]
    after = Tableau(
        view.rules,
        seed=0,
        players=view.players,
        hands=hands,
        deck=[],
        discard=[],
        hp=list(view.hp),
        raised=list(view.raised),
        cracks=list(view.cracks),
        cosmic_deck=[],
        out=view.out,
        marks=view.marks,
        event=view.event,
        turn=view.turn,
        turns=view.turns,
    )
    play_cards(after, move)
    return after
