"""One turn of Spellcraft: a legal move, the draw, and the cosmic events."""

from bisect import insort
from collections.abc import Iterable, Sequence

from engine.core.events import Event
from engine.core.game import TURN_LIMIT, Result
from engine.core.moves import Move
from engine.games.shared.shuffle import shuffled
from engine.games.spellcraft.rules.pieces import NOBODY, Shield, absorb, events, healed, ruleset
from engine.games.spellcraft.rules.tableau import Tableau


def take_turn(state: Tableau, move: Move) -> None:
    seat, cards = move.seat, move.cards
    for card in cards:
        state.hands[seat].remove(card)
    if move.verb == "play":
        _play(state, move)
    else:
        _to_pile(state, cards)
        state.events.append(Event("discard" if cards else "idle", seat, cards))
    state.turns += 1
    if len(state.out) == state.players - 1:
        state.outcome = Result(seat)
        state.events.append(Event("win", seat, amount=state.hp[seat]))
        return
    _draw_up(state, seat)
    _turn_the_heavens(state, seat)
    state.turn = (seat + 1) % state.players
    while state.turn in state.out:
        state.turn = (state.turn + 1) % state.players
    if state.turns >= TURN_LIMIT:
        state.outcome = Result(None)
        state.events.append(Event("stalemate", NOBODY))
    else:
        state.events.append(Event("turn", state.turn, (), "", (), state.turns + 1))


def _play(state: Tableau, move: Move) -> None:
    definition = state.ruleset.cards[move.cards[0]]
    for name, amount in definition.steps:
        _STEPS[name](state, move, amount)
    if not definition.shield:
        _to_pile(state, move.cards)


def _damage(state: Tableau, move: Move, amount: int) -> None:
    (target,), damage = move.targets, amount * len(move.cards)
    raised = state.raised[target]
    left, state.cracks[target], through = absorb(
        damage, len(raised), state.cracks[target], state.ruleset.soak
    )
    lost = min(through, state.hp[target])
    state.hp[target] -= lost
    state.events.append(Event("hit", move.seat, move.cards, "play", move.targets, lost))
    if through < damage:
        broken, state.raised[target] = raised[: len(raised) - left], raised[len(raised) - left :]
        _to_pile(state, [shield.card for shield in broken if shield.last])
        state.events.append(
            Event("soak", target, tuple([shield.card for shield in broken]), amount=damage - through)
        )
    if not state.hp[target]:
        hand, state.hands[target] = state.hands[target], []
        _to_pile(state, hand)
        state.out += (target,)
        state.events.append(Event("out", target, tuple(hand), move.cards[0], (move.seat,), state.turns + 1))


def _heal(state: Tableau, move: Move, amount: int) -> None:
    gain = healed(state.rules, move.seat, state.hp[move.seat], amount * len(move.cards))
    state.hp[move.seat] += gain
    state.events.append(Event("heal", move.seat, move.cards, "play", amount=gain))


def _shield(state: Tableau, move: Move, amount: int) -> None:
    card, cards = move.cards[0], len(move.cards)
    state.raised[move.seat] += ((Shield(card, last=False),) * (amount - 1) + (Shield(card),)) * cards
    state.events.append(Event("shield", move.seat, move.cards, "play", amount=amount * cards))


_STEPS = {"damage": _damage, "heal": _heal, "shield": _shield}


def _to_pile(state: Tableau, cards: Sequence[str]) -> None:
    for card in cards:
        insort(state.discard, card)
    if not state.event:
        state.cosmic_count += len(cards)


def _shuffle(state: Tableau, cards: Iterable[str]) -> list[str]:
    state.shuffles += 1
    return shuffled(cards, state.seed, state.shuffles)


def _draw_up(state: Tableau, seat: int) -> None:
    hand = state.hands[seat]
    needed = state.ruleset.hand - len(hand)
    if needed <= 0:
        return
    if len(state.deck) < needed and state.discard:
        state.deck[:0] = _shuffle(state, state.discard)
        state.discard = []
        state.events.append(Event("reshuffle", NOBODY))
    cards = tuple(state.deck[: -needed - 1 : -1])
    del state.deck[-needed:]
    hand += cards
    hand.sort()
    state.events.append(Event("draw", seat, cards, "", (), 0, (seat,)))


def _turn_the_heavens(state: Tableau, seat: int) -> None:
    if state.event:
        state.event_seats = tuple(s for s in state.event_seats if s != seat and s not in state.out)
        if not state.event_seats:
            state.events.append(Event("calm", NOBODY, (state.event,)))
            _change_event(state, None)
    elif state.cosmic_count >= state.rules.house["cosmic_threshold"]:
        state.cosmic_count = 0
        if not state.cosmic_deck:
            copies = state.rules.copies
            state.cosmic_deck = _shuffle(
                state, [event for event in events(state.rules) for _ in range(copies[event])]
            )
        if state.cosmic_deck:
            state.events.append(Event("event", NOBODY, (state.cosmic_deck[-1],)))
            _change_event(state, state.cosmic_deck.pop())
            state.event_seats = tuple(s for s in range(state.players) if s not in state.out)


def _change_event(state: Tableau, event: str | None) -> None:
    if "tectonic-shift" in (event, state.event):
        state.cracks = [0] * state.players
    state.event, state.ruleset = event, ruleset(state.rules, event)
