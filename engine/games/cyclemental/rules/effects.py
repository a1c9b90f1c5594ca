"""What each play does when it resolves. An effect is a row of steps, since a step may ask a question."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.core.events import Event
from engine.games.cyclemental.rules.pieces import QI, Choice, Play
from engine.games.cyclemental.rules.verbs import DISCARDING, ask, draw, give, hand_over, pick, shuffle, stock

if TYPE_CHECKING:
    from engine.games.cyclemental.rules.state import CyclementalState

Step = Callable[["CyclementalState", Play], None]

_FROM_PILE = Choice("take", "pile")


def _tribute(state: CyclementalState, play: Play) -> None:
    amount = state.ruleset.amounts["water-swirl" if play.cards[0] == "water-swirl" else "attack"]
    give(state, play.target, play.player, amount)


def _striker_bonus(state: CyclementalState, play: Play) -> None:
    card, amounts = play.cards[0], state.ruleset.amounts
    if card == "fire-ember":
        pick(state, DISCARDING, {play.target: amounts[card]})
    elif card == "wood-absorb":
        draw(state, play.player, amounts[card], card)
    elif card == "metal-salvage":
        pick(state, _FROM_PILE, {play.player: amounts[card]})
    elif card == "earth-quicksand":
        state.quicksand |= {play.player}
        state.events.append(Event("quicksand", play.player))


def _demand(state: CyclementalState, play: Play) -> None:
    give(state, play.target, play.player, state.ruleset.amounts[play.verb])


def _draw(state: CyclementalState, play: Play) -> None:
    draw(state, play.player, state.ruleset.amounts[play.verb], play.verb)


def _retrieve(state: CyclementalState, play: Play) -> None:
    pick(state, _FROM_PILE, {play.player: state.ruleset.amounts[play.verb]})


def _inferno(state: CyclementalState, play: Play) -> None:
    give(state, play.target, play.player, state.size(play.target) * state.ruleset.amounts["inferno"] // 100)


def _ripple(state: CyclementalState, play: Play) -> None:
    state.events.append(Event("reveal", play.target, tuple(state.hands[play.target])))
    pick(state, Choice("take", "shown", play.target), {play.player: state.ruleset.amounts["ripple"]})


def _vortex(state: CyclementalState, play: Play) -> None:
    pool = shuffle(state, [card for hand in state.hands for card in hand])
    share = len(pool) // state.players
    state.events.append(Event("redeal", play.player, amount=share))
    for seat in range(state.players):
        hand = pool[seat * share : (seat + 1) * share]
        if seat == play.player:
            hand += pool[state.players * share :]
        state.hands[seat] = sorted(hand)
        state.events.append(Event("hand", seat, tuple(state.hands[seat]), "vortex", audience=(seat,)))


def larger_hands(state: CyclementalState, player: int) -> dict[int, int]:
    """Gravity's targets, each with the cards that it has too many."""
    size = state.size(player)
    return {seat: extra for seat in range(state.players) if (extra := state.size(seat) - size) > 0}


def _gravity(state: CyclementalState, play: Play) -> None:
    pick(state, DISCARDING, larger_hands(state, play.player))


def _calibrate(state: CyclementalState, play: Play) -> None:
    amounts = state.ruleset.amounts
    stock(state, amounts["calibrate-look"])
    seen = tuple(state.deck[: -amounts["calibrate-look"] - 1 : -1])
    state.looking = len(seen)
    state.events.append(Event("look", play.player, seen, audience=(play.player,)))
    pick(state, Choice("take", "deck"), {play.player: amounts["calibrate"]})


def _put_back(state: CyclementalState, play: Play) -> None:
    if state.looking < 2:
        state.looking = state.placed = 0
        return
    # Order matters, so each card is a question of its own, and this step comes round again.
    state.step -= 1
    state.choice = Choice("top", "deck")
    ask(state, "choice", (play.player,))


def _qi_mastery(state: CyclementalState, play: Play) -> None:
    amount = min(state.ruleset.amounts["qi-mastery"], state.qi[play.target])
    hand_over(state, play.target, play.player, (QI,) * amount)


def _wheel_of_karma(state: CyclementalState, play: Play) -> None:
    hands, pair = state.hands, (play.player, play.target)
    hands[play.player], hands[play.target] = hands[play.target], hands[play.player]
    state.events.append(Event("swap", play.player, targets=(play.target,)))
    state.events += [Event("hand", seat, tuple(hands[seat]), play.verb, audience=pair) for seat in pair]


def _freeze(state: CyclementalState, play: Play) -> None:
    if play.target == state.turn and not state.acted:
        state.turn_lost = True
    else:
        state.frozen |= {play.target}
        state.events.append(Event("freeze", play.target))


def _hotpot(state: CyclementalState, play: Play) -> None:
    amount = (len(state.hands[play.target]) - len(state.hands[play.receiver])) // 2
    if amount > 0:
        give(state, play.target, play.receiver, amount)


EFFECTS: dict[str, tuple[Step, ...]] = {
    "attack": (_tribute, _striker_bonus),
    "ignite": (_demand,),
    "inferno": (_inferno,),
    "ripple": (_ripple,),
    "vortex": (_vortex,),
    "harvest": (_draw,),
    "overgrowth": (_draw,),
    "gravity": (_gravity,),
    "calibrate": (_calibrate, _put_back),
    "transmute": (_retrieve,),
    "qi-mastery": (_qi_mastery,),
    "red-pocket": (_draw,),
    "ancestral-offering": (_retrieve,),
    "wheel-of-karma": (_wheel_of_karma,),
    "devour": (_demand,),
    "freeze": (_freeze,),
    "hotpot": (_hotpot,),
}
