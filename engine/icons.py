"""The small picture that stands for a card or a mark in messages and on buttons.

Each is a Unicode emoji until the bot has uploaded its own art to Discord (`bot/icons.py`). From then on
it is Discord's markup for that upload, such as `<:cy_fire_1:1234>`. Discord draws the markup in message
text and in a control's `emoji`, but not in a label, a placeholder or a form.

The uploads belong to the Discord application, so one set serves the whole process.
"""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from engine.rules.card_file import CardFile


class Mark(StrEnum):
    """Something shown beside a player or a move that is not a card. The value is its Unicode emoji."""

    QI = "☯️"
    QI_MISSING = "▫️"  # an empty pip, for Qi still needed to win
    CARDS = "🎴"  # a card's back, beside the size of a hand
    ATTACK = "⚔️"
    FROZEN = "❄️"
    QUICKSAND = "⏳"
    DELAYED = "⏱️"  # an effect that happens in later turns
    HEALTH = "❤️"
    HEALTH_LOST = "🖤"
    SHIELD = "🛡️"
    SHIELD_CRACKED = "💢"


class CardIcon(NamedTuple):
    """Names the icon of a printed card or combo."""

    title: str  # of the game
    key: str


class KindIcon(NamedTuple):
    """Names the icon of invented cards that have no element."""

    kind: str


Icon = Mark | CardIcon | KindIcon

_uploaded: dict[Icon, str] = {}


def card_icon(cards: CardFile, key: str) -> str:
    """The icon of a card or a combo. An invented one has that of its element, or else of its kind."""
    entry = cards.entries[key]
    if not entry.invented:
        return _uploaded.get(CardIcon(cards.title, key), entry.emoji)
    icon = CardIcon(cards.title, entry.element) if entry.element else KindIcon(entry.kind)
    return _uploaded.get(icon, entry.emoji)


def mark_icon(mark: Mark) -> str:
    return _uploaded.get(mark) or mark.value


def use_icons(uploaded: Mapping[Icon, str]) -> None:
    """Show exactly these uploads from now on, and Unicode emoji for all other icons."""
    _uploaded.clear()
    _uploaded.update(uploaded)
