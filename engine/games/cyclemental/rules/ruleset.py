"""Resolved rules in the shape that the inner loop reads fastest."""

from functools import lru_cache

from engine.core.rules import Rules, stored_rules


class Ruleset:
    def __init__(self, rules: Rules) -> None:
        file = rules.card_file
        self.rules = rules
        self.qi_to_win = rules.house["qi_to_win"]
        self.attacks_per_turn = rules.house["attacks_per_turn"]
        self.nullify_anything = bool(rules.house["nullify_anything"])
        self.keep_spell_defence = bool(rules.house["keep_spell_defence"])
        self.qi_counts_in_hand = bool(rules.house["qi_counts_in_hand"])
        self.copies = rules.copies
        self.prices = rules.prices
        self.amounts = rules.amounts
        self.element = {key: card.element for key, card in file.cards.items() if card.element}
        self.worth = {key: 2 if file.cards[key].kind == "double" else 1 for key in self.element}
        self.combos = {
            element: tuple(key for key, combo in file.combos.items() if combo.element == element)
            for element in file.beats
        }
        self.earth = frozenset(card for card, element in self.element.items() if element == "earth")
        # The creatures that can pay for a combo with no other.
        self.pays_alone = frozenset(
            card
            for card, element in self.element.items()
            if any(self.prices[combo] == self.worth[card] for combo in self.combos[element])
        )
        # For each attacking creature, the creatures that can counter it.
        self.counters = {
            attacker: frozenset(
                card
                for card, element in self.element.items()
                if attacking in file.beats[element] and element != file.cards[attacker].proof
            )
            for attacker, attacking in self.element.items()
        }

    def __reduce__(self) -> tuple[object, ...]:
        # A copy in another process, or a deep one, shares that process's caches.
        return _from_text, (self.rules.text,)

    def qi_in_play(self, players: int) -> int:
        return self.rules.in_play("qi", players)


@lru_cache(maxsize=256)
def ruleset(rules: Rules) -> Ruleset:
    return Ruleset(rules)


def _from_text(text: str) -> Ruleset:
    return ruleset(stored_rules("cyclemental", text))
