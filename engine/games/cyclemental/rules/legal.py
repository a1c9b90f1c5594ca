"""Every move that a seat may make. Moves are built once and shared, which is most of the speed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, product
from typing import TYPE_CHECKING

from engine.core.cardfile import load_card_file
from engine.core.moves import Move
from engine.games.cyclemental.rules.pieces import RESPONSES
from engine.games.cyclemental.rules.ruleset import Ruleset

if TYPE_CHECKING:
    from engine.games.cyclemental.rules.state import CyclementalState

TARGETED_COMBOS = ("ignite", "inferno", "ripple")


class _Menu:
    """The moves that one seat makes most, ready to be looked up by card."""

    def __init__(self, cards: Sequence[str], seat: int, players: int) -> None:
        self.end, self.passing, self.nullify = Move(seat, "end"), Move(seat, "pass"), Move(seat, "nullify")
        self.keeps = (Move(seat, "keep-attack"), Move(seat, "keep-defence"))
        self.attacks = {card: _aimed(seat, "attack", (card,), players) for card in cards}
        self.one_card = {
            verb: {card: _move(seat, verb, (card,)) for card in cards}
            for verb in ("counter", "give", "discard", "take", "top")
        }


class _Menus(dict[int, list[_Menu]]):
    """Each seat's menu, by the number of players."""

    def __missing__(self, players: int) -> list[_Menu]:
        cards = tuple(load_card_file("cyclemental").cards)
        self[players] = [_Menu(cards, seat, players) for seat in range(players)]
        return self[players]


_MENUS = _Menus()


def legal_moves(state: CyclementalState, seat: int) -> Sequence[Move]:
    phase = state.phase
    if seat not in state.waiting:
        return _freezes(state, seat) if phase == "turn" else ()
    menu = _MENUS[state.players][seat]
    if phase == "turn":
        return _on_turn(state, seat, menu)
    if choice := state.choice:
        if choice.verb == "keep":
            return menu.keeps
        cards, by_card = state.options(seat), menu.one_card[choice.verb]
        # Hands and the pile are sorted already. The order must tell nothing about the deck's.
        return [by_card[card] for card in dict.fromkeys(sorted(cards) if choice.source == "deck" else cards)]
    if state.chain:
        return _responses(state, seat, menu)
    return [*_freezes(state, seat), menu.passing]


def _on_turn(state: CyclementalState, seat: int, menu: _Menu) -> list[Move]:
    ruleset, players = state.ruleset, state.players
    element_of = ruleset.element
    moves: list[Move] = []
    may_attack, may_combine = state.attacks < ruleset.attacks_per_turn, not state.combo_made
    creatures: dict[str, tuple[str, ...]] = {}
    previous = None
    for card in state.hands[seat]:
        if card in element_of:
            if may_attack and card != previous:
                moves += menu.attacks[card]
            if may_combine:
                element = element_of[card]
                creatures[element] = creatures[element] + (card,) if element in creatures else (card,)
        elif card != previous and card not in RESPONSES and state.casts.count(card) < ruleset.copies[card]:
            moves += _casts(state, seat, card)
        previous = card
    if creatures:
        for held in creatures.values():
            if len(held) > 1 or held[0] in ruleset.pays_alone:
                moves += _combos(ruleset, seat, held, players, bool(state.discard))
        if len(creatures) >= ruleset.prices["qi-mastery"]:
            moves += _qi_masteries(state, seat, creatures.values())
    moves.append(menu.end)
    return moves


def _casts(state: CyclementalState, seat: int, spell: str) -> Sequence[Move]:
    match spell:
        case "hotpot":
            return [_move(seat, spell, (), pair) for pair in hotpot_pairs(state, seat)]
        case "wheel-of-karma":
            return _aimed(seat, spell, (), state.players)
        case "devour":
            return _with_a_discard(state, seat, spell)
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
    if sizes.count(largest) == sizes.count(smallest) == 1:
        return [(sizes.index(largest), sizes.index(smallest))]
    seats = range(state.players)
    return [(a, b) for a in seats if sizes[a] == largest for b in seats if sizes[b] == smallest]


def _freezes(state: CyclementalState, seat: int) -> Sequence[Move]:
    hand, frozen = state.hands[seat], state.frozen
    if "freeze" not in hand:
        return ()
    moves = _with_a_discard(state, seat, "freeze")
    return [move for move in moves if move.targets[0] not in frozen] if frozen else moves


def _with_a_discard(state: CyclementalState, seat: int, spell: str) -> list[Move]:
    spare = state.hands[seat][:]
    spare.remove(spell)
    moves: list[Move] = []
    for cost in dict.fromkeys(spare):
        moves += _aimed(seat, spell, (cost,), state.players)
    return moves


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


def _responses(state: CyclementalState, seat: int, menu: _Menu) -> list[Move]:
    ruleset, hand, play = state.ruleset, state.hands[seat], state.chain[-1]
    moves: list[Move] = []
    named = play.target == seat
    counters = ruleset.counters[play.cards[0]] if named and play.verb == "attack" else ()
    earth: tuple[str, ...] = ()
    previous = None
    for card in hand:
        if card in counters and card != previous:
            moves.append(menu.one_card["counter"][card])
        if card in ruleset.earth:
            earth += (card,)
        previous = card
    if "nullify" in hand:
        moves.append(menu.nullify)
    if earth:
        moves += _petrifies(ruleset, seat, earth)
    if named and "deflect" in hand:
        if play.verb in RESPONSES:
            moves.append(_move(seat, "deflect", (), (play.player,)))
        else:
            moves += _aimed(seat, "deflect", (), state.players)
    moves.append(menu.passing)
    return moves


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
