"""Which buttons each step of a move offers. `layout` arranges them.

A move narrows down from its action, to the cards that pay for it, to its target. A button skips every step
that would have only one option, so the last button that is pressed always makes the move.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple, TypeVar

from bot.screens.components.builders import PRIMARY
from bot.screens.components.labels import fits
from bot.screens.components.pictures import grouped
from bot.screens.play.steps import START, Step
from bot.screens.presentation import Offer
from bot.screens.scene import Scene
from engine.core.moves import Move
from engine.icons import card_icon
from engine.language import tr

Key = TypeVar("Key", bound=Hashable)

_MOST_PAYMENTS = 6  # with more ways to pay than this, cards are chosen one at a time


class Choice(NamedTuple):
    """One button: how it looks, and the move that it makes or the step that it leads to."""

    offer: Offer
    leads_to: Move | Step


class Choices(NamedTuple):
    """All the buttons of one step."""

    step: Step
    choices: Sequence[Choice]
    back: Step | None = None


def choices_at(scene: Scene, step: Step) -> Choices:
    """The buttons of that step, or of the first if the game has moved on and it leads to no move."""
    view = scene.view
    if view.owed > 1:
        return _cards_owed(scene, step)
    legal = scene.presentation.ordered(view)
    moves = step.matches(legal)
    is_split = step.verb in scene.presentation.split_by_card
    if len(moves) < 2 or (is_split and step.cards is None):
        return Choices(Step(page=0 if step.verb else step.page), _actions(scene, legal))
    by_cards = _moves_by(lambda move: move.cards, moves)
    if len(by_cards) > 1:
        return Choices(step, _payments(scene, step, by_cards), Step(step.verb) if step.gathered else START)
    chose_cards = not is_split and len(Step(step.verb).matches(legal)) > len(moves)
    return Choices(step, _targets(scene, moves), Step(step.verb) if chose_cards else START)


def _moves_by(key: Callable[[Move], Key], moves: Iterable[Move]) -> dict[Key, list[Move]]:
    found: dict[Key, list[Move]] = {}
    for move in moves:
        found.setdefault(key(move), []).append(move)
    return found


def _onward(step: Step, moves: Sequence[Move]) -> Move | Step:
    return moves[0] if len(moves) == 1 else step


def _actions(scene: Scene, legal: Sequence[Move]) -> list[Choice]:
    view, presentation, split = scene.view, scene.presentation, scene.presentation.split_by_card
    actions = _moves_by(lambda move: Step(move.verb, move.cards if move.verb in split else None), legal)
    return [
        Choice(presentation.offer(view, moves, scene.label_voice), _onward(step, moves))
        for step, moves in actions.items()
    ]


def _payments(scene: Scene, step: Step, by_cards: dict[tuple[str, ...], list[Move]]) -> list[Choice]:
    """A button for each way to pay. Cards that every way needs are taken for granted."""
    verb, voice = step.verb, scene.label_voice
    settled = reduce(and_, map(Counter, by_cards))
    heading = scene.presentation.ask_cards(scene.view, verb, scene.voice)
    if settled:
        heading += "\n-# " + tr("So far: {cards}", cards=scene.voice.cards(settled.elements()))
    rests = {cards: list((Counter(cards) - settled).elements()) for cards in by_cards}
    if len(rests) <= _MOST_PAYMENTS and all(fits(voice.cards(rest)) for rest in rests.values()):
        return [
            Choice(_cards_offer(scene, rests[cards] or cards, heading), _onward(Step(verb, cards), moves))
            for cards, moves in by_cards.items()
        ]
    all_moves = [move for moves in by_cards.values() for move in moves]
    choices = []
    for card, _ in grouped(scene.info.rules, (card for rest in rests.values() for card in rest)):
        onward = Step(verb, gathered=tuple(sorted([*settled.elements(), card])))
        leads_to = _onward(onward, onward.matches(all_moves))
        choices.append(Choice(_cards_offer(scene, [card], heading), leads_to))
    return choices


def _targets(scene: Scene, moves: Sequence[Move]) -> list[Choice]:
    view, presentation = scene.view, scene.presentation
    heading = presentation.ask_target(view, moves[0], scene.voice)
    return [
        Choice(presentation.target(view, move, scene.label_voice)._replace(heading=heading), move)
        for move in moves
    ]


def _cards_owed(scene: Scene, step: Step) -> Choices:
    """For two or three cards to give, discard or take: they are gathered by buttons and played together."""
    view, like = scene.view, scene.view.legal[0]
    if len(step.gathered) >= view.owed or Counter(step.gathered) - Counter(view.options):
        step = START
    left = Counter(view.options) - Counter(step.gathered)
    heading = tr("So far: {cards}", cards=scene.voice.cards(step.gathered)) if step.gathered else ""
    choices = []
    for card, _ in grouped(view.rules, left):
        picked, others = [*step.gathered, card], left - Counter([card])
        missing = view.owed - len(picked)
        if len(others) == 1 or others.total() == missing:
            picked += list(others.elements())[:missing]
        cards = tuple(sorted(picked))
        leads_to = like._replace(cards=cards) if len(cards) == view.owed else Step(like.verb, gathered=cards)
        choices.append(Choice(_cards_offer(scene, [card], heading), leads_to))
    return Choices(step, choices, START if step.gathered else None)


def _cards_offer(scene: Scene, cards: Sequence[str], heading: str) -> Offer:
    return Offer(
        scene.label_voice.cards(cards), card_icon(scene.info.rules.card_file, cards[0]), PRIMARY, heading
    )
