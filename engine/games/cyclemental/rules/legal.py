"""Every move that a seat may make. `refusals` asks these same questions to say why another is not."""

from collections.abc import Sequence
from contextlib import suppress
from threading import Lock

from cachetools import FIFOCache

from engine.core.moves import Move
from engine.games.cyclemental.rules.menus import Menu, at_each, at_each_rival, shared_move
from engine.games.cyclemental.rules.payments import Cards, payments
from engine.games.cyclemental.rules.pieces import NOBODY
from engine.games.cyclemental.rules.plays import Definition
from engine.games.cyclemental.rules.ruleset import Ruleset
from engine.games.cyclemental.rules.steps import NEEDS
from engine.games.cyclemental.rules.tableau import Tableau

# The combos of some creatures: the moves that are always legal, and payments whose targets must be checked.
_Combos = tuple[list[Move], list[tuple[Definition, Cards]]]

_MOST_CACHED_MOVES = 100_000
_combo_cache: FIFOCache[object, _Combos] = FIFOCache(
    _MOST_CACHED_MOVES,
    getsizeof=lambda found: 4 + len(found[0]) + len(found[1]),  # a key weighs about 4 moves
)
_combo_cache_lock = Lock()  # replays run in other threads. Only writing changes a FIFOCache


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
    """Whether this turn has had all such plays that a turn allows."""
    if play.kind in ("spell", "response"):
        return state.casts.count(play.key) >= state.ruleset.copies[play.key]
    return state.combo_made if play.kind == "combo" else state.attacks >= state.ruleset.attacks_per_turn


def _on_turn(state: Tableau, seat: int, menu: Menu) -> list[Move]:
    ruleset = state.ruleset
    elements_of, spells = ruleset.elements, ruleset.spells
    moves: list[Move] = []
    may_attack, may_combine = state.attacks < ruleset.attacks_per_turn, not state.combo_made
    creatures: dict[str, Cards] = {}
    previous = None
    for card in state.hands[seat]:
        if card in elements_of:
            if may_attack and card != previous:
                moves += menu.attacks[card]
            if may_combine:
                for element in elements_of[card]:
                    creatures[element] = creatures[element] + (card,) if element in creatures else (card,)
        elif card != previous and (spell := spells.get(card)) and not (state.casts and used_up(state, spell)):
            moves += (
                _with_a_discard(state, seat, spell) if spell.costs_a_card else aimed(state, seat, spell, ())
            )
        previous = card
    if creatures:
        for element, held in creatures.items():
            if len(held) > 1 or held[0] in ruleset.pays_alone:
                always, depending = _combos(ruleset, ruleset.turn_combos[element], seat, held, state.players)
                moves += always
                for combo, cards in depending:
                    moves += aimed(state, seat, combo, cards)
        for combo in ruleset.multi_element_combos:
            if combo.mix or len(creatures) >= combo.price:
                for cards in payments(ruleset, combo, creatures):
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
        moves += _combos(ruleset, ruleset.petrify, seat, earth, state.players)[0]
    for key, response in ruleset.invented_responses.items():
        if key in hand and not used_up(state, response):
            moves.append(shared_move(seat, key, (), ()))
    if named and "deflect" in hand and play.verb not in ruleset.put_to_all:
        if len(state.chain) > 1:
            moves.append(shared_move(seat, "deflect", (), (play.player,)))
        else:
            moves += at_each_rival(seat, "deflect", (), state.players)
    moves.append(menu.passing)
    return moves


def _combos(
    ruleset: Ruleset, combos: tuple[Definition, ...], seat: int, held: Cards, players: int
) -> _Combos:
    """Which of one element's combos these creatures can pay for, and how."""
    key = combos, seat, held, players
    try:
        return _combo_cache[key]
    except KeyError:
        pass
    always: list[Move] = []
    depending = []
    for combo in combos:
        assert combo.element
        for cards in payments(ruleset, combo, {combo.element: held}):
            if combo.aim == "pair" or combo.sole_step in NEEDS:
                depending.append((combo, cards))
            elif combo.aim == "player":
                always += at_each_rival(seat, combo.key, cards, players)
            else:
                always.append(Move(seat, combo.key, cards))
    with _combo_cache_lock, suppress(ValueError):  # which is raised for a value larger than the whole cache
        _combo_cache[key] = always, depending
    return always, depending
