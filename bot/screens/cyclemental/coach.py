"""A line or two of advice, from what the seat can see."""

from collections.abc import Iterator

from engine.core.voice import Voice, count, listed
from engine.games.cyclemental.rules.view import CyclementalView

_THIN_HAND = 2


def coach(view: CyclementalView, voice: Voice) -> list[str]:
    assert view.seat is not None
    advice = [*_on_the_question(view, voice), *_on_the_race(view, voice), *_on_the_hand(view)]
    return advice or [_guards(view)] * bool(view.qi[view.seat])


def counters_of(view: CyclementalView, card: str) -> list[str]:
    ruleset = view.ruleset
    return sorted({ruleset.element[counter].title() for counter in ruleset.counters[card]})


def _on_the_question(view: CyclementalView, voice: Voice) -> Iterator[str]:
    if not view.awaited or not view.chain:
        return
    play, cards = view.chain[-1], view.rules.card_file.cards
    if view.choice and view.choice.verb == "keep":
        yield "The other side is discarded."
    elif view.phase == "window" and play.verb == "attack" and play.target == view.seat:
        attacker = cards[play.cards[0]]
        if attacker.proof and any(cards[card].element == attacker.proof for card in view.hand):
            yield f"{attacker.proof.title()} cannot counter a {attacker.name}."
        else:
            yield f"{attacker.name} is countered by {listed(counters_of(view, play.cards[0]), 'or')}."
    elif view.phase == "window" and len(view.legal) == 1:
        answers = ["Nullify", "Petrify", *["Deflect"] * (play.target == view.seat)]
        yield f"Only {listed(answers, 'or')} could answer this. Nobody can tell that you have none."


def _on_the_race(view: CyclementalView, voice: Voice) -> Iterator[str]:
    needed = view.ruleset.qi_to_win
    for seat, qi in enumerate(view.qi):
        if qi < needed or (view.last_call and seat == view.turn):
            continue
        if seat == view.seat:
            yield f"Hold {needed} Qi until your next turn starts, and you win."
        else:
            yield f"{voice.who(seat)} wins on their {'next ' * (seat == view.turn)}turn unless stopped."
    if view.phase == "turn" and view.awaited:
        if view.qi_on_top:
            yield "The next card drawn is a Qi."
        for seat, cards in enumerate(view.hand_sizes):
            if seat != view.seat and view.qi[seat] and not cards:
                yield f"No card guards {voice.whose(seat)} Qi."


def _guards(view: CyclementalView) -> str:
    cards = len(view.hand)
    return (
        f"{count(cards, 'card')} guard{'s' * (cards == 1)} your Qi." if cards else "No card guards your Qi."
    )


def _on_the_hand(view: CyclementalView) -> Iterator[str]:
    assert view.seat is not None
    ruleset = view.ruleset
    if view.qi[view.seat] and len(view.hand) <= _THIN_HAND:
        yield _guards(view)
    spent = ["attack"] * (view.attacks >= ruleset.attacks_per_turn) + ["combo"] * view.combo_made
    if spent and view.phase == "turn" and view.awaited:
        yield f"You have no {listed(spent, 'or')} left this turn."
    held = {ruleset.element[card] for card in view.hand if ruleset.worth.get(card) == 1}
    if held and len(held) == ruleset.prices["qi-mastery"] - 1:
        lacking = [element.title() for element in ruleset.combos if element not in held]
        yield f"Qi Mastery lacks {listed(lacking, 'or')}."
