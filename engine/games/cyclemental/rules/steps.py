"""The steps that effects are made of. Each is carried out on the cards, and foreseen on their counts.

A step may ask a question, and the next one waits for its answer.
"""

from collections.abc import Callable
from typing import NamedTuple

from engine.core.events import Event
from engine.games.cyclemental.rules.counts import Change, PublicCounts
from engine.games.cyclemental.rules.pieces import NOBODY, QI, Choice, Play
from engine.games.cyclemental.rules.plays import PUT_BACK
from engine.games.cyclemental.rules.tableau import Tableau
from engine.games.cyclemental.rules.verbs import (
    DISCARDING,
    ask,
    at_random,
    discard,
    draw,
    give,
    hand_over,
    pick,
    shuffle,
    stock,
)
from engine.language import marked

_FROM_PILE = Choice("take", "pile")


class Need(NamedTuple):
    """What must be true for a play that consists of one kind of step alone."""

    met: Callable[[Tableau, int], bool]  # for that target, if the step has one
    refusal: str


class StepKind(NamedTuple):
    """The code behind one of the card file's steps. Each function takes the play and the step's amount."""

    carry_out: Callable[[Tableau, Play, int], None]
    foresee: Callable[[PublicCounts, Play, int], Change] | None
    need: Need | None = None
    at_random: Callable[[Tableau, Play, int], None] | None = None  # carries it out with `random`


def _demand(owed: Callable[[Tableau | PublicCounts, Play, int], int]) -> StepKind:
    """The target gives a number of cards that depends on the hands: to the receiver, or else the player."""

    def carry_out(state: Tableau, play: Play, amount: int) -> None:
        cards = owed(state, play, amount)
        if play.receiver == NOBODY:
            give(state, play.target, play.player, cards)
        elif cards:
            give(state, play.target, play.receiver, cards)

    def foresee(counts: PublicCounts, play: Play, amount: int) -> Change:
        receiver = play.player if play.receiver == NOBODY else play.receiver
        return counts.give(play.target, receiver, owed(counts, play, amount))

    return StepKind(carry_out, foresee)


def _half_the_gap(hands: Tableau | PublicCounts, play: Play, amount: int) -> int:
    return max(hands.cards(play.target) - hands.cards(play.receiver), 0) // 2


def _give_at_random(state: Tableau, play: Play, amount: int) -> None:
    if amount < state.cards(play.target):
        hand_over(state, play.target, play.player, at_random(state, play.target, amount))
    else:
        give(state, play.target, play.player, amount)


def _give_qi(state: Tableau, play: Play, amount: int) -> None:
    hand_over(state, play.target, play.player, (QI,) * min(amount, state.qi[play.target]))


def _foresee_give_qi(counts: PublicCounts, play: Play, amount: int) -> Change:
    qi = min(amount, counts.qi[play.target])
    counts.qi[play.target] -= qi
    counts.qi[play.player] += qi
    return Change("give", play.target, play.player, qi=qi, left=counts.hands[play.target])


def _discard(state: Tableau, play: Play, amount: int) -> None:
    pick(state, DISCARDING, {play.target: amount})


def _discard_at_random(state: Tableau, play: Play, amount: int) -> None:
    if cards := at_random(state, play.target, amount):
        discard(state, play.target, cards, play.verb)


def _foresee_discard(counts: PublicCounts, play: Play, amount: int) -> Change:
    cards = min(amount, counts.hands[play.target])
    counts.hands[play.target] -= cards
    counts.pile += cards
    return Change("discard", play.target, cards=cards, left=counts.hands[play.target])


def _steal(state: Tableau, play: Play, amount: int) -> None:
    state.events.append(Event("reveal", play.target, tuple(state.hands[play.target])))
    pick(state, Choice("take", "shown", play.target), {play.player: amount})


def _foresee_steal(counts: PublicCounts, play: Play, amount: int) -> Change:
    taken = counts.give(play.target, play.player, min(amount, counts.hands[play.target]))
    return Change("steal", play.player, play.target, taken.cards, left=taken.left)


def _peek(state: Tableau, play: Play, amount: int) -> None:
    hand, pair = tuple(state.hands[play.target]), (play.player, play.target)
    state.events.append(Event("peek", play.player, hand, play.verb, (play.target,), audience=pair))


def _swap(state: Tableau, play: Play, amount: int) -> None:
    hands, pair = state.hands, (play.player, play.target)
    hands[play.player], hands[play.target] = hands[play.target], hands[play.player]
    state.events.append(Event("swap", play.player, targets=(play.target,)))
    state.events += [Event("hand", seat, tuple(hands[seat]), play.verb, audience=pair) for seat in pair]


def _foresee_swap(counts: PublicCounts, play: Play, amount: int) -> Change:
    hands = counts.hands[:]
    hands[play.player], hands[play.target] = hands[play.target], hands[play.player]
    return Change("swap", play.player, play.target, shifts=counts.become(hands))


def _freeze(state: Tableau, play: Play, amount: int) -> None:
    if play.target == state.turn and not state.acted:
        state.turn_lost = True
    else:
        state.frozen |= {play.target}
        state.events.append(Event("freeze", play.target))


def _foresee_freeze(counts: PublicCounts, play: Play, amount: int) -> Change:
    return Change("freeze", play.target, cards=int(play.target == counts.unstarted))


def _draw(state: Tableau, play: Play, amount: int) -> None:
    draw(state, play.player, amount, play.key)


