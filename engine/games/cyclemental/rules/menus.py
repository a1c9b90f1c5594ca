"""Ready-made moves. Building each once and sharing it is most of the rules' speed.

Every cached value holds a few moves for each card at most, so a cache's length bounds its size.
"""

from functools import lru_cache

from engine.core.moves import Move


class Menu:
    """The moves that one seat makes most, ready to be looked up by card."""

    def __init__(self, cards: tuple[str, ...], seat: int, players: int) -> None:
        self._source = cards, seat, players
        self.end, self.passing, self.nullify = Move(seat, "end"), Move(seat, "pass"), Move(seat, "nullify")
        self.keeps = (Move(seat, "keep-attack"), Move(seat, "keep-defence"))
        self.attacks = {card: at_each_rival(seat, "attack", (card,), players) for card in cards}
        self.one_card = {
            verb: {card: shared_move(seat, verb, (card,), ()) for card in cards}
            for verb in ("counter", "give", "discard", "take", "top")
        }

    def __reduce__(self) -> tuple[object, ...]:
        # A copy of a game, deep or in another process, shares its menus.
        return menu, self._source


@lru_cache(maxsize=128)
def menu(cards: tuple[str, ...], seat: int, players: int) -> Menu:
    return Menu(cards, seat, players)


@lru_cache(maxsize=8192)
def shared_move(seat: int, verb: str, cards: tuple[str, ...], targets: tuple[int, ...]) -> Move:
    return Move(seat, verb, cards, targets)


@lru_cache(maxsize=8192)
def at_each_rival(seat: int, verb: str, cards: tuple[str, ...], players: int) -> tuple[Move, ...]:
    return tuple(Move(seat, verb, cards, (other,)) for other in range(players) if other != seat)


@lru_cache(maxsize=256)
def by_discard(menu: Menu, aimed: tuple[Move, ...]) -> dict[str, tuple[Move, ...]]:
    """For each card, those moves of a spell with that card as the one discarded for it."""
    return {
        card: tuple([Move(seat, verb, (card,), targets) for seat, verb, _, targets in aimed])
        for card in menu.attacks
    }
