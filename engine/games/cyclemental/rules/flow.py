"""The order of play: turns, last calls, reaction windows and the chain of responses.

Every function here takes a move that is already known to be legal.
"""

from collections.abc import Callable
from functools import cache

from engine.core.events import Event
from engine.core.game import TURN_LIMIT, Result
from engine.core.moves import Move
from engine.games.cyclemental.rules.effects import plan, run_pending
from engine.games.cyclemental.rules.pieces import NOBODY, RESPONSES, Choice, Play, redirects
from engine.games.cyclemental.rules.steps import larger_hands
from engine.games.cyclemental.rules.tableau import Tableau
from engine.games.cyclemental.rules.verbs import (
    DISCARDING,
    ask,
    discard,
    draw,
    lift,
    pick,
    picked,
    receive,
    to_pile,
)
from engine.games.shared.marks import counted_down, next_due

_KEEPING = Choice("keep", "table")


def _end(state: Tableau, move: Move) -> None:
    ruleset = state.ruleset
    draw(state, move.seat, ruleset.amounts["end"], "end")
    limit = ruleset.hand_limit
    if limit and state.cards(move.seat) > limit:
        pick(state, DISCARDING, {move.seat: state.cards(move.seat) - limit})
    else:
        _next_turn(state)


def _next_turn(state: Tableau) -> None:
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


def _resume(state: Tableau) -> None:
    """Go on once a play has left the chain."""
    if state.chain:
        _open_window(state)
    elif state.turn_lost:
        state.events.append(Event("skip", state.turn))
        _next_turn(state)
    elif state.last_call and state.qi[state.turn] >= state.ruleset.qi_to_win:
        ask(state, "window", _others(state.turn, state.players))
    else:
        state.last_call = False  # an invented response may have taken the Qi that brought it about
        if not state.marks or _act_on_marks(state):
            ask(state, "turn", (state.turn,))


def _act_on_marks(state: Tableau) -> bool:
    """Let the marks that are due act, oldest first. Returns False if one has asked a question."""
    while mark := next_due(state.marks, state.turn, state.turns):
        state.marks = counted_down(state.marks, mark, state.turns)
        state.events.append(Event("mark-due", mark.seat, verb=mark.card))
        state.chain = (Play(mark.card, mark.player, mark.player, (), mark.seat),)
        state.pending, state.waiting = ((mark.step, mark.seat),), ()
        run_pending(state)
        if state.waiting:
            return False
        state.chain = ()
    return True


def _finish(state: Tableau, winner: int | None) -> None:
    state.outcome = Result(winner)
    state.last_call = False
    ask(state, "over", ())
    state.events.append(
        Event("stalemate", NOBODY) if winner is None else Event("win", winner, amount=state.qi[winner])
    )


@cache
def _others(seat: int, players: int) -> tuple[int, ...]:
    return tuple(other for other in range(players) if other != seat)


def _attack(state: Tableau, move: Move) -> None:
    state.attacks += 1
    state.acted = True
    _lay(state, move, move.cards, move.targets[0])
    _open_window(state)


def play_card(state: Tableau, move: Move) -> None:
    """A combo, a spell or an invented response."""
    seat, verb, cards, targets = move
    if state.chain:
        state.casts += (verb,)
        _respond(state, move)
        return
    if state.ruleset.plays[verb].kind == "combo":
        state.combo_made = state.acted = True
        _lay(state, move, cards, *targets)
    else:
        if seat == state.turn:
            state.acted = True
            state.casts += (verb,)
        if verb == "freeze":
            state.freezes_cast[seat] += 1
        _lay(state, move, (verb,), *targets)
        if cards:
            discard(state, seat, cards, verb)
    _open_window(state)


def _respond(state: Tableau, move: Move) -> None:
    target = move.targets[0] if move.targets else state.chain[-1].player
    _lay(state, move, move.cards or (move.verb,), target)
    _open_window(state)


def _counter(state: Tableau, move: Move) -> None:
    _lay(state, move, move.cards, state.chain[-1].player)
    _offer_keep(state)


def _lay(
    state: Tableau, move: Move, cards: tuple[str, ...], target: int = NOBODY, receiver: int = NOBODY
) -> None:
    seat, verb, _, targets = move
    hand = state.hands[seat]
    for card in cards:
        hand.remove(card)
    state.chain += (Play(verb, seat, seat, cards, target, receiver),)
    state.events.append(Event("play", seat, cards, verb, targets, len(state.chain)))


def _open_window(state: Tableau) -> None:
    play = state.chain[-1]
    if play.verb == "attack" and play.target in state.quicksand:
        state.quicksand -= {play.target}
        state.events.append(Event("swallow", play.player, play.cards, targets=(play.target,)))
        _leave_chain(state, play)
        return
    if state.ruleset.nullify_anything or play.verb in state.ruleset.put_to_all:
        asked = _others(play.player, state.players)
    elif play.target != NOBODY:
        asked = () if play.target == play.player else (play.target,)
    elif state.ruleset.plays[play.verb].aim == "larger":
        asked = tuple(larger_hands(state, play.player))
    else:
        asked = ()
    if asked:
        ask(state, "window", asked)
    else:
        _resolve(state)


