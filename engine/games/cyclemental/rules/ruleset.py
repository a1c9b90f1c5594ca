"""Resolved rules in the shape that the inner loop reads fastest."""

from dataclasses import dataclass
from functools import lru_cache

from engine.games.cyclemental.rules.pieces import QI, RESPONSES, Play
from engine.games.cyclemental.rules.plays import Definition, define, define_attack
from engine.rules.resolved import Rules


@dataclass(frozen=True, eq=False)
class ComboGroup:
    """Combos of one element that are offered together. As a cache's key it keeps no `Ruleset` alive."""

    combos: tuple[Definition, ...]
    worth: dict[str, int]  # of each creature


class Ruleset:
    """Lookup tables for one set of rules, shared by all the games that use them."""

    def __init__(self, rules: Rules) -> None:
        file = rules.card_file
        self.rules = rules
        self.qi_to_win = rules.house["qi_to_win"]
        self.attacks_per_turn = rules.house["attacks_per_turn"]
        self.nullify_anything = bool(rules.house["nullify_anything"])
        self.keep_spell_defence = bool(rules.house["keep_spell_defence"])
        self.qi_counts_in_hand = bool(rules.house["qi_counts_in_hand"])
        self.hand_limit = rules.house["hand_limit"]
        self.copies = rules.copies
        self.deck = sorted(card for card, n in rules.copies.items() if card != QI for _ in range(n))
        self.prices = rules.prices
        self.amounts = rules.amounts
        # For each creature, the element that it attacks as, and those that it pays and counters as.
        self.element = {key: card.element for key, card in file.cards.items() if card.element}
        self.elements = {key: file.cards[key].elements for key in self.element}
        self.has_multi_element = any(len(elements) > 1 for elements in self.elements.values())
        self.worth = {key: 2 if file.cards[key].kind == "double" else 1 for key in self.element}
        self.attacks = {card: define_attack(rules, card) for card in self.element}
        self.plays = {
            key: define(rules, key)
            for key, entry in file.entries.items()
            if entry.kind in ("spell", "combo", "response")
        }
        self.invented_responses = {key: play for key, play in self.plays.items() if play.kind == "response"}
        self.responses = (*RESPONSES, *self.invented_responses)
        # The plays that are put to all other players, and so cannot be deflected.
        self.put_to_all = frozenset(
            key
            for key, play in self.plays.items()
            if play.aim == "all" or any(step.who for step in play.steps)
        )
        # The spells that can be cast on a turn.
        self.spells = {
            key: play for key, play in self.plays.items() if play.kind == "spell" and key not in RESPONSES
        }
        # The combos that are paid in several elements, and those of them that take any different ones.
        self.multi_element_combos = [
            play for play in self.plays.values() if play.kind == "combo" and not play.element
        ]
        self.mixed_combos = [play for play in self.multi_element_combos if not play.mix]
        self.combos = {
            element: tuple(key for key, combo in file.combos.items() if combo.element == element)
            for element in file.beats
        }
        # Petrify is a response, so it is offered apart from the combos of a turn.
        self.turn_combos = {
            element: ComboGroup(tuple(self.plays[key] for key in keys if key not in RESPONSES), self.worth)
            for element, keys in self.combos.items()
        }
        self.petrify = ComboGroup((self.plays["petrify"],), self.worth)
        self.earth = frozenset(card for card, elements in self.elements.items() if "earth" in elements)
        # The creatures that can pay for a combo with no other.
        self.pays_alone = frozenset(
            card
            for card, elements in self.elements.items()
            if any(
                self.prices[key] == self.worth[card] for element in elements for key in self.combos[element]
            )
        )
        # For each attacking creature, the creatures that can counter it.
        self.counters = {
            attacker: frozenset(
                card
                for card, elements in self.elements.items()
                for element in elements
                if attacking in file.beats[element] and element != file.cards[attacker].proof
            )
            for attacker, attacking in self.element.items()
        }

    def __reduce__(self) -> tuple[object, ...]:
        # A copy in another process, or a deep one, shares that process's caches.
        return ruleset, (self.rules,)

    def definition(self, play: Play) -> Definition:
        if play.verb == "attack":
            return self.attacks[play.cards[0]]
        return self.plays.get(play.verb) or self.attacks[play.verb]  # a Striker's mark has its key as a verb

    def deflected(self, play: Play, deflector: int, target: int) -> Play:
        """Sent back at its own player it becomes the deflector's, but a Hotpot only changes its giver."""
        sent_back = target == play.player and self.definition(play).aim != "pair"
        return play._replace(target=target, player=deflector if sent_back else play.player)

    def qi_in_play(self, players: int) -> int:
        return self.rules.in_play("qi", players)


@lru_cache(maxsize=256)
def ruleset(rules: Rules) -> Ruleset:
    return Ruleset(rules)
