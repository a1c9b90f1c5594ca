"""Every move that a seat may make. `refusals` asks these same questions to say why another is not."""

from collections.abc import Iterable, Sequence

from engine.core.moves import Move
from engine.games.cyclemental.rules.combo_cache import COMBO_MOVES
from engine.games.cyclemental.rules.menus import Menu, at_each_rival, by_discard, shared_move
from engine.games.cyclemental.rules.payments import Cards, by_element, payments
from engine.games.cyclemental.rules.pieces import NOBODY
from engine.games.cyclemental.rules.plays import Definition
from engine.games.cyclemental.rules.steps import NEEDS
from engine.games.cyclemental.rules.tableau import Tableau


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
        cards = state.hands[seat] if choice.source == "hand" else sorted(state.options(seat))
        # The order must tell nothing about the deck's, so it is that of a hand: alphabetical.
        return list(map(menu.one_card[choice.verb].__getitem__, dict.fromkeys(cards)))
    if state.chain:
        return _responses(state, seat, menu)
    return [*_freezes(state, seat), menu.passing]


def used_up(state: Tableau, play: Definition) -> bool:
    """Whether this turn has had all such plays that a turn allows."""
    if play.kind in ("spell", "response"):
        return state.casts.count(play.key) >= state.ruleset.copies[play.key]
    return state.combo_made if play.kind == "combo" else state.attacks >= state.ruleset.attacks_per_turn


def _on_turn(state: Tableau, seat: int, menu: Menu) -> list[Move]:
    ruleset, hand = state.ruleset, state.hands[seat]
    element_of, spells = ruleset.element, ruleset.spells
    moves: list[Move] = []
    may_attack, may_combine = state.attacks < ruleset.attacks_per_turn, not state.combo_made
    creatures: dict[str, Cards] = {}
    previous = None
    for card in hand:
        if card in element_of:
            if may_attack and card != previous:
                moves += menu.attacks[card]
            if may_combine:
                element = element_of[card]
                creatures[element] = creatures[element] + (card,) if element in creatures else (card,)
        elif (
            card != previous and card in spells and not (card in state.casts and used_up(state, spells[card]))
        ):
            spell = spells[card]
            moves += (
                _with_a_discard(state, seat, spell) if spell.costs_a_card else aimed(state, seat, spell, ())
            )
        previous = card
    if creatures:
        if ruleset.has_multi_element:
            creatures = by_element(ruleset, hand)
        for element, held in creatures.items():
            if len(held) > 1 or held[0] in ruleset.pays_alone:
                always, depending = COMBO_MOVES[ruleset.turn_combos[element], seat, held, state.players]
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
    # Whom it may target does not depend on which card is discarded, so any card can stand in.
    by_card = by_discard(state.menus[seat], tuple(aimed(state, seat, spell, (spell.key,))))
    moves: list[Move] = []
    previous = None
    for card in spare:
        if card != previous:
            moves += by_card[card]
        previous = card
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
    previous, earth_cards = None, ruleset.earth
    for card in hand:
        if card in counters and card != previous:
            moves.append(menu.one_card["counter"][card])
        if card in earth_cards:
            earth += (card,)
        previous = card
    if "nullify" in hand:
        moves.append(menu.nullify)
    if earth and (len(earth) > 1 or earth[0] in ruleset.pays_alone):
        moves += COMBO_MOVES[ruleset.petrify, seat, earth, state.players][0]
    if invented := ruleset.invented_responses:
        moves += _invented_responses(state, seat, invented.values())
    if named and "deflect" in hand and play.verb not in ruleset.put_to_all:
        if len(state.chain) > 1:
            moves.append(shared_move(seat, "deflect", (), (play.player,)))
        else:
            moves += at_each_rival(seat, "deflect", (), state.players)
    moves.append(menu.passing)
    return moves


def _invented_responses(state: Tableau, seat: int, responses: Iterable[Definition]) -> list[Move]:
    held = (response for response in responses if response.key in state.hands[seat])
    return [shared_move(seat, response.key, (), ()) for response in held if not used_up(state, response)]
