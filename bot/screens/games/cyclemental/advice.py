"""Advice for the panel, from what the seat can see. The most urgent comes first."""

from collections.abc import Iterator

from bot.screens.games.in_play import elements_in_play
from engine.core.voice import Voice
from engine.games.cyclemental.rules.ruleset import Ruleset
from engine.games.cyclemental.rules.view import CyclementalView
from engine.language import listed, tr, trn

_THIN_HAND = 2


def coach(view: CyclementalView, voice: Voice) -> list[str]:
    assert view.seat is not None
    if view.phase == "choice":
        is_keeping = view.awaited and view.choice and view.choice.verb == "keep"
        return [tr("The other side is discarded.")] if is_keeping else []
    if view.phase == "window":
        return list(_on_the_window(view, voice)) if view.awaited else []
    return [*_on_the_race(view, voice), *(_on_the_turn(view, voice) if view.awaited else ())]


def _counters_of(ruleset: Ruleset, card: str) -> str:
    cards = ruleset.rules.card_file
    elements = {element for element, beaten in cards.beats.items() if ruleset.element[card] in beaten}
    elements &= elements_in_play(ruleset.rules) - {cards.cards[card].proof}
    return listed(sorted(map(cards.name, elements)), "or")


def _on_the_window(view: CyclementalView, voice: Voice) -> Iterator[str]:
    """Why a player has no counter. One who has needs no advice, since it is on a button."""
    play, name = view.chain[-1] if view.chain else None, voice.card_file.name
    if play and play.verb == "attack" and play.target == view.seat:
        (card,) = play.cards
        proof = voice.card_file.cards[card].proof
        if proof and any(view.ruleset.elements.get(held) == (proof,) for held in view.hand):
            yield tr("{element} cannot counter a {card}.", element=name(proof), card=name(card))
        elif not any(move.verb == "counter" for move in view.legal):
            yield tr(
                "{card} is countered by {elements}.",
                card=name(card),
                elements=_counters_of(view.ruleset, card),
            )
    elif len(view.legal) == 1:
        yield tr("Nobody can tell that you have no answer.")


def _on_the_race(view: CyclementalView, voice: Voice) -> Iterator[str]:
    needed = view.ruleset.qi_to_win
    # In the order in which their turns will start.
    for seat in [*range(view.turn + 1, view.players), *range(view.turn + 1)]:
        if view.qi[seat] < needed:
            continue
        if seat == view.seat:
            yield tr("Hold {qi} Qi until your next turn starts, and you win.", qi=needed)
        elif seat == view.turn:
            yield tr("{name} wins on their next turn unless stopped.", name=voice.names[seat])
        else:
            yield tr("{name} wins on their turn unless stopped.", name=voice.names[seat])


def _on_the_turn(view: CyclementalView, voice: Voice) -> Iterator[str]:
    assert view.seat is not None
    rivals = [seat for seat in range(view.players) if seat != view.seat]
    if view.quicksand.issuperset(rivals) and any(move.verb == "attack" for move in view.legal):
        yield tr("Quicksand will stop your attack, and then be gone.")
    for seat in rivals:
        if view.qi[seat] and not view.hand_sizes[seat]:
            yield tr("No card guards {whose} Qi.", whose=voice.whose(seat))
    if view.qi[view.seat] and not view.hand:
        yield tr("No card guards your Qi.")
    elif view.qi[view.seat] and len(view.hand) <= _THIN_HAND:
        yield trn("{n} card guards your Qi.", "{n} cards guard your Qi.", len(view.hand))
    if not view.combo_made:
        yield from _on_qi_mastery(view)


def _on_qi_mastery(view: CyclementalView) -> Iterator[str]:
    """For a hand that is one element short of a combo of different elements."""
    ruleset, cards = view.ruleset, view.rules.card_file
    held = {one for card in view.hand if ruleset.worth.get(card) == 1 for one in ruleset.elements[card]}
    doubles = {ruleset.element[card] for card in view.hand if ruleset.worth.get(card) == 2} - held
    for combo in ruleset.mixed_combos:
        is_playable = any(move.verb == combo.key for move in view.legal)
        if held and len(held) == combo.price - 1 and len(held) < len(cards.beats) and not is_playable:
            lacking = listed((cards.name(element) for element in cards.beats if element not in held), "or")
            words = tr("{combo} lacks {elements}.", combo=cards.name(combo.key), elements=lacking)
            yield f"{words} {tr('A Double does not count for it.')}" if doubles else words
