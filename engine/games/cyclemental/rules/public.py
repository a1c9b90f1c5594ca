"""What follows from public facts alone."""

from collections import Counter

from engine.games.cyclemental.rules.view import CyclementalView


def standing(view: CyclementalView) -> list[tuple[int, ...]]:
    winner = view.result.winner if view.result else None
    return [(seat == winner, qi, view.hand_sizes[seat]) for seat, qi in enumerate(view.qi)]


def cannot_answer(view: CyclementalView, seat: int) -> bool:
    """Whether no hand of that size, made of the cards that are not face up, could do anything but pass."""
    if view.phase != "window":
        return False
    ruleset, size = view.ruleset, view.hand_sizes[seat]
    if not size:
        return True
    face_up = Counter([*view.discard, *(card for play in view.chain for card in play.cards)])
    unseen = Counter(ruleset.copies) - face_up
    if not view.chain:
        rivals = set(range(view.players)) - {seat}
        return size < 2 or not unseen["freeze"] or rivals <= view.frozen
    play = view.chain[-1]
    answers = {"nullify", *ruleset.invented_responses}
    if play.target == seat:
        answers |= {"deflect", *(ruleset.counters[play.cards[0]] if play.verb == "attack" else ())}
    if not answers.isdisjoint(unseen):
        return False
    earth = Counter(ruleset.worth[card] for card in unseen.elements() if card in ruleset.earth)
    price = ruleset.prices["petrify"]
    return not any(
        price - 2 * doubles <= min(earth[1], size - doubles)
        for doubles in range(min(earth[2], price // 2) + 1)
    )
