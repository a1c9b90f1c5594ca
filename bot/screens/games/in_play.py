"""Which cards and combos a table's rules leave in the game, so that nothing else is taught."""

from functools import lru_cache

from engine.core.game import PLAYERS
from engine.games import GAMES
from engine.rules.resolved import Rules


@lru_cache(maxsize=256)
def in_play(rules: Rules) -> tuple[str, ...]:
    """In the card file's order."""
    cards, unplayable = rules.card_file, GAMES[rules.game].unplayable(rules)
    dealt = [key for key in cards.cards if any(rules.in_play(key, players) for players in PLAYERS)]
    return tuple(key for key in (*dealt, *cards.combos) if key not in unplayable)


def of_kind(rules: Rules, *kinds: str) -> list[str]:
    return [key for key in in_play(rules) if rules.card_file.entries[key].kind in kinds]


def elements_in_play(rules: Rules) -> set[str]:
    cards = rules.card_file.cards
    return {element for key in cards if rules.copies[key] for element in cards[key].elements}


def with_flavour(rules: Rules, key: str) -> str:
    """A card's rules text, and after it the designer's own line if it has one."""
    flavour = rules.card_file.flavour(key)
    return f"{rules.card_text(key)} “{flavour}”" if flavour else rules.card_text(key)