def _pass(state: Tableau, move: Move) -> None:
    # No event: who has passed is nobody else's business.
    if len(state.waiting) > 1:
        _answered(state, move.seat)
    elif state.chain:
        _resolve(state)
    else:
        _finish(state, state.turn)


def _answered(state: Tableau, seat: int) -> None:
    state.waiting = tuple([other for other in state.waiting if other != seat])


def _resolve(state: Tableau) -> None:
    state.waiting = ()
    if len(state.chain) == 1:
        _start_effect(state)
    elif redirects(state.chain):
        _redirect(state)
    else:
        _cancel(state)


def _start_effect(state: Tableau) -> None:
    play = state.chain[-1]
    definition = state.ruleset.definition(play)
    state.pending = definition.pending or plan(state, definition, play.player)
    run_pending(state)
    if not state.waiting:
        _leave_chain(state, play)


def _continue_effect(state: Tableau) -> None:
    run_pending(state)
    if not state.waiting:
        _leave_chain(state, state.chain[-1])


def _leave_chain(state: Tableau, play: Play) -> None:
    if play.verb == "attack":
        receive(state, play.owner, play.cards)
    else:
        to_pile(state, play.cards)
    state.chain = state.chain[:-1]
    _resume(state)


def _redirect(state: Tableau) -> None:
    play, deflect = state.chain
    state.events.append(Event("deflect", play.player, (), play.verb, (deflect.target,)))
    state.chain = (state.ruleset.deflected(play, deflect.player, deflect.target),)
    to_pile(state, deflect.cards)
    _open_window(state)


def _cancel(state: Tableau) -> None:
    play, response = state.chain[-2:]
    stops_attack = play.verb == "attack" and response.player == play.target
    if stops_attack and state.ruleset.keep_spell_defence:
        _offer_keep(state)
        return
    state.events.append(Event("cancel", play.player, (), play.verb, (response.player,)))
    if stops_attack:
        _keep(state, Move(response.player, "keep-attack"))
        return
    to_pile(state, play.cards)
    if response.verb in state.ruleset.invented_responses:
        _respond_with_effect(state, response)
    else:
        to_pile(state, response.cards)
        state.chain = state.chain[:-2]
        _resume(state)


def _respond_with_effect(state: Tableau, response: Play) -> None:
    """The cancelled play leaves the chain, and the invented response stays until its effect is done."""
    state.chain = (*state.chain[:-2], response)
    _start_effect(state)


def _offer_keep(state: Tableau) -> None:
    attack, defence = state.chain
    state.events.append(Event("cancel", attack.player, (), "attack", (defence.player,)))
    state.choice = _KEEPING
    ask(state, "choice", (defence.player,))


def _keep(state: Tableau, move: Move) -> None:
    attack, defence = state.chain
    kept, lost = (attack, defence) if move.verb == "keep-attack" else (defence, attack)
    receive(state, move.seat, kept.cards)
    state.events.append(Event("keep", move.seat, kept.cards, move.verb))
    state.choice, state.waiting = None, ()
    if defence.verb not in state.ruleset.invented_responses:
        to_pile(state, lost.cards)
        state.chain = ()
        _resume(state)
    elif lost is defence:
        _respond_with_effect(state, defence)
    else:
        to_pile(state, attack.cards)
        _respond_with_effect(state, defence._replace(cards=()))


def _pick(state: Tableau, move: Move) -> None:
    seat = move.seat
    picked(state, seat, move.cards)
    state.owed[seat] -= 1
    if state.owed[seat]:
        return
    del state.owed[seat]
    if len(state.waiting) > 1:
        _answered(state, seat)
    else:
        state.choice, state.waiting = None, ()
        if state.chain:
            _continue_effect(state)
        else:
            _next_turn(state)  # these were the discards for the hand limit


def _top(state: Tableau, move: Move) -> None:
    lift(state, move.cards[0])
    state.deck.insert(len(state.deck) - state.placed, move.cards[0])
    state.events.append(Event("order", move.seat, move.cards, amount=state.placed, audience=(move.seat,)))
    state.placed += 1
    state.choice, state.waiting = None, ()
    _continue_effect(state)


# Any other verb goes to `play_card`.
MOVES: dict[str, Callable[[Tableau, Move], None]] = {
    "attack": _attack,
    "end": _end,
    "pass": _pass,
    "counter": _counter,
    **dict.fromkeys(RESPONSES, _respond),
    **dict.fromkeys(("give", "discard", "take"), _pick),
    "top": _top,
    **dict.fromkeys(("keep-attack", "keep-defence"), _keep),
}
