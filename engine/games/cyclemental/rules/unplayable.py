"""Numbers that are allowed, but leave a card or a combo with no way to be played."""

from collections import Counter

from engine.games.cyclemental.rules.ruleset import ruleset
from engine.language import tr
from engine.rules.resolved import Rules


def warnings(rules: Rules) -> dict[str, str]:
    cards, compiled = rules.card_file, ruleset(rules)
    creatures: Counter[tuple[str, int]] = Counter()
    for card, element in compiled.element.items():
        creatures[element, compiled.worth[card]] += rules.copies[card]
    found = {}
    for key, combo in cards.combos.items():
        price, name = rules.prices[key], cards.name(key)
        if combo.element is None:
            if sum(bool(creatures[element, 1]) for element in cards.beats) < price:
                found[key] = tr(
                    "{card} cannot be played: it takes {n} different elements, and the deck has fewer.",
                    card=name,
                    n=price,
                )
        elif price - 2 * min(creatures[combo.element, 2], price // 2) > creatures[combo.element, 1]:
            found[key] = tr(
                "{card} cannot be played: the deck’s {element} cards cannot pay exactly {n}.",
                card=name,
                element=cards.name(combo.element),
                n=price,
            )
    return found | {
        key: tr("{card} cannot be played: it has no copies.", card=cards.name(key))
        for key, card in cards.cards.items()
        if card.invented and not rules.copies[key]
    }
