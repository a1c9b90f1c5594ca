"""A line or two of advice, from what the seat can see."""

from collections.abc import Iterator

from engine.core.voice import Voice, listed
from engine.games.cyclemental.rules.ruleset import Ruleset
from engine.games.cyclemental.rules.view import CyclementalView
from engine.language import tr, trn

_THIN_HAND = 2


def coach(view: CyclementalView, voice: Voice) -> list[str]:
    assert view.seat is not None
    advice = [*_on_the_question(view, voice), *_on_the_race(view, voice), *_on_the_hand(view)]
    return advice or ([_guards(view)] if view.qi[view.seat] else [])


def counters_of(ruleset: Ruleset, card: str) -> str:
    elements = {ruleset.element[counter] for counter in ruleset.counters[card]}
    return listed(sorted(map(ruleset.rules.card_file.name, elements)), "or")


def _on_the_question(view: CyclementalView, voice: Voice) -> Iterator[str]:
    if not view.awaited:
        return
    if view.choice and view.choice.verb == "keep":
        yield tr("The other side is discarded.")
    if view.phase != "window":
        return
    play, name = view.chain[-1] if view.chain else None, voice.card_file.name
    if play and play.verb == "attack" and play.target == view.seat:
        (card,) = play.cards
        proof = voice.card_file.cards[card].proof
        if proof and any(view.ruleset.element.get(held) == proof for held in view.hand):
            yield tr("{element} cannot counter a {card}.", element=name(proof), card=name(card))
        else:
            yield tr(
                "{card} is countered by {elements}.",
                card=name(card),
                elements=counters_of(view.ruleset, card),
            )
    elif len(view.legal) == 1:
        answers = ["nullify", "petrify", *["deflect"] * (play.target == view.seat)] if play else ["freeze"]
        if in_play := [name(answer) for answer in answers if view.rules.copies.get(answer) != 0]:
            yield tr(
                "Only {cards} could answer this. Nobody can tell that you have none.",
                cards=listed(in_play, "or"),
            )


def _on_the_race(view: CyclementalView, voice: Voice) -> Iterator[str]:
    needed = view.ruleset.qi_to_win
    for seat, qi in enumerate(view.qi):
        if qi < needed or (view.last_call and seat == view.turn):
            continue
        if seat == view.seat:
            yield tr("Hold {qi} Qi until your next turn starts, and you win.", qi=needed)
        elif seat == view.turn:
            yield tr("{name} wins on their next turn unless stopped.", name=voice.names[seat])
        else:
            yield tr("{name} wins on their turn unless stopped.", name=voice.names[seat])
    if view.phase != "turn" or not view.awaited:
        return
    rivals = [seat for seat in range(view.players) if seat != view.seat]
    if view.quicksand.issuperset(rivals) and any(move.verb == "attack" for move in view.legal):
        yield tr("Quicksand will stop your attack, and then be gone.")
    if view.qi_on_top:
        yield tr("The next card drawn is a Qi.")
    for seat in rivals:
        if view.qi[seat] and not view.hand_sizes[seat]:
            yield tr("No card guards {whose} Qi.", whose=voice.whose(seat))


def _guards(view: CyclementalView) -> str:
    if not view.hand:
        return tr("No card guards your Qi.")
    return trn("{n} card guards your Qi.", "{n} cards guard your Qi.", len(view.hand))


def _on_the_hand(view: CyclementalView) -> Iterator[str]:
    assert view.seat is not None
    ruleset = view.ruleset
    if view.qi[view.seat] and len(view.hand) <= _THIN_HAND:
        yield _guards(view)
    if view.phase == "turn" and view.awaited:
        has_attacked = view.attacks >= ruleset.attacks_per_turn
        if has_attacked and view.combo_made:
            yield tr("You have no attack or combo left this turn.")
        elif has_attacked:
            yield tr("You have no attack left this turn.")
        elif view.combo_made:
            yield tr("You have no combo left this turn.")
    held = {ruleset.element[card] for card in view.hand if ruleset.worth.get(card) == 1}
    cards = view.rules.card_file
    for combo in ruleset.mixed_combos:
        if held and len(held) == combo.price - 1 and len(held) < len(cards.beats):
            lacking = listed((cards.name(element) for element in cards.beats if element not in held), "or")
            yield tr("{combo} lacks {elements}.", combo=cards.name(combo.key), elements=lacking)
