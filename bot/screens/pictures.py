"""Which picture a screen wants. Nothing is drawn until delivery asks for it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from hashlib import blake2s

from bot import art
from bot.screens.parts import Upload
from engine.core.rules import Rules
from engine.core.voice import Voice


def _named(what: str, *content: object) -> str:
    return f"{what}-{blake2s(repr(content).encode(), digest_size=8).hexdigest()}.{art.EXTENSION}"


def face(rules: Rules, key: str) -> art.Face:
    entry = rules.card_file.entries[key]
    price = rules.prices.get(key, 0)
    return art.Face(rules.game, key, entry.name, rules.brief(key), entry.kind, entry.element, price)


def hand_faces(rules: Rules) -> list[art.Face]:
    return [face(rules, key) for key, card in rules.card_file.cards.items() if card.kind != "event"]


def grouped(rules: Rules, cards: Iterable[str]) -> list[tuple[str, int]]:
    """Like cards with their count, in the card file's order."""
    copies = Counter(cards)
    return [(key, copies[key]) for key in rules.card_file.cards if key in copies]


@lru_cache(maxsize=4096)
def hand(rules: Rules, cards: tuple[str, ...]) -> Upload:
    def draw() -> bytes:
        return art.hand_picture([(face(rules, key), copies) for key, copies in grouped(rules, cards)])

    return Upload(
        _named("hand", hash(rules), cards), f"Your hand: {Voice(rules.card_file, ()).cards(cards)}", draw
    )


def card(rules: Rules, key: str) -> Upload:
    shown = face(rules, key)
    return Upload(_named("card", shown), f"{shown.name}: {shown.effect}", partial(art.card_picture, shown))


def cycle(rules: Rules) -> Upload:
    beats = rules.card_file.beats
    alt = " ".join(f"{one.title()} beats {' and '.join(map(str.title, two))}." for one, two in beats.items())
    return Upload(_named("cycle", beats), alt, partial(art.cycle_picture, beats))


def result(rules: Rules, winner: int | None, rows: Sequence[tuple[str, str]], caption: str) -> Upload:
    content = (rules.game, rules.card_file.title, winner, rows, caption)
    alt = f"Final standings after {caption}: " + "; ".join(f"{name}, {score}" for name, score in rows)
    return Upload(_named("result", *content), alt, partial(art.result_picture, *content))
