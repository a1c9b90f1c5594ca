"""How a computer scores each move of Cyclémental, in ordinary cards. Passing or ending the turn is 0."""

from collections.abc import Callable
from math import prod

from engine.core.moves import Move
from engine.games.cyclemental.ai.card_worth import card_worth
from engine.games.cyclemental.ai.memory import recall
from engine.games.cyclemental.ai.play_worth import DECISIVE, Appraiser, is_decisive
from engine.games.cyclemental.ai.tells import unlikely_cards
from engine.games.cyclemental.rules.forecast import Change, forecast_move
from engine.games.cyclemental.rules.pieces import Play
from engine.games.cyclemental.rules.view import CyclementalView

_PAIR = 0.2  # a second creature of an element makes a combo
_SAVED = -0.5  # the score of a spell that is better kept: below that of ending the turn
_SPARES_A_FREEZE = 4  # a smaller hand needs every card to guard its Qi


def score(view: CyclementalView) -> list[float]:
    if view.phase == "turn":
        slips_past, sizes = card_worth(view.ruleset).slips_past, view.hand_sizes
        return _turn(view, lambda card, target: slips_past[card] ** sizes[target])
    if view.phase == "choice":
        return _choice(view)
    return _window(view) if view.chain else _last_call(view)


def reflect(view: CyclementalView) -> list[float]:
    """The same, but an attack is judged against the cards that its target is known or likely to hold."""
    if view.phase != "turn":
        return score(view)
    worth, copies = card_worth(view.ruleset), view.ruleset.copies
    sightings, unlikely = recall(view).sightings, unlikely_cards(view)

    def lands(card: str, target: int) -> float:
        known = [sighting.card for sighting in sightings if sighting.holders == {target}]
        if not worth.answers[card].isdisjoint(known):
            return 0.0
        return prod(
            1
            - sum(copies[answer] for answer in worth.answers[card] - lacked)
            / max(worth.total - sum(map(copies.__getitem__, lacked)), 1)
            for lacked in unlikely[target][: view.hand_sizes[target] - len(known)]
        )

    return _turn(view, lands)


def interject(view: CyclementalView) -> Move | None:
    """A Freeze that costs the player on turn this very turn, in the two cases where playouts show it to pay.

    Any other Freeze can wait for the seat's own turn, or for a last call, where a rival may cast one first.
    """
    assert view.seat is not None
    goal, is_next = view.ruleset.qi_to_win, view.seat == (view.turn + 1) % view.players
    guards_a_win = view.qi[view.seat] >= goal and (is_next or len(view.hand) >= _SPARES_A_FREEZE)
    takes_their_last_qi = view.qi_on_top and is_next and view.qi[view.turn] == goal - 1
    if view.acted or not (guards_a_win or takes_their_last_qi):
        return None
    worth = card_worth(view.ruleset).card
    freezes = (move for move in view.legal if move.targets == (view.turn,))
    return min(freezes, key=lambda move: worth[move.cards[0]], default=None)


def _turn(view: CyclementalView, lands: Callable[[str, int], float]) -> list[float]:
    appraiser = Appraiser(view)
    attacks_like = appraiser.worth.attacks_like
    worth, guard = appraiser.worth.card, appraiser.card_gain - 1
    # Most moves differ from another only in the cards that they spend.
    gains: dict[object, float] = {}
    kept = set()
    scores = []
    for move in view.legal:
        _, verb, cards, targets = move
        if verb == "end":
            scores.append(0.0)
            continue
        alike = (attacks_like[cards[0]] if verb == "attack" else verb, len(cards), targets)
        gain = gains.get(alike)
        if gain is None:
            changes = forecast_move(view, move)
            gain = gains[alike] = appraiser.total(changes)
            if verb in appraiser.worth.takes_qi and _better_kept(view, changes):
                kept.add(alike)
        if verb != "attack":
            gain -= appraiser.cost((verb, *cards) if verb in worth else cards)
            if kept and alike in kept:
                gain = min(gain, _SAVED + gain / 1000)  # its targets stay in order of merit
        elif targets[0] not in view.quicksand:
            # An attack that is stopped loses its card.
            chance = lands(cards[0], targets[0])
            gain = chance * gain - (1 - chance) * (worth[cards[0]] + guard)
        scores.append(gain)
    return scores


def _better_kept(view: CyclementalView, changes: list[Change]) -> bool:
    """Whether a spell that takes Qi should wait until it decides the game.

    With several rivals, a Qi taken early is likely to be taken back. In a duel it pays to cast at once.
    """
    return view.players > 2 and not is_decisive(view, changes)


def _last_call(view: CyclementalView) -> list[float]:
    worth = card_worth(view.ruleset).card
    return [
        (DECISIVE if targets[0] == view.turn else -DECISIVE) - worth[cards[0]] if cards else 0.0
        for _, _, cards, targets in view.legal
    ]


def _window(view: CyclementalView) -> list[float]:
    appraiser, chain = Appraiser(view), view.chain
    play = chain[0]
    stands = appraiser.resolved(play)
    if len(chain) == 1:
        stake = -stands
    else:
        # Each response cancels the one beneath, so the first holds if their number is odd.
        answered = _answered(appraiser, play, chain[1])
        stake = stands - answered if len(chain) % 2 == 0 else answered - stands
    for depth, response in enumerate(reversed(chain[1:])):
        if response.verb in view.ruleset.invented_responses:
            # Passing lets the last response and every second one beneath it resolve; answering, the others.
            stake += appraiser.resolved(response) * (1 if depth % 2 else -1)
    defending = len(chain) == 1 and play.verb == "attack" and play.target == view.seat

    def scored(move: Move) -> float:
        if move.verb == "pass":
            return 0.0
        cost = appraiser.cost(move.cards or (move.verb,))
        if move.verb == "deflect" and len(chain) == 1:
            return stake + appraiser.total(forecast_move(view, move)) - cost
        invented = move.verb in view.ruleset.invented_responses
        effect = appraiser.total(forecast_move(view, move)) if invented else 0.0
        if not defending:
            return stake + effect - cost
        # Whoever stops an attack keeps one side of it, and the attacker loses a card.
        prize = appraiser.cost(play.cards)
        if move.verb == "counter" or view.ruleset.keep_spell_defence:
            prize = max(prize, cost)
        return stake + effect + prize - cost + appraiser.spite[play.owner] + 0.1 * (move.verb == "counter")

    return [scored(move) for move in view.legal]


def _answered(appraiser: Appraiser, play: Play, response: Play) -> float:
    if response.verb == "deflect":
        return appraiser.resolved(appraiser.view.ruleset.deflected(play, response.player, response.target))
    return -appraiser.card_gain if play.verb == "attack" and play.owner == appraiser.me else 0.0


def _choice(view: CyclementalView) -> list[float]:
    assert view.choice
    worth, element_of = card_worth(view.ruleset).card, view.ruleset.element
    if view.choice.verb == "keep":
        return [sum(worth[card] for card in play.cards) for play in view.chain]
    losing = view.choice.source == "hand"
    elements = [element_of.get(card) for card in view.hand]
    scores = []
    for move in view.legal:
        card = move.cards[0]
        value = worth[card]
        if card in element_of and elements.count(element_of[card]) > losing:
            value += _PAIR
        scores.append(-value if losing else value)
    return scores
