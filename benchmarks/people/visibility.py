"""Who may see the cards of each kind of event, as docs/cyclemental.md and docs/spellcraft.md state it.

The engine marks each event with its audience. The audit ignores that mark and goes by this table, so that
it does not share a mistake of the engine's. A kind that is not listed shows its cards to nobody.
"""

from collections.abc import Callable, Collection

from engine.core.events import Event

_Seats = Callable[[Event[str]], Collection[int] | None]  # None is everyone, spectators included


def _everyone(event: Event[str]) -> None:
    return None


def _that_player(event: Event[str]) -> Collection[int]:
    return (event.seat,)


def _both_parties(event: Event[str]) -> Collection[int]:
    return (event.seat, *event.targets)


def _unless_from_the_deck(event: Event[str]) -> Collection[int] | None:
    """The pile and a hand shown by Ripple lie face up. What Calibrate finds does not."""
    return (event.seat,) if event.verb == "calibrate" else None


_WHO_SEES: dict[str, dict[str, _Seats]] = {
    "cyclemental": {
        **dict.fromkeys(("play", "swallow", "keep", "discard", "reveal"), _everyone),
        # "hand" is what a seat holds after Wheel of Karma or Vortex; "look" and "order" are Calibrate's.
        **dict.fromkeys(("draw", "hand", "look", "order"), _that_player),
        **dict.fromkeys(("give", "peek"), _both_parties),
        "take": _unless_from_the_deck,
    },
    "spellcraft": {
        **dict.fromkeys(("discard", "hit", "soak", "heal", "shield", "out", "event", "calm"), _everyone),
        "draw": _that_player,
    },
}


def cards_seen(game: str, event: Event[str], seat: int | None) -> set[str]:
    """The cards that an event tells this seat of. A play's name is public, and it may be a card's."""
    seats = _WHO_SEES[game].get(event.kind, lambda _: ())(event)
    play = "freeze" if event.kind == "skip" else event.verb
    return {play, *event.cards} if seats is None or seat in seats else {play}
