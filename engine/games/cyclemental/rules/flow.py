"""The order of play: turns, last calls, reaction windows and the chain of responses.

Every function here takes a move that is already known to be legal.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from engine.core.events import Event
from engine.core.game import TURN_LIMIT, Result
from engine.core.moves import Move
from engine.games.cyclemental.rules.effects import EFFECTS, larger_hands
from engine.games.cyclemental.rules.pieces import NOBODY, RESPONSES, Choice, Play
from engine.games.cyclemental.rules.verbs import ask, discard, draw, lift, picked, receive, to_pile

if TYPE_CHECKING:
    from engine.games.cyclemental.rules.state import CyclementalState

SPELLS = ("red-pocket", "ancestral-offering", "wheel-of-karma", "devour", "freeze", "hotpot")
COMBOS = tuple(verb for verb in EFFECTS if verb != "attack" and verb not in SPELLS)

_KEEPING = Choice("keep", "table")


def _end(state: CyclementalState, move: Move) -> None:
    draw(state, move.seat, state.ruleset.amounts["end"], "end")
    _next_turn(state)


def _next_turn(state: CyclementalState) -> None:
    state.attacks, state.casts = 0, ()
    state.combo_made = state.acted = state.turn_lost = state.last_call = False
    state.turns += 1
    state.turn = seat = (state.turn + 1) % state.players
    if state.turns >= TURN_LIMIT:
        _finish(state, None)
        return
    state.events.append(Event("turn", seat, (), "", (), state.turns + 1))
    if seat in state.frozen:
        state.frozen -= {seat}
        state.turn_lost = True
    elif state.qi[seat] >= state.ruleset.qi_to_win:
        state.last_call = True
        state.events.append(Event("last-call", seat, amount=state.qi[seat]))
    _resume(state)


def _resume(state: CyclementalState) -> None:
    """Go on once a play has left the chain."""
    if state.chain:
        _open_window(state)
    elif state.turn_lost:
        state.events.append(Event("skip", state.turn))
        _next_turn(state)
    elif state.last_call:
        ask(state, "window", _others(state.turn, state.players))
    else:
        ask(state, "turn", (state.turn,))


def _finish(state: CyclementalState, winner: int | None) -> None:
    state.outcome = Result(winner)
    state.last_call = False
    ask(state, "over", ())
    state.events.append(
        Event("stalemate", NOBODY) if winner is None else Event("win", winner, amount=state.qi[winner])
    )


@cache
def _others(seat: int, players: int) -> tuple[int, ...]:
    return tuple(other for other in range(players) if other != seat)


def _attack(state: CyclementalState, move: Move) -> None:
    state.attacks += 1
    state.acted = True
    _lay(state, move, move.cards, move.targets[0])
    _open_window(state)


def _combo(state: CyclementalState, move: Move) -> None:
    state.combo_made = state.acted = True
    _lay(state, move, move.cards, *move.targets)
    _open_window(state)


def _spell(state: CyclementalState, move: Move) -> None:
    if move.seat == state.turn:
        state.acted = True
        state.casts += (move.verb,)
    if move.verb == "freeze":
        state.freezes_cast[move.seat] += 1
    _lay(state, move, (move.verb,), *move.targets)
    if move.cards:
        discard(state, move.seat, move.cards, move.verb)
    _open_window(state)


def _respond(state: CyclementalState, move: Move) -> None:
    target = move.targets[0] if move.targets else state.chain[-1].player
    _lay(state, move, move.cards or (move.verb,), target)
    _open_window(state)


def _counter(state: CyclementalState, move: Move) -> None:
    _lay(state, move, move.cards, state.chain[-1].player)
    _offer_keep(state)


def _lay(
    state: CyclementalState, move: Move, cards: tuple[str, ...], target: int = NOBODY, receiver: int = NOBODY
) -> None:
    seat, verb, _, targets = move
    hand = state.hands[seat]
    for card in cards:
        hand.remove(card)
    state.chain += (Play(verb, seat, seat, cards, target, receiver),)
    state.events.append(Event("play", seat, cards, verb, targets, len(state.chain)))


def _open_window(state: CyclementalState) -> None:
    play = state.chain[-1]
    if play.verb == "attack" and play.target in state.quicksand:
        state.quicksand -= {play.target}
        state.events.append(Event("swallow", play.player, play.cards, targets=(play.target,)))
        _leave_chain(state, play)
        return
    if state.ruleset.nullify_anything or play.verb == "vortex":
        asked = _others(play.player, state.players)
    elif play.verb == "gravity":
        asked = tuple(larger_hands(state, play.player))
    else:
        asked = () if play.target in (NOBODY, play.player) else (play.target,)
    if asked:
        ask(state, "window", asked)
    else:
        _resolve(state)


def _pass(state: CyclementalState, move: Move) -> None:
    # No event: who has passed is nobody else's business.
    if not _answered(state, move.seat):
        return
    if state.chain:
        _resolve(state)
    else:
        _finish(state, state.turn)


def _answered(state: CyclementalState, seat: int) -> bool:
    """Note that a seat is done, and say whether all are."""
    waiting, index = state.waiting, state.waiting.index(seat)
    state.waiting = waiting[:index] + waiting[index + 1 :]
    return not state.waiting


def _resolve(state: CyclementalState) -> None:
    state.waiting = ()
    play = state.chain[-1]
    if play.verb not in RESPONSES:
        _carry_out(state)
    elif play.verb == "deflect" and state.chain[-2].verb not in RESPONSES:
        _redirect(state)
    else:
        _cancel(state)


def _carry_out(state: CyclementalState) -> None:
    play = state.chain[-1]
    for step in EFFECTS[play.verb][state.step :]:
        state.step += 1
        step(state, play)
        if state.waiting:
            return
    state.step = 0
    _leave_chain(state, play)


def _leave_chain(state: CyclementalState, play: Play) -> None:
    if play.verb == "attack":
        receive(state, play.owner, play.cards)
    else:
        to_pile(state, play.cards)
    state.chain = ()
    _resume(state)


def _redirect(state: CyclementalState) -> None:
    play, deflect = state.chain
    sent_back = deflect.target == play.player and play.verb != "hotpot"
    state.events.append(Event("deflect", play.player, (), play.verb, (deflect.target,)))
    state.chain = (play._replace(target=deflect.target, player=deflect.player if sent_back else play.player),)
    to_pile(state, deflect.cards)
    _open_window(state)


def _cancel(state: CyclementalState) -> None:
    play, response = state.chain[-2:]
    stops_attack = play.verb == "attack" and response.player == play.target
    if stops_attack and state.ruleset.keep_spell_defence:
        _offer_keep(state)
        return
    state.events.append(Event("cancel", play.player, (), play.verb, (response.player,)))
    if stops_attack:
        _keep(state, Move(response.player, "keep-attack"))
        return
    to_pile(state, play.cards + response.cards)
    state.chain = state.chain[:-2]
    _resume(state)


def _offer_keep(state: CyclementalState) -> None:
    attack, defence = state.chain
    state.events.append(Event("cancel", attack.player, (), "attack", (defence.player,)))
    state.choice = _KEEPING
    ask(state, "choice", (defence.player,))


def _keep(state: CyclementalState, move: Move) -> None:
    kept, lost = state.chain if move.verb == "keep-attack" else state.chain[::-1]
    receive(state, move.seat, kept.cards)
    to_pile(state, lost.cards)
    state.events.append(Event("keep", move.seat, kept.cards, move.verb))
    state.chain, state.choice = (), None
    _resume(state)


def _pick(state: CyclementalState, move: Move) -> None:
    seat = move.seat
    picked(state, seat, move.cards)
    state.owed[seat] -= 1
    if state.owed[seat]:
        return
    del state.owed[seat]
    if _answered(state, seat):
        state.choice = None
        _carry_out(state)


def _top(state: CyclementalState, move: Move) -> None:
    lift(state, move.cards[0])
    state.deck.insert(len(state.deck) - state.placed, move.cards[0])
    state.events.append(Event("order", move.seat, move.cards, amount=state.placed, audience=(move.seat,)))
    state.placed += 1
    state.choice, state.waiting = None, ()
    _carry_out(state)


MOVES: dict[str, Callable[[CyclementalState, Move], None]] = {
    "attack": _attack,
    **dict.fromkeys(COMBOS, _combo),
    **dict.fromkeys(SPELLS, _spell),
    "end": _end,
    "pass": _pass,
    "counter": _counter,
    **dict.fromkeys(RESPONSES, _respond),
    **dict.fromkeys(("give", "discard", "take"), _pick),
    "top": _top,
    **dict.fromkeys(("keep-attack", "keep-defence"), _keep),
}
