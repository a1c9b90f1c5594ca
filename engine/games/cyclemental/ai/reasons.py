"""Why a move of Cyclémental is good, in one sentence for hints and reviews.

The search decides which move is best. These sentences only state a fact about it that its player can see.
"""

from collections import Counter
from collections.abc import Sequence

from engine.core.moves import Move
from engine.core.voice import Voice
from engine.games.cyclemental.ai.card_worth import card_worth
from engine.games.cyclemental.rules.forecast import Change, forecast, forecast_move
from engine.games.cyclemental.rules.pieces import QI
from engine.games.cyclemental.rules.view import CyclementalView
from engine.language import count_cards, listed, tr, trn

_THIN_HAND = 2


def explain(view: CyclementalView, move: Move, other: Move | None, voice: Voice) -> str:
    """`other` is a move that this one beats."""
    if view.phase == "choice":
        return _choice(view, move, other, voice)
    if view.phase == "window":
        return _answer(view, move, other, voice)
    if move.verb == "end":
        return _ending(view, other, voice)
    return _play(view, move, other, voice)


def _spent(view: CyclementalView, move: Move) -> tuple[str, ...]:
    return (move.verb, *move.cards) if move.verb in view.rules.card_file.cards else move.cards


def _ending(view: CyclementalView, other: Move | None, voice: Voice) -> str:
    if view.qi_on_top:
        return tr("The next card drawn is a Qi.")
    if other and other.verb == "attack":
        return tr("A counter would cost you {cards}.", cards=voice.cards(other.cards))
    if other:
        return tr("That keeps {cards} for later.", cards=voice.cards(_spent(view, other)))
    if view.qi[view.turn]:
        return tr("Every card that you keep guards your Qi.")
    return tr("Your cards will be worth more later.")


def _play(view: CyclementalView, move: Move, other: Move | None, voice: Voice) -> str:
    me, goal = move.seat, view.ruleset.qi_to_win
    changes = [change for change in forecast_move(view, move) if not change.turns]
    for change in changes:
        if change.kind == "give" and change.other == me and change.qi:
            return tr("Unless it is stopped, it takes a Qi from {name}.", name=voice.names[change.seat])
    if other and other.verb == move.verb and other.targets == move.targets and move.verb != "attack":
        return _keeping(view, other.cards, move.cards, voice)
    for change in changes:
        seat = change.seat
        if change.kind == "swallow":
            return tr("It clears {name}’s Quicksand, and you lose nothing.", name=voice.names[change.other])
        if change.kind in ("freeze", "give", "discard") and seat != me and view.qi[seat] >= goal:
            return tr("{name} wins on their turn unless stopped.", name=voice.names[seat])
        if change.kind in ("draw", "pick") and seat == me and view.qi_on_top:
            return tr("The next card drawn is a Qi.")
        if change.kind == "give" and seat != me and view.qi[seat] and change.left < _THIN_HAND:
            return tr("It strips the cards that guard {name}’s Qi.", name=voice.names[seat])
        if change.shifts and change.shifts[me] > 0:
            return trn("It gains you {n} card.", "It gains you {n} cards.", change.shifts[me])
    if move.verb == "attack":
        return _attack(view, move, other, voice)
    gained = sum(change.cards for change in changes if _gainer(change) == me)
    if gained > (spent := len(_spent(view, move))):
        return tr("It turns {few} into {many}.", few=count_cards(spent), many=count_cards(gained))
    if other and other.verb != "attack" and (kept := _without(_spent(view, other), _spent(view, move))):
        return tr("That keeps {cards} for later.", cards=voice.cards(kept))
    return view.rules.card_text(move.verb)


def _gainer(change: Change) -> int | None:
    if change.kind == "give":
        return change.other
    return change.seat if change.kind in ("draw", "retrieve", "steal", "pick") else None


