"""What a card does when it is played, an invented event when it is turned up, and a mark when it is due."""

from bisect import insort
from collections.abc import Sequence

from engine.core.events import Event
from engine.core.moves import Move
from engine.games.shared.marks import LastingStep, counted_down, next_due
from engine.games.shared.modifiers import group, happens
from engine.games.spellcraft.rules.pieces import NOBODY, Shield, absorb, healed
from engine.games.spellcraft.rules.tableau import Tableau
from engine.rules.entry import Step

# Shields that use up no card could otherwise pile up without end.
MOST_SHIELDS = 100


def living(state: Tableau) -> list[int]:
    return [seat for seat in range(state.players) if state.hp[seat]]


def is_decided(state: Tableau) -> bool:
    return len(state.out) >= state.players - 1


def to_pile(state: Tableau, cards: Sequence[str]) -> None:
    for card in cards:
        insort(state.discard, card)
    if not state.event:
        state.cosmic_count += len(cards)


def play_cards(state: Tableau, move: Move) -> None:
    """Carry out a play whose cards have left the hand. They stay in front of a player whom they shield."""
    player, _, cards, targets = move
    definition = state.ruleset.cards[cards[0]]
    steps: Sequence[Step] = definition.steps
    if not definition.plain:
        state.events.append(Event("play", player, cards, "play", targets))
        seats = living(state)
        counts = {
            "hp": {seat: state.hp[seat] for seat in seats},
            "hand": {seat: len(state.hands[seat]) for seat in seats},
        }
        steps = [step for step in steps if happens(step, player, counts)]
    spent = cards
    for step in steps:
        if state.out and step.name == "damage" and is_decided(state):
            continue
        named = targets if step.name == "damage" else (player,)
        for seat in group(step, player, living(state)) if step.who else named:
            if not state.hp[seat]:
                continue
            if step.turns:
                _leave_mark(state, step, seat, cards, player)
            elif step.name == "damage" and seat != player:
                _damage(state, seat, step.amount * len(cards), cards, player, played=True)
            elif step.name == "shield" and seat == player and spent:
                _raise_cards(state, seat, step.amount, cards)
                spent = ()
            else:
                _act(state, step.name, seat, step.amount * len(cards), cards, player)
    to_pile(state, spent)


def turn_up(state: Tableau, event: str) -> None:
    """Carry out the effect of the event that has just begun. The printed events have none."""
    for step in state.ruleset.event_steps:
        for seat in [] if is_decided(state) else living(state):
            if step.turns:
                _leave_mark(state, step, seat, (event,), NOBODY)
            else:
                _act(state, step.name, seat, step.amount, (event,), NOBODY)


def act_on_marks(state: Tableau) -> None:
    """Let the marks of the player on turn act, oldest first."""
    while mark := next_due(state.marks, state.turn, state.turns):
        state.marks = counted_down(state.marks, mark, state.turns)
        _act(state, mark.step.name, mark.seat, mark.step.amount, (mark.card,), mark.player)


def _leave_mark(state: Tableau, step: Step, seat: int, cards: tuple[str, ...], player: int) -> None:
    each_turn = Step(step.name, step.amount * len(cards))
    state.marks += (LastingStep(seat, cards[0], player, each_turn, step.turns, state.turns),)
    state.events.append(Event("mark", seat, verb=cards[0], amount=step.turns))


def _act(state: Tableau, name: str, seat: int, amount: int, cards: tuple[str, ...], player: int) -> None:
    """One step on one seat, from those cards of that player."""
    if name == "damage":
        _damage(state, seat, amount, cards, player, played=False)
    elif name == "heal":
        gain = healed(state.rules, seat, state.hp[seat], amount)
        state.hp[seat] += gain
        state.events.append(Event("heal", seat, cards, "play", amount=gain))
    else:
        raised = max(min(amount, MOST_SHIELDS - len(state.raised[seat])), 0)
        state.raised[seat] += (Shield(cards[0], last=False),) * raised
        state.events.append(Event("shield", seat, cards, "play", amount=raised))


def _raise_cards(state: Tableau, seat: int, each: int, cards: tuple[str, ...]) -> None:
    state.raised[seat] += ((Shield(cards[0], last=False),) * (each - 1) + (Shield(cards[0]),)) * len(cards)
    state.events.append(Event("shield", seat, cards, "play", amount=each * len(cards)))


def _damage(
    state: Tableau, target: int, damage: int, cards: tuple[str, ...], player: int, played: bool
) -> None:
    """`played` tells a rival's move from an event, a mark or the target's own card."""
    raised = state.raised[target]
    left, state.cracks[target], through = absorb(
        damage, len(raised), state.cracks[target], state.ruleset.soak
    )
    lost = min(through, state.hp[target])
    state.hp[target] -= lost
    if played:
        state.events.append(Event("hit", player, cards, "play", (target,), lost))
    else:
        state.events.append(Event("hurt", target, cards, amount=lost))
    if through < damage:
        broken, state.raised[target] = raised[: len(raised) - left], raised[len(raised) - left :]
        to_pile(state, [shield.card for shield in broken if shield.last])
        state.events.append(
            Event("soak", target, tuple([shield.card for shield in broken]), amount=damage - through)
        )
    if not state.hp[target]:
        hand, state.hands[target] = state.hands[target], []
        to_pile(state, hand)
        state.out += (target,)
        state.marks = tuple(mark for mark in state.marks if mark.seat != target)
        rival = () if player in (NOBODY, target) else (player,)
        state.events.append(Event("out", target, tuple(hand), cards[0], rival, state.turns + 1))
