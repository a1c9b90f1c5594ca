"""What a play will do, worked out from a view."""

from typing import NamedTuple

from engine.core.moves import Move
from engine.games.cyclemental.rules.pieces import NOBODY, Play
from engine.games.cyclemental.rules.view import CyclementalView


class Change(NamedTuple):
    kind: str
    seat: int
    other: int = NOBODY
    cards: int = 0
    qi: int = 0


def forecast_move(view: CyclementalView, move: Move) -> list[Change]:
    if move.verb == "deflect":
        return []
    return forecast(
        view, Play(move.verb, move.seat, move.seat, move.cards, *move.targets), move.verb == "hotpot"
    )


def forecast(view: CyclementalView, play: Play, in_hand: bool = False) -> list[Change]:
    amounts, verb, me, target = view.rules.amounts, play.verb, play.player, play.target

    def size(seat: int) -> int:
        return view.hand_sizes[seat] + view.qi[seat] * view.ruleset.qi_counts_in_hand

    def give(amount: int, to: int = me) -> Change:
        cards = min(amount, view.hand_sizes[target])
        return Change("give", target, to, cards, min(amount - cards, view.qi[target]))

    if verb == "attack":
        card = play.cards[0]
        bonus = {
            "fire-ember": ("discard", target),
            "wood-absorb": ("draw", me),
            "metal-salvage": ("retrieve", me),
            "earth-quicksand": ("quicksand", me),
        }.get(card)
        hit = give(amounts[card if card == "water-swirl" else verb])
        return [hit, Change(*bonus, cards=amounts.get(card, 0))] if bonus else [hit]
    if verb == "hotpot":
        sizes = [cards - (in_hand and seat == me) for seat, cards in enumerate(view.hand_sizes)]
        return [give(max(sizes[target] - sizes[play.receiver], 0) // 2, play.receiver)]
    if verb in ("ignite", "devour", "inferno"):
        return [give(size(target) * amounts[verb] // 100 if verb == "inferno" else amounts[verb])]
    return {
        "qi-mastery": [Change("give", target, me, 0, min(amounts["qi-mastery"], view.qi[target]))],
        "ripple": [Change("steal", me, target, amounts["ripple"])],
        "wheel-of-karma": [Change("swap", me, target)],
        "freeze": [Change("freeze", target, cards=int(target == view.turn and not view.acted))],
        "vortex": [Change("redeal", me)],
        "gravity": [Change("level", me, cards=size(me))],
        "calibrate": [
            Change("look", me, cards=amounts["calibrate-look"]),
            Change("pick", me, cards=amounts["calibrate"]),
        ],
    }.get(verb) or [
        Change(
            "retrieve" if verb in ("transmute", "ancestral-offering") else "draw",
            me,
            cards=amounts.get(verb, 0),
        )
    ]
