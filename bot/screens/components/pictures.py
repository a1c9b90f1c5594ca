"""Which picture a screen wants. Nothing is drawn until delivery asks for it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from hashlib import blake2s

from bot import art
from bot.art.styles import face_of
from bot.screens.components.builders import Upload
from engine.core.voice import Voice
from engine.language import current_language, listed, speaking, tr
from engine.rules.resolved import Rules


def upload(what: str, content: object, alt: str, draw: Callable[[], bytes]) -> Upload:
    """A picture in the reader's language, named by its `content`, whose repr is the same in every process."""
    language = current_language()

    def draw_in_language() -> bytes:
        with speaking(language):  # the painter's thread has none of its own
            return draw()

    digest = blake2s(repr((language, content)).encode(), digest_size=8).hexdigest()
    return Upload(f"{what}-{digest}.{art.EXTENSION}", alt, draw_in_language)


def face(rules: Rules, key: str) -> art.Face:
    return face_of(rules, key)


def hand_faces(rules: Rules) -> list[art.Face]:
    return [face(rules, key) for key, card in rules.card_file.cards.items() if card.kind != "event"]


def grouped(rules: Rules, cards: Iterable[str]) -> list[tuple[str, int]]:
    """Like cards with their count, in the card file's order."""
    copies = Counter(cards)
    return [(key, copies[key]) for key in rules.card_file.cards if key in copies]


def hand(rules: Rules, cards: tuple[str, ...], effects: tuple[tuple[str, str], ...] = ()) -> Upload:
    """`effects` pairs cards with what they do just now, in place of what they say."""
    return _hand(rules, cards, tuple(pair for pair in effects if pair[0] in cards), current_language())


@lru_cache(maxsize=4096)
def _hand(
    rules: Rules, cards: tuple[str, ...], effects: tuple[tuple[str, str], ...], language: str
) -> Upload:
    def draw() -> bytes:
        changed = {key: replace(face(rules, key), effect=effect) for key, effect in effects}
        return art.hand_picture(
            [(changed.get(key) or face(rules, key), n) for key, n in grouped(rules, cards)]
        )

    alt = tr("Your hand: {cards}", cards=Voice(rules.card_file, ()).cards(cards))
    return upload("hand", (_digest(rules), cards, effects), alt, draw)


@lru_cache(maxsize=256)
def _digest(rules: Rules) -> str:
    return blake2s(f"{rules.game}{rules.text}".encode(), digest_size=8).hexdigest()


def card(rules: Rules, key: str) -> Upload:
    shown = face(rules, key)
    alt = tr("{name}: {effect}", name=shown.name, effect=shown.effect)
    return upload("card", shown, alt, partial(art.card_picture, shown))


def cycle(rules: Rules) -> Upload:
    beats, name = rules.card_file.beats, rules.card_file.name
    alt = " ".join(
        tr("{element} beats {others}.", element=name(one), others=listed(map(name, beaten)))
        for one, beaten in beats.items()
    )
    return upload("cycle", beats, alt, partial(art.cycle_picture, beats, name))


def result(rules: Rules, winner: int | None, rows: Sequence[tuple[str, str]], caption: str) -> Upload:
    content = (rules.game, rules.card_file.title, winner, rows, caption)
    standings = "; ".join(f"{name}, {score}" for name, score in rows)
    alt = tr("Final standings after {turns}: {standings}", turns=caption, standings=standings)
    return upload("result", content, alt, partial(art.result_picture, *content))
