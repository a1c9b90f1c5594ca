"""Every move that a seat may make. `refusals` asks these same questions to say why another is not."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product

from engine.core.moves import Move
from engine.games.cyclemental.rules.menus import Menu, at_each, at_each_rival, shared_move
from engine.games.cyclemental.rules.pieces import NOBODY, RESPONSES
from engine.games.cyclemental.rules.plays import Definition
from engine.games.cyclemental.rules.ruleset import Ruleset
from engine.games.cyclemental.rules.steps import NEEDS
from engine.games.cyclemental.rules.tableau import Tableau

Cards = tuple[str, ...]


def legal_moves(state: Tableau, seat: int) -> Sequence[Move]:
    phase = state.phase
    if seat not in state.waiting:
        return _freezes(state, seat) if phase == "turn" else ()
    menu = state.menus[seat]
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


def used_up(state: Tableau, play: Definition) -> bool:
    """Whether the player on turn has made all such plays that a turn allows."""
    if play.kind == "spell":
        return state.casts.count(play.key) >= state.ruleset.copies[play.key]
    return state.combo_made if play.kind == "combo" else state.attacks >= state.ruleset.attacks_per_turn


def _on_turn(state: Tableau, seat: int, menu: Menu) -> list[Move]:
    ruleset = state.ruleset
    element_of, spells = ruleset.element, ruleset.spells
    moves: list[Move] = []
    may_attack, may_combine = state.attacks < ruleset.attacks_per_turn, not state.combo_made
    creatures: dict[str, Cards] = {}
    previous = None
    for card in state.hands[seat]:
        if card in element_of:
            if may_attack and card != previous:
                moves += menu.attacks[card]
            if may_combine:
                element = element_of[card]
                creatures[element] = creatures[element] + (card,) if element in creatures else (card,)
        elif card != previous and (spell := spells.get(card)) and not (state.casts and used_up(state, spell)):
            moves += (
                _with_a_discard(state, seat, spell) if spell.costs_a_card else aimed(state, seat, spell, ())
            )
        previous = card
    if creatures:
        for held in creatures.values():
            if len(held) > 1 or held[0] in ruleset.pays_alone:
                always, depending = _combos(ruleset, seat, held, state.players)
                moves += always
                for combo, cards in depending:
                    moves += aimed(state, seat, combo, cards)
        for combo in ruleset.mixed_combos:
            if len(creatures) >= combo.price:
                for cards in _mixed_payments(ruleset, creatures.values(), combo.price):
                    moves += aimed(state, seat, combo, cards)
    moves.append(menu.end)
    return moves


def _with_a_discard(state: Tableau, seat: int, spell: Definition) -> Sequence[Move]:
    spare = state.hands[seat][:]
    spare.remove(spell.key)
    if not spare:
        return ()
    # Whom it may target does not depend on which card is discarded.
    aims = tuple([move.targets for move in aimed(state, seat, spell, (spare[0],))])
    moves: list[Move] = []
    for cost in dict.fromkeys(spare):
        moves += at_each(seat, spell.key, (cost,), aims)
    return moves


def _freezes(state: Tableau, seat: int) -> Sequence[Move]:
    return (
        _with_a_discard(state, seat, state.ruleset.plays["freeze"]) if "freeze" in state.hands[seat] else ()
    )


def aimed(state: Tableau, seat: int, play: Definition, cards: Cards) -> Sequence[Move]:
    """A combo or a spell, paid for with those cards, at each target that it may have."""
    aim, need = play.aim, NEEDS.get(play.sole_step)
    if aim == "player":
        moves = at_each_rival(seat, play.key, cards, state.players)
        return [move for move in moves if need.met(state, move.targets[0])] if need else moves
    if aim == "pair":
        pairs = _uneven_pairs(state, seat, len(cards) + (play.kind == "spell"))
        return [shared_move(seat, play.key, cards, pair) for pair in pairs]
    return (shared_move(seat, play.key, cards, ()),) if not need or need.met(state, NOBODY) else ()


def _uneven_pairs(state: Tableau, caster: int, paid: int) -> list[tuple[int, int]]:
    sizes = list(map(len, state.hands))
    sizes[caster] -= paid
    largest, smallest = max(sizes), min(sizes)
    if largest - smallest < 2:
        return []
    if sizes.count(largest) == sizes.count(smallest) == 1:
        return [(sizes.index(largest), sizes.index(smallest))]
    seats = range(state.players)
    return [(a, b) for a in seats if sizes[a] == largest for b in seats if sizes[b] == smallest]


def _responses(state: Tableau, seat: int, menu: Menu) -> list[Move]:
    ruleset, hand, play = state.ruleset, state.hands[seat], state.chain[-1]
    moves: list[Move] = []
    named = play.target == seat
    counters = ruleset.counters[play.cards[0]] if named and play.verb == "attack" else ()
    earth: Cards = ()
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
            moves.append(shared_move(seat, "deflect", (), (play.player,)))
        else:
            moves += at_each_rival(seat, "deflect", (), state.players)
    moves.append(menu.passing)
    return moves


def pays(ruleset: Ruleset, combo: Definition, cards: Cards) -> bool:
    elements = {ruleset.element.get(card) for card in cards}
    if None in elements or sum(ruleset.worth[card] for card in cards) != combo.price:
        return False
    return elements == {combo.element} if combo.element else len(elements) == combo.price


@lru_cache(maxsize=8192)
def _combos(
    ruleset: Ruleset, seat: int, held: Cards, players: int
) -> tuple[list[Move], list[tuple[Definition, Cards]]]:
    """What creatures of one element can pay for: moves that are always legal, and combos that may not be."""
    always: list[Move] = []
    depending = []
    for key in ruleset.combos[ruleset.element[held[0]]]:
        combo = ruleset.plays[key]
        for cards in () if key in RESPONSES else _payments(ruleset, combo, held):
            if combo.aim == "pair" or combo.sole_step in NEEDS:
                depending.append((combo, cards))
            else:
                always += (
                    at_each_rival(seat, key, cards, players)
                    if combo.aim == "player"
                    else [Move(seat, key, cards)]
                )
    return always, depending


@lru_cache(maxsize=1024)
def _petrifies(ruleset: Ruleset, seat: int, held: Cards) -> list[Move]:
    return [Move(seat, "petrify", cards) for cards in _payments(ruleset, ruleset.plays["petrify"], held)]


@lru_cache(maxsize=4096)
def _payments(ruleset: Ruleset, combo: Definition, held: Cards) -> list[Cards]:
    return [
        cards
        for size in range(1, min(combo.price, len(held)) + 1)
        for cards in combinations_with_replacement(dict.fromkeys(held), size)
        if all(cards.count(card) <= held.count(card) for card in cards) and pays(ruleset, combo, cards)
    ]


def _mixed_payments(ruleset: Ruleset, held: Iterable[Cards], price: int) -> list[Cards]:
    singles = [[card for card in dict.fromkeys(cards) if ruleset.worth[card] == 1] for cards in held]
    return [tuple(sorted(cards)) for elements in combinations(singles, price) for cards in product(*elements)]
