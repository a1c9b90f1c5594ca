"""Numbers that are allowed, but leave a card or a combo with no way to be played."""

from engine.games.cyclemental.rules.payments import count_for
from engine.games.cyclemental.rules.ruleset import ruleset
from engine.language import tr
from engine.rules.resolved import Rules


def warnings(rules: Rules) -> dict[str, str]:
    cards, compiled = rules.card_file, ruleset(rules)
    found = {}
    for key in cards.combos:
        combo, name = compiled.plays[key], cards.name(key)
        if count_for(compiled, combo):
            continue
        if combo.element:
            found[key] = tr(
                "{card} cannot be played: the deck’s {element} cards cannot pay exactly {n}.",
                card=name,
                element=cards.name(combo.element),
                n=combo.price,
            )
        elif combo.mix:
            found[key] = tr("{card} cannot be played: the deck’s creatures cannot pay its price.", card=name)
        else:
            found[key] = tr(
                "{card} cannot be played: it takes {n} different elements, and the deck has fewer.",
                card=name,
                n=combo.price,
            )
    return found | {
        key: tr("{card} cannot be played: it has no copies.", card=cards.name(key))
        for key, card in cards.cards.items()
        if card.invented and not rules.copies[key]
    }
