"""The ways in which creatures can pay for a combo."""

from collections.abc import Iterable, Mapping
from itertools import chain, combinations, combinations_with_replacement, product
from math import prod

from engine.games.cyclemental.rules.plays import Definition
from engine.games.cyclemental.rules.ruleset import Ruleset, ruleset
from engine.rules.resolved import Rules

Cards = tuple[str, ...]


def by_element(ruleset: Ruleset, hand: Iterable[str]) -> dict[str, Cards]:
    """A sorted hand's creatures under each element that they can pay as."""
    creatures: dict[str, Cards] = {}
    for card in hand:
        for element in ruleset.elements.get(card, ()):
            creatures[element] = (*creatures.get(element, ()), card)
    return creatures


def payments(ruleset: Ruleset, combo: Definition, creatures: Mapping[str, Cards]) -> list[Cards]:
    """Each different set of those creatures that pays the combo's price exactly."""
    if combo.element:
        return worth_exactly(ruleset.worth, creatures.get(combo.element, ()), combo.price)
    if combo.mix:
        parts = [
            worth_exactly(ruleset.worth, creatures.get(element, ()), price) for element, price in combo.mix
        ]
        found = [tuple(sorted(chain(*cards))) for cards in product(*parts)]
    else:
        singles = [
            [card for card in dict.fromkeys(held) if ruleset.worth[card] == 1] for held in creatures.values()
        ]
        found = [
            tuple(sorted(cards)) for some in combinations(singles, combo.price) for cards in product(*some)
        ]
    if not ruleset.has_multi_element:
        return found
    # A creature of several elements is listed under each, but it can be spent only once.
    held = {card: cards.count(card) for cards in creatures.values() for card in cards}
    return [cards for cards in dict.fromkeys(found) if all(cards.count(card) <= held[card] for card in cards)]


def worth_exactly(worth: Mapping[str, int], held: Cards, price: int) -> list[Cards]:
    copies = {card: held.count(card) for card in held}
    return [
        cards
        for size in range((price + 1) // 2, min(price, len(held)) + 1)  # no creature is worth more than 2
        for cards in combinations_with_replacement(copies, size)
        if sum(map(worth.__getitem__, cards)) == price
        and all(cards.count(card) <= copies[card] for card in cards)
    ]


def pays(ruleset: Ruleset, combo: Definition, cards: Cards) -> bool:
    # No price takes more cards than its number, and this keeps a long list from being searched.
    return len(cards) <= combo.price and cards in payments(ruleset, combo, by_element(ruleset, cards))


def affordable(ruleset: Ruleset, hand: Iterable[str]) -> list[str]:
    """The keys of the combos that a sorted hand can pay for."""
    creatures = by_element(ruleset, hand)
    return [key for key in ruleset.prices if payments(ruleset, ruleset.plays[key], creatures)]


def count_payments(rules: Rules) -> int:
    """In how many ways the whole deck could pay for all the combos, without listing them."""
    compiled = ruleset(rules)
    return sum(count_for(compiled, compiled.plays[key]) for key in rules.prices)


def count_for(ruleset: Ruleset, combo: Definition) -> int:
    """The same for one combo. It is too high where a creature has several elements."""
    if combo.element:
        return _count_worth(ruleset, combo.element, combo.price)
    if combo.mix:
        return prod(_count_worth(ruleset, element, price) for element, price in combo.mix)
    singles = [_count_worth(ruleset, element, 1) for element in ruleset.combos]
    return sum(map(prod, combinations(singles, combo.price)))


def _count_worth(ruleset: Ruleset, element: str, price: int) -> int:
    ways = [1] + [0] * price  # to pay each amount with the kinds of creature counted so far
    for card, elements in ruleset.elements.items():
        if element in elements:
            worth, copies = ruleset.worth[card], ruleset.copies[card]
            ways = [
                sum(ways[total - n * worth] for n in range(min(copies, total // worth) + 1))
                for total in range(price + 1)
            ]
    return ways[price]
