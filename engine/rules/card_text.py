"""What a card says: its own wording, or else that of its steps, with a game's numbers filled in."""

from collections.abc import Mapping, Sequence
from typing import Literal

from engine.language import count_cards, tr, trn
from engine.rules.card_file import CardFile, Entry, Step

Length = Literal["brief", "text"]


def filled(template: str, amount: int, numbers: Mapping[str, object]) -> str:
    words = tr(template)
    if "{" not in words:
        return words
    shields = trn("{n} shield", "{n} shields", amount) if "{shields}" in words else ""
    return words.format_map({**numbers, "amount": amount, "cards": count_cards(amount), "shields": shields})


def from_steps(cards: CardFile, entry: Entry, effect: Sequence[Step], length: Length) -> str:
    kind = cards.kinds[entry.kind]
    parts = []
    if entry.costs_a_card:
        parts.append(tr("Discard 1") if length == "brief" else tr("Discard a card."))
    named = bool(kind.aim) and not entry.replaces
    for name, amount in effect:
        rule = cards.steps[name]
        later = getattr(rule.later, length) if named and rule.later else ""
        parts.append(filled(later or getattr(rule, length), amount, {}))
        named = named or bool(rule.aim)
    words = (" + " if length == "brief" else " ").join(parts)
    return tr(getattr(kind, length), effect=words) if getattr(kind, length) else words
