"""A seat's chance of winning Cyclémental, judged at the start of a turn with every hand known.

After a change to the facts, fit the weights again with `python -m tools.fit_win_chance cyclemental`.
"""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from engine.games.cyclemental.ai.card_worth import card_worth
from engine.games.cyclemental.rules.pieces import QI, RESPONSES
from engine.games.cyclemental.rules.plays import Definition
from engine.games.cyclemental.rules.ruleset import Ruleset
from engine.games.cyclemental.rules.state import CyclementalState
from engine.games.shared.win_model import table_size, win_model

# House rules allow far larger numbers than self-play met, so counts stop at these.
_MOST_CARDS = 16
_MOST_ALIKE = 3
_USUAL_HAND = 5
# What one of a lasting step is worth in cards, to the player whom it affects and to the one who played it.
_LASTING = {
    "draw": (1, 0),
    "retrieve": (1, 0),
    "quicksand": (0.5, 0),
    "discard": (-1, 0),
    "freeze": (-2, 0),
    "give": (-1, 1),
    "steal": (-1, 1),
    "give_percent": (-_USUAL_HAND / 100, _USUAL_HAND / 100),
    "give_qi": (-5, 5),
}


class Facts(NamedTuple):
    """What counts for or against one seat."""

    # Its Qi and its place in the order of play.
    spare_qi: float
    enough_qi: float
    one_short: float
    further_short: float  # the Qi that it lacks beyond two
    on_turn: float
    wait: float  # in rounds, until its turn
    wait_to_win: float  # the same, if it has the Qi to win
    frozen: float
    quicksand: float
    draws_qi: float  # a Qi is on top of the deck, and this seat is on turn
    draws_last_qi: float
    # Its hand.
    guards: float  # the square root of the hand's size
    cards: float
    empty: float
    quality: float  # what its cards are worth beyond 1 each
    spell_refills: float  # the cards that its spells would draw or retrieve
    combo_refills: float
    demand: float  # the cards that its spells and its best combo would take from a rival
    takes_qi: float  # it can pay for a play that takes a Qi outright
    nullifies: float  # and invented responses
    deflects: float
    petrify: float
    freezes: float
    timely_freeze: float  # one that it can cast, while someone has the Qi to win
    elements: float
    sets: float  # second and third creatures of an element
    swap: float  # the cards that it could gain by a swap
    evening: float  # the cards that it could gain, or take from the largest hand, by evening out
    # Its hand against its rivals' hands.
    open_rivals: float  # the share of rivals whom it can attack with a creature that they cannot counter
    open_to: float  # the share of rivals who can attack it like that
    reach: float  # how far it could get past the cards that guard a rival's Qi, from -3 to 2
    exposure: float  # how far a rival could get past its own
    # The table.
    rival_lacks: float  # the Qi that the best-placed rival lacks
    rival_cards: float  # the square root of their mean hand
    rival_freezes: float
    rival_responses: float  # for each rival
    qi_in_deck: float  # as a share of the deck
    best_in_pile: float  # what the pile's best card is worth, if this seat can retrieve it
    share: float  # of the table that one player is
    goal: float
    attacks_per_turn: float


class _Yield(NamedTuple):
    """What a play brings its player if it resolves."""

    refills: float
    demand: float
    takes_qi: bool
    retrieves: bool
    evens: bool


class _Hand(NamedTuple):
    """What one hand can do, whatever the others hold."""

    size: int
    held: frozenset[str]
    quality: float
    attackers: list[tuple[frozenset[str], float]]  # each creature's counters, and the cards that it wins
    elements: dict[str, int]  # its creatures' worth in each
    spells: list[_Yield]
    combos: list[_Yield]  # those that it can pay for
    demand: float
    nullifies: int
    deflects: int
    freezes: int
    petrify: bool


def horizon(players: int) -> int:
    """To the end of the next turn. Playouts that include a rival's reply foretell the result better."""
    return 2


def win_chance(state: CyclementalState, seat: int) -> float:
    return win_model("cyclemental", table_size(state.players)).chance(facts(state), seat)


