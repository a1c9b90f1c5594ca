"""Whole games of Spellcraft that fit what one seat has seen."""

from collections import Counter
from collections.abc import Callable
from random import Random

from engine.games.shared.unseen import unseen
from engine.games.spellcraft.rules.pieces import elements, events
from engine.games.spellcraft.rules.state import SpellcraftState, SpellcraftView


def imagine(view: SpellcraftView) -> Callable[[Random], SpellcraftState]:
    copies = view.rules.copies
    seen = [*view.hand, *view.discard, *(card for raised in view.raised for card, last in raised if last)]
    needed = sum(view.hand_sizes) - len(view.hand) + view.deck_size
    pool = unseen({card: copies[card] for card in elements(view.rules)}, seen, needed)
    unturned = _unturned(view)

    def deal(rng: Random) -> SpellcraftState:
        cards = sorted(pool, key=lambda _: rng.random())
        hands = [
            list(view.hand) if seat == view.seat else sorted(cards.pop() for _ in range(size))
            for seat, size in enumerate(view.hand_sizes)
        ]
        return SpellcraftState(
            view.rules,
            rng.getrandbits(64),
            view.players,
            hands,
            deck=cards[: view.deck_size],
            discard=list(view.discard),
            hp=list(view.hp),
            raised=list(view.raised),
            cracks=list(view.cracks),
            cosmic_deck=rng.sample(unturned, len(unturned)),
            out=view.out,
            marks=view.marks,
            cosmic_count=view.cosmic_count,
            event=view.event,
            event_seats=view.event_seats,
            turn=view.turn,
            turns=view.turns,
        )

    return deal


def _unturned(view: SpellcraftView) -> list[str]:
    """The event cards that have not come up since they were last shuffled."""
    whole = Counter({event: view.rules.copies[event] for event in events(view.rules)})
    left: Counter[str] = Counter()
    for event in view.events:
        if event.kind == "event":
            left = (left or whole) - Counter(event.cards)
    return list(left.elements())
