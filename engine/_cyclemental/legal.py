"""Every move that a seat may make. Moves are built once and shared, which is most of the speed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, product
from typing import TYPE_CHECKING

from engine._core.moves import Move
from engine._cyclemental.pieces import RESPONSES
from engine._cyclemental.ruleset import Ruleset

if TYPE_CHECKING:
    from engine._cyclemental.state import CyclementalState

TARGETED_COMBOS = ("ignite", "inferno", "ripple")


def legal_moves(state: CyclementalState, seat: int) -> Sequence[Move]:
    phase = state.phase
    if seat not in state.waiting:
        return _freezes(state, seat) if phase == "turn" else ()
    if phase == "turn":
        return _on_turn(state, seat)
    if phase == "choice":
        return _choices(state, seat)
    if state.chain:
        return _responses(state, seat)
    return [*_freezes(state, seat), _move(seat, "pass")]


def _on_turn(state: CyclementalState, seat: int) -> list[Move]:
    ruleset, players = state.ruleset, state.players
    element_of = ruleset.element
    moves: list[Move] = []
    may_attack = state.attacks < ruleset.attacks_per_turn
    creatures: dict[str, tuple[str, ...]] = {}
    previous = None
    for card in state.hands[seat]:
        element = element_of.get(card)
        if element:
            creatures[element] = creatures[element] + (card,) if element in creatures else (card,)
            if may_attack and card != previous:
                moves += _aimed(seat, "attack", (card,), players)
        elif card != previous and card not in RESPONSES and state.casts.count(card) < ruleset.copies[card]:
            moves += _casts(state, seat, card)
        previous = card
    if not state.combo_made:
        has_pile = bool(state.discard)
        for held in creatures.values():
            moves += _combos(ruleset, seat, held, players, has_pile)
        if len(creatures) >= ruleset.prices["qi-mastery"]:
            moves += _qi_masteries(state, seat, creatures.values())
    moves.append(_move(seat, "end"))
    return moves


def _casts(state: CyclementalState, seat: int, spell: str) -> Sequence[Move]:
    match spell:
        case "hotpot":
            return [_move(seat, spell, (), pair) for pair in hotpot_pairs(state, seat)]
        case "wheel-of-karma":
            return _aimed(seat, spell, (), state.players)
        case "devour":
            costs = _spare_cards(state.hands[seat], spell)
            return [move for cost in costs for move in _aimed(seat, spell, (cost,), state.players)]
        case "freeze":
            return _freezes(state, seat)
        case "ancestral-offering" if not state.discard:
            return ()
    return (_move(seat, spell),)


def hotpot_pairs(state: CyclementalState, caster: int) -> list[tuple[int, int]]:
    sizes = list(map(len, state.hands))
    sizes[caster] -= 1
    largest, smallest = max(sizes), min(sizes)
    if largest - smallest < 2:
        return []
    seats = range(state.players)
    return [(a, b) for a in seats if sizes[a] == largest for b in seats if sizes[b] == smallest]


def _freezes(state: CyclementalState, seat: int) -> Sequence[Move]:
    hand, frozen = state.hands[seat], state.frozen
    if "freeze" not in hand:
        return ()
    costs = _spare_cards(hand, "freeze")
    moves = [move for cost in costs for move in _aimed(seat, "freeze", (cost,), state.players)]
    return [move for move in moves if move.targets[0] not in frozen] if frozen else moves


def _spare_cards(hand: list[str], spell: str) -> Iterable[str]:
    rest = hand[:]
    rest.remove(spell)
    return dict.fromkeys(rest)


def _qi_masteries(state: CyclementalState, seat: int, held: Iterable[tuple[str, ...]]) -> list[Move]:
    worth = state.ruleset.worth
    singles = [[card for card in dict.fromkeys(cards) if worth[card] == 1] for cards in held]
    targets = [other for other, qi in enumerate(state.qi) if qi and other != seat]
    return [
        Move(seat, "qi-mastery", cards, (target,))
        for elements in combinations(singles, state.ruleset.prices["qi-mastery"])
        for cards in product(*elements)
        for target in targets
    ]


def _responses(state: CyclementalState, seat: int) -> list[Move]:
    ruleset, hand, play = state.ruleset, state.hands[seat], state.chain[-1]
    moves: list[Move] = []
    named = play.target == seat
    if named and play.verb == "attack":
        counters = ruleset.counters[play.cards[0]]
        moves += [_move(seat, "counter", (card,)) for card in dict.fromkeys(hand) if card in counters]
    if "nullify" in hand:
        moves.append(_move(seat, "nullify"))
    element_of = ruleset.element
    if earth := [card for card in hand if element_of.get(card) == "earth"]:
        moves += _petrifies(ruleset, seat, tuple(earth))
    if named and "deflect" in hand:
        if play.verb in RESPONSES:
            moves.append(_move(seat, "deflect", (), (play.player,)))
        else:
            moves += _aimed(seat, "deflect", (), state.players)
    moves.append(_move(seat, "pass"))
    return moves


def _choices(state: CyclementalState, seat: int) -> list[Move]:
    assert state.choice
    verb = state.choice.verb
    if verb == "keep":
        return [_move(seat, "keep-attack"), _move(seat, "keep-defence")]
    # Sorted, so that the order tells nothing about the deck's.
    return [_move(seat, verb, (card,)) for card in sorted(set(state.options(seat)))]


@lru_cache(maxsize=8192)
def _combos(
    ruleset: Ruleset, seat: int, held: tuple[str, ...], players: int, has_pile: bool
) -> tuple[Move, ...]:
    moves: list[Move] = []
    for combo in ruleset.combos[ruleset.element[held[0]]]:
        if combo in RESPONSES or (combo == "transmute" and not has_pile):
            continue
        for cards in _payments(ruleset, held, ruleset.prices[combo]):
            moves += (
                _aimed(seat, combo, cards, players)
                if combo in TARGETED_COMBOS
                else [Move(seat, combo, cards)]
            )
    return tuple(moves)


@lru_cache(maxsize=1024)
def _petrifies(ruleset: Ruleset, seat: int, held: tuple[str, ...]) -> tuple[Move, ...]:
    return tuple(
        Move(seat, "petrify", cards) for cards in _payments(ruleset, held, ruleset.prices["petrify"])
    )


def _payments(ruleset: Ruleset, held: tuple[str, ...], price: int) -> list[tuple[str, ...]]:
    return [
        cards
        for size in range(1, min(price, len(held)) + 1)
        for cards in combinations_with_replacement(dict.fromkeys(held), size)
        if sum(ruleset.worth[card] for card in cards) == price
        and all(cards.count(card) <= held.count(card) for card in cards)
    ]


@cache
def _move(seat: int, verb: str, cards: tuple[str, ...] = (), targets: tuple[int, ...] = ()) -> Move:
    return Move(seat, verb, cards, targets)


@cache
def _aimed(seat: int, verb: str, cards: tuple[str, ...], players: int) -> tuple[Move, ...]:
    """The same play at each other player."""
    return tuple(Move(seat, verb, cards, (other,)) for other in range(players) if other != seat)