def _attack(view: CyclementalView, move: Move, other: Move | None, voice: Voice) -> str:
    (card,), (target,), slips_past = move.cards, move.targets, card_worth(view.ruleset).slips_past
    entry, size = voice.card_file.cards[card], view.hand_sizes[target]
    if other and other.verb == "attack" and size < view.hand_sizes[other.targets[0]]:
        return tr("A smaller hand is less likely to hold a counter.")
    if other and other.verb == "attack" and slips_past[card] > slips_past[other.cards[0]]:
        return tr("Fewer cards can counter it.")
    if entry.kind in ("striker", "blocker"):
        return view.rules.card_text(card)
    return tr("If it lands, you win cards and keep your own.")


def _answer(view: CyclementalView, move: Move, other: Move | None, voice: Voice) -> str:
    if move.verb == "pass":
        if other:
            return tr("That keeps {cards} for later.", cards=voice.cards(_spent(view, other)))
        return tr("An answer would cost more than it saves.")
    if not view.chain:
        return tr("{name} wins now unless frozen.", name=voice.names[view.turn])
    if other and other.verb != "pass" and _without(_spent(view, other), _spent(view, move)):
        return _keeping(view, _spent(view, other), _spent(view, move), voice)
    play = view.chain[0]
    if len(view.chain) % 2 == 0 and play.player == move.seat:
        return tr("It lets your play go ahead.")
    if len(view.chain) > 1:
        return tr("It stops {card}.", card=voice.card(view.chain[-1].verb))
    if any(change.seat == move.seat and change.qi for change in forecast(view, play)):
        return tr("It saves your Qi.")
    if move.verb == "deflect":
        return tr("The play falls on {name} instead.", name=voice.names[move.targets[0]])
    if play.verb == "attack":
        return tr("It stops the attack, and the attacker loses a card.")
    return tr("It stops {card}.", card=voice.card(play.verb))


def _choice(view: CyclementalView, move: Move, other: Move | None, voice: Voice) -> str:
    assert view.choice
    if view.choice.verb == "top":
        return ""
    if view.choice.source == "hand":
        if other is None:
            return tr("It is the card that you will miss least.")
        return _keeping(view, other.cards, move.cards, voice)
    gained = view.chain[move.verb == "keep-defence"].cards if view.choice.verb == "keep" else move.cards
    if QI in gained:
        return tr("Qi is what wins the game.")
    hand = [*view.hand, *gained]
    if combos := _combos(view, hand) - _combos(view, view.hand):
        return tr("With it you can pay for {card}.", card=voice.card(min(combos)))
    if countered := _countered(view, hand) - _countered(view, view.hand):
        return tr(
            "It gives you a counter to {elements}.", elements=listed(map(voice.card, sorted(countered)))
        )
    return "" if gained[0] in view.ruleset.element else view.rules.card_text(gained[0])


def _keeping(view: CyclementalView, lost: Sequence[str], instead: Sequence[str], voice: Voice) -> str:
    """What the hand can still do when it parts with `instead`, and could not do without `lost`."""
    better, worse = _without(view.hand, instead), _without(view.hand, lost)
    if combos := _combos(view, better) - _combos(view, worse):
        return tr("That keeps the cards for {card}.", card=voice.card(min(combos)))
    if countered := _countered(view, better) - _countered(view, worse):
        return tr(
            "That keeps your counter to {elements}.", elements=listed(map(voice.card, sorted(countered)))
        )
    return tr("That keeps {cards} for later.", cards=voice.cards(_without(lost, instead)))


def _without(cards: Sequence[str], gone: Sequence[str]) -> list[str]:
    return list((Counter(cards) - Counter(gone)).elements())


def _countered(view: CyclementalView, hand: Sequence[str]) -> set[str]:
    """The elements whose plain creature this hand can counter."""
    counters = view.ruleset.counters
    return {element for element in view.rules.card_file.beats if not counters[element].isdisjoint(hand)}


def _combos(view: CyclementalView, hand: Sequence[str]) -> set[str]:
    """The combos of one element that this hand can pay for."""
    ruleset, found = view.ruleset, set()
    for element, combos in ruleset.combos.items():
        worths = [ruleset.worth[card] for card in hand if element in ruleset.elements.get(card, ())]
        for combo in combos:
            price = ruleset.prices[combo]
            # A price is paid exactly, which Doubles alone cannot do for an odd one.
            if sum(worths) >= price and (price % 2 == 0 or 1 in worths):
                found.add(combo)
    return found