def _foresee_draw(counts: PublicCounts, play: Play, amount: int) -> Change:
    cards = counts.stock(amount)
    counts.deck -= cards
    counts.hands[play.player] += cards
    return Change("draw", play.player, cards=cards)


def _retrieve(state: Tableau, play: Play, amount: int) -> None:
    pick(state, _FROM_PILE, {play.player: amount})


def _foresee_retrieve(counts: PublicCounts, play: Play, amount: int) -> Change:
    cards = min(amount, counts.pile)
    counts.pile -= cards
    counts.hands[play.player] += cards
    return Change("retrieve", play.player, cards=cards)


def _look(state: Tableau, play: Play, amount: int) -> None:
    stock(state, amount)
    seen = tuple(state.deck[: -amount - 1 : -1])
    state.looking = len(seen)
    state.events.append(Event("look", play.player, seen, audience=(play.player,)))


def _foresee_look(counts: PublicCounts, play: Play, amount: int) -> Change:
    counts.looking = counts.stock(amount)
    return Change("look", play.player, cards=counts.looking)


def _pick(state: Tableau, play: Play, amount: int) -> None:
    pick(state, Choice("take", "deck"), {play.player: amount})


def _foresee_pick(counts: PublicCounts, play: Play, amount: int) -> Change:
    cards = _foresee_draw(counts, play, min(amount, counts.looking)).cards
    return Change("pick", play.player, cards=cards, left=counts.looking - cards)


def _put_back(state: Tableau, play: Play, amount: int) -> None:
    if state.looking < 2:
        state.looking = state.placed = 0
        return
    # Order matters, so each card is a question of its own, and this step repeats until one is left.
    state.pending = ((PUT_BACK, NOBODY), *state.pending)
    state.choice = Choice("top", "deck")
    ask(state, "choice", (play.player,))


def _quicksand(state: Tableau, play: Play, amount: int) -> None:
    state.quicksand |= {play.player}
    state.events.append(Event("quicksand", play.player))


def _redeal(state: Tableau, play: Play, amount: int) -> None:
    pool = shuffle(state, [card for hand in state.hands for card in hand])
    share = len(pool) // state.players
    state.events.append(Event("redeal", play.player, amount=share))
    for seat in range(state.players):
        hand = pool[seat * share : (seat + 1) * share]
        if seat == play.player:
            hand += pool[state.players * share :]
        state.hands[seat] = sorted(hand)
        state.events.append(Event("hand", seat, tuple(state.hands[seat]), play.verb, audience=(seat,)))


def _foresee_redeal(counts: PublicCounts, play: Play, amount: int) -> Change:
    share, remainder = divmod(sum(counts.hands), counts.players)
    hands = [share + remainder * (seat == play.player) for seat in range(counts.players)]
    return Change("redeal", play.player, shifts=counts.become(hands))


def larger_hands(hands: Tableau | PublicCounts, player: int) -> dict[int, int]:
    """Gravity's targets, each with the cards that it has too many."""
    size = hands.size(player)
    return {seat: extra for seat in range(hands.players) if (extra := hands.size(seat) - size) > 0}


def _level(state: Tableau, play: Play, amount: int) -> None:
    pick(state, DISCARDING, larger_hands(state, play.player))


def _foresee_level(counts: PublicCounts, play: Play, amount: int) -> Change:
    extra = larger_hands(counts, play.player)
    shifts = counts.become([max(cards - extra.get(seat, 0), 0) for seat, cards in enumerate(counts.hands)])
    counts.pile -= sum(shifts)
    return Change("level", play.player, cards=counts.size(play.player), shifts=shifts)


_PILE = Need(lambda state, target: bool(state.discard), marked("{card} needs a discard pile."))
_HOLDS_QI = Need(lambda state, target: bool(state.qi[target]), marked("That player holds no Qi."))
_UNFROZEN = Need(lambda state, target: target not in state.frozen, marked("That player is already frozen."))

STEPS = {
    "give": StepKind(
        lambda state, play, amount: give(state, play.target, play.player, amount),
        lambda counts, play, amount: counts.give(play.target, play.player, amount),
        at_random=_give_at_random,
    ),
    "give_percent": _demand(lambda hands, play, amount: hands.size(play.target) * amount // 100),
    "even_out": _demand(_half_the_gap),
    "give_qi": StepKind(_give_qi, _foresee_give_qi, _HOLDS_QI),
    "discard": StepKind(_discard, _foresee_discard, at_random=_discard_at_random),
    "steal": StepKind(_steal, _foresee_steal),
    "peek": StepKind(_peek, lambda counts, play, amount: Change("peek", play.player, play.target)),
    "swap": StepKind(_swap, _foresee_swap),
    "freeze": StepKind(_freeze, _foresee_freeze, _UNFROZEN),
    "draw": StepKind(_draw, _foresee_draw),
    "retrieve": StepKind(_retrieve, _foresee_retrieve, _PILE),
    "look": StepKind(_look, _foresee_look),
    "pick": StepKind(_pick, _foresee_pick),
    "put_back": StepKind(_put_back, None),
    "quicksand": StepKind(_quicksand, lambda counts, play, amount: Change("quicksand", play.player)),
    "redeal": StepKind(_redeal, _foresee_redeal),
    "level": StepKind(_level, _foresee_level),
}
NEEDS: dict[str | None, Need] = {name: step.need for name, step in STEPS.items() if step.need}