def facts(state: CyclementalState) -> list[Facts]:
    """Each seat's."""
    ruleset, players, qi = state.ruleset, state.players, state.qi
    goal, worth = ruleset.qi_to_win, card_worth(ruleset)
    coming = _from_marks(state)
    hands = [_read_hand(ruleset, hand, cards) for hand, cards in zip(state.hands, coming, strict=True)]
    blows = [[_blow(hand, other) if other is not hand else 0 for other in hands] for hand in hands]
    largest, smallest = max(hand.size for hand in hands), min(hand.size for hand in hands)
    responses = [hand.nullifies + hand.deflects + hand.petrify for hand in hands]
    qi_on_top = state.deck[-1:] == [QI]
    qi_in_deck = state.deck.count(QI) / max(len(state.deck), 1)

    def past_guards(taker: int, giver: int) -> float:
        if not qi[giver]:
            return -3
        taken = hands[taker].demand + blows[taker][giver] * (giver not in state.quicksand)
        return min(max(taken - hands[giver].size, -3), 2)

    found = []
    for seat, hand in enumerate(hands):
        rivals = [other for other in range(players) if other != seat]
        lacking = goal - qi[seat]
        wait = (seat - state.turn) % players / players + (seat in state.frozen)
        plays = hand.spells + hand.combos
        retrieves = state.discard and any(play.retrieves for play in plays)
        evens = any(play.evens for play in hand.spells) and hand.size < largest
        found.append(
            Facts(
                spare_qi=lacking < 0,
                enough_qi=lacking <= 0,
                one_short=lacking == 1,
                further_short=max(lacking - 2, 0),
                on_turn=not wait,
                wait=wait,
                wait_to_win=wait * (lacking <= 0),
                frozen=seat in state.frozen,
                quicksand=seat in state.quicksand,
                draws_qi=qi_on_top and not wait,
                draws_last_qi=qi_on_top and not wait and lacking == 1,
                guards=sqrt(hand.size),
                cards=hand.size,
                empty=not hand.size,
                quality=hand.quality,
                spell_refills=min(sum([play.refills for play in hand.spells]), _MOST_CARDS),
                combo_refills=max([play.refills for play in hand.combos], default=0),
                demand=hand.demand,
                takes_qi=any(play.takes_qi for play in plays),
                nullifies=hand.nullifies,
                deflects=hand.deflects,
                petrify=hand.petrify,
                freezes=hand.freezes,
                timely_freeze=hand.freezes > 0 and hand.size > 1 and max(qi) >= goal,
                elements=len(hand.elements),
                sets=sum([min(n, _MOST_ALIKE) - 1 for n in hand.elements.values()]),
                swap=0 if worth.swaps.isdisjoint(hand.held) else largest - hand.size,
                evening=(largest - min(smallest, hand.size - 1)) // 2 if evens else 0,
                open_rivals=sum(map(bool, blows[seat])) / len(rivals),
                open_to=sum([blows[other][seat] > 0 for other in rivals]) / len(rivals),
                reach=max([past_guards(seat, other) for other in rivals]),
                exposure=max([past_guards(other, seat) for other in rivals]),
                rival_lacks=max(goal - max([qi[other] for other in rivals]), -1),
                rival_cards=sqrt(sum([hands[other].size for other in rivals]) / len(rivals)),
                rival_freezes=min(sum([hands[other].freezes for other in rivals]), _MOST_ALIKE),
                rival_responses=(sum(responses) - responses[seat]) / len(rivals),
                qi_in_deck=min(qi_in_deck, 0.3),
                best_in_pile=max(map(worth.card.__getitem__, state.discard)) if retrieves else 0,
                share=1 / players,
                goal=goal,
                attacks_per_turn=min(ruleset.attacks_per_turn, _MOST_ALIKE),
            )
        )
    return found


def _from_marks(state: CyclementalState) -> list[int]:
    """What the lasting steps of invented cards will yet bring each seat, counted in cards."""
    cards = [0] * state.players
    for mark in state.marks:
        affected, player = _LASTING.get(mark.step.name, (0, 0))
        times = mark.turns * (mark.step.amount or 1)
        cards[mark.seat] += round(affected * times)
        cards[mark.player] += round(player * times)
    return cards


def _read_hand(ruleset: Ruleset, hand: list[str], coming: int) -> _Hand:
    yields, worth, held = _yields(ruleset), card_worth(ruleset).card, frozenset(hand)
    elements: dict[str, int] = {}
    spells = []
    for card in hand:
        if element := ruleset.element.get(card):
            elements[element] = elements.get(element, 0) + ruleset.worth[card]
        elif card in ruleset.spells:
            spells.append(yields[card])
    combos = [
        yields[combo]
        for element, paid in elements.items()
        for combo in ruleset.combos[element]
        if ruleset.prices[combo] <= paid and combo not in RESPONSES
    ]
    combos += [yields[combo.key] for combo in ruleset.mixed_combos if combo.price <= len(elements)]
    demand = sum([play.demand for play in spells]) + max([play.demand for play in combos], default=0)
    return _Hand(
        min(max(len(hand) + coming, 0), _MOST_CARDS),
        held,
        min(max(sum(map(worth.__getitem__, hand)) - len(hand), -_MOST_CARDS), _MOST_CARDS),
        [(ruleset.counters[card], yields[card].demand) for card in held if card in ruleset.element],
        elements,
        spells,
        combos,
        min(demand, _MOST_CARDS),
        min(sum(map(hand.count, ("nullify", *ruleset.invented_responses))), _MOST_ALIKE),
        min(hand.count("deflect"), _MOST_ALIKE),
        min(hand.count("freeze"), _MOST_ALIKE),
        elements.get("earth", 0) >= ruleset.prices["petrify"],
    )


def _blow(attacker: _Hand, target: _Hand) -> float:
    """The most cards won by an attack that no creature of the target's can counter."""
    return max([won for counters, won in attacker.attackers if counters.isdisjoint(target.held)], default=0)


@lru_cache(maxsize=64)
def _yields(ruleset: Ruleset) -> dict[str, _Yield]:
    return {key: _yield(play) for key, play in (ruleset.attacks | ruleset.plays).items()}


def _yield(play: Definition) -> _Yield:
    def total(*names: str) -> int:
        return sum(step.amount * (step.turns or 1) for step in play.steps if step.name in names)

    return _Yield(
        refills=min(total("draw", "retrieve", "pick"), _MOST_CARDS),
        demand=total("give", "steal", "discard") + total("give_percent") * _USUAL_HAND / 100,
        takes_qi=total("give_qi") > 0,
        retrieves=total("retrieve") > 0,
        evens=any(step.name == "even_out" for step in play.steps),
    )
