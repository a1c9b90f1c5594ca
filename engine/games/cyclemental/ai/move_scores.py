"""How a computer rates each move of Cyclémental, in ordinary cards. Passing or ending the turn is 0."""

from engine.core.moves import Move
from engine.games.cyclemental.ai.card_worth import values
from engine.games.cyclemental.ai.memory import recall
from engine.games.cyclemental.ai.play_worth import DECISIVE, Outlook
from engine.games.cyclemental.rules.pieces import NOBODY, Play
from engine.games.cyclemental.rules.view import CyclementalView

_PAIR = 0.2  # a second creature of an element makes a combo


def rate(view: CyclementalView) -> list[float]:
    if view.phase == "turn":
        return _turn(view)
    if view.phase == "choice":
        return _choice(view)
    return _window(view) if view.chain else _last_call(view)


def reflect(view: CyclementalView) -> list[float]:
    """The same, but an attack is judged against the cards that its target is known to hold."""
    ratings = rate(view)
    if view.phase != "turn":
        return ratings
    outlook, sightings = Outlook(view), recall(view).sightings
    for index, (_, verb, cards, targets) in enumerate(view.legal):
        if verb == "attack" and targets[0] not in view.quicksand:
            card, target = cards[0], targets[0]
            known = [sighting.card for sighting in sightings if sighting.holders == {target}]
            lands = outlook.values.slips_past[card] ** (view.hand_sizes[target] - len(known))
            if not outlook.values.answers[card].isdisjoint(known):
                lands = 0.0
            ratings[index] = outlook.attack(card, target, lands)
    return ratings


def _turn(view: CyclementalView) -> list[float]:
    outlook = Outlook(view)
    worth, slips_past = outlook.values.card, outlook.values.slips_past
    sizes, guard = view.hand_sizes, outlook.card_gain - 1
    ratings = []
    for _, verb, cards, targets in view.legal:
        if verb == "attack":
            card, target = cards[0], targets[0]
            if target in view.quicksand:
                rating = 0.1  # it costs nothing, and clears the mark
            else:
                rating = outlook.attack(card, target, slips_past[card] ** sizes[target])
        elif verb == "end":
            rating = 0.0
        else:
            paid = (verb, *cards) if verb in worth else cards
            target, receiver = (*targets, NOBODY, NOBODY)[:2]
            rating = outlook.own_play(verb, target, receiver, len(paid))
            for card in paid:
                rating -= worth[card] + guard
        ratings.append(rating)
    return ratings


def _last_call(view: CyclementalView) -> list[float]:
    worth = values(view.ruleset).card
    return [
        (DECISIVE if targets[0] == view.turn else -DECISIVE) - worth[cards[0]] if cards else 0.0
        for _, _, cards, targets in view.legal
    ]


def _window(view: CyclementalView) -> list[float]:
    outlook, chain = Outlook(view), view.chain
    worth, guard = outlook.values.card, outlook.card_gain - 1
    play = chain[0]
    stands = outlook.resolved(play)
    if len(chain) == 1:
        stake = -stands
    else:
        # Each response cancels the one beneath, so the first holds if their number is odd.
        answered = _answered(outlook, play, chain[1])
        stake = stands - answered if len(chain) % 2 == 0 else answered - stands
    defending = len(chain) == 1 and play.verb == "attack" and play.target == view.seat

    def rating(move: Move) -> float:
        if move.verb == "pass":
            return 0.0
        paid = move.cards or (move.verb,)
        cost = sum(worth[card] + guard for card in paid)
        if move.verb == "deflect" and len(chain) == 1:
            return stake + outlook.resolved(_deflected(play, move.seat, move.targets[0])) - cost
        if not defending:
            return stake - cost
        # Whoever stops an attack keeps one side of it, and the attacker loses a card.
        prize = worth[play.cards[0]] + guard
        if move.verb == "counter" or view.ruleset.keep_spell_defence:
            prize = max(prize, cost)
        return stake + prize - cost + outlook.spite[play.owner] + 0.1 * (move.verb == "counter")

    return [rating(move) for move in view.legal]


def _answered(outlook: Outlook, play: Play, response: Play) -> float:
    if response.verb == "deflect":
        return outlook.resolved(_deflected(play, response.player, response.target))
    return -outlook.card_gain if play.verb == "attack" and play.owner == outlook.me else 0.0


def _deflected(play: Play, deflector: int, target: int) -> Play:
    sent_back = target == play.player and play.verb != "hotpot"
    return play._replace(target=target, player=deflector if sent_back else play.player)


def _choice(view: CyclementalView) -> list[float]:
    assert view.choice
    worth, element_of = values(view.ruleset).card, view.ruleset.element
    if view.choice.verb == "keep":
        return [sum(worth[card] for card in play.cards) for play in view.chain]
    losing = view.choice.source == "hand"
    elements = [element_of.get(card) for card in view.hand]
    ratings = []
    for move in view.legal:
        card = move.cards[0]
        value = worth[card]
        if card in element_of and elements.count(element_of[card]) > losing:
            value += _PAIR
        ratings.append(-value if losing else value)
    return ratings
