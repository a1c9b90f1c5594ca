"""Where a seat's legal moves go on its panel, so that none is made by accident.

Discord keeps a channel's foot in place, so places are counted from the bottom of the panel: first the
footer, then the game's bar, which never changes shape, and above those, menus and other buttons. A tap
on a menu only opens it. So the later steps of a move are all menus, and a move whose button could
appear under the thumb that has just clicked is offered in a menu instead.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.screens.components.builders import (
    MOST_OPTIONS,
    PRIMARY,
    SECONDARY,
    SUCCESS,
    Button,
    Option,
    Part,
    beside,
    button,
    rows,
    select,
)
from bot.screens.play.menus import Options, action_menus, menus, moves_by, placeholder, several_cards
from bot.screens.play.steps import ANYWHERE, Step, write_cards, write_move, write_step
from bot.screens.presentation import Offer, Sequel
from bot.screens.scene import Scene
from engine.core.moves import Move
from engine.core.voice import listed
from engine.language import trc

_FEW_WAYS = 6  # an action with no more lists them all in the shared menu
_MOST_BUTTONS = 5
_BUTTON_WIDTH = 30


class _Action(NamedTuple):
    step: Step
    moves: Sequence[Move]
    offer: Offer


@dataclass(slots=True)
class _Places:
    """From top to bottom."""

    upper: list[Part] = field(default_factory=list)
    openers: list[_Action] = field(default_factory=list)  # buttons that lead to a later step
    buttons: list[_Action] = field(default_factory=list)  # each makes its one move
    shared: list[_Action] = field(default_factory=list)
    lower: list[Part] = field(default_factory=list)
    bar: dict[str, Move] = field(default_factory=dict)
    instead_of_bar: list[Part] = field(default_factory=list)


def controls(scene: Scene, step: Step) -> Sequence[Part | None]:
    view, presentation = scene.view, scene.presentation
    if not view.legal:
        return []
    if view.owed > 1:
        return several_cards(scene, step)
    legal = presentation.ordered(view)
    bar = {} if view.phase == "choice" else presentation.bar(view.rules)
    is_action = step.cards if step.verb in presentation.split_by_card else step.verb and step.verb not in bar
    if is_action and view.phase != "choice" and (matches := step.matches(legal)):
        return _later_step(scene, step, matches)
    places = _sort(scene, legal, bar)
    _clear_under_thumb(scene, places, bar, step.thumb)
    return _draw(scene, places, bar)


def _later_step(scene: Scene, step: Step, moves: Sequence[Move]) -> list[Part]:
    view, presentation = scene.view, scene.presentation
    cards = step.cards or step.gathered
    has_first_step = step.verb not in presentation.split_by_card and view.phase != "window"
    before = step.verb if cards and has_first_step else ""
    back = button(trc("to the step before", "Back"), _id(scene, before, "above"), emoji="↩️")
    return [
        beside(presentation.heading(view, step.verb, cards, scene.voice), back),
        *action_menus(scene, step, moves, presentation.offer(view, moves, scene.label_voice)),
    ]


def _id(scene: Scene, written: str, *place: str) -> str:
    return scene.control("move", scene.view.ticket, written, *place)


def _sort(scene: Scene, legal: Sequence[Move], bar: Mapping[str, str]) -> _Places:
    view, presentation, places = scene.view, scene.presentation, _Places()
    split = presentation.split_by_card
    actions = moves_by(lambda move: (move.verb, move.cards if move.verb in split else None), legal)
    for (verb, cards), moves in actions.items():
        if view.phase == "window" and (combined := _with_sequels(scene, moves)):
            (places.instead_of_bar if verb in bar else places.upper).extend(combined)
            continue
        if verb in bar:
            places.bar[verb] = moves[0]
            continue
        action = _Action(Step(verb, cards), moves, presentation.offer(view, moves, scene.label_voice))
        if not view.awaited:
            places.openers.append(action)  # others' moves redraw this panel, and would close a menu
        elif action.offer.place != "menu" and len(moves) == 1:
            places.buttons.append(action)
        elif action.offer.place == "shared":
            places.shared.append(action)
        else:
            drawn = action_menus(scene, *action)
            (places.upper if action.offer.style == PRIMARY else places.lower).extend(drawn)
    return places


def _clear_under_thumb(scene: Scene, places: _Places, bar: Mapping[str, str], thumb: str) -> None:
    # After any click, since the panel slides down when the ping beneath it goes. And a choice often comes
    # moments after its player's own answer, with their thumb still there.
    if thumb or scene.view.phase == "choice" or len(places.buttons) > _MOST_BUTTONS:
        places.shared += places.buttons
        places.buttons = []
    if thumb == ANYWHERE or thumb in places.bar:
        for verb, move in places.bar.items():
            option = write_move(scene.info.rules, move), Option(bar[verb])
            places.instead_of_bar += menus(scene, verb, f"{bar[verb]}…", [option])


def _draw(scene: Scene, places: _Places, bar: Mapping[str, str]) -> list[Part]:
    rules = scene.info.rules
    if len(places.shared) == 1 and len(places.shared[0].moves) > _FEW_WAYS:
        places.openers.append(places.shared.pop())  # rather than a menu of one option that leads to more
    lower = [*_shared_menu(scene, places.shared), *places.lower]
    lower += places.instead_of_bar or rows(
        _on_bar(scene, places.bar.get(verb), verb, bar[verb]) for verb in bar
    )
    # With nothing beneath them, buttons stand where another panel has its bar.
    place = ("above",) if lower else ()
    buttons = [
        button(_on_button(offer), _id(scene, write_move(rules, moves[0]), *place), offer.style, offer.emoji)
        for _, moves, offer in places.buttons
    ]
    buttons += [
        button(
            f"{offer.title or offer.label}…", _id(scene, write_step(rules, step), *place), emoji=offer.emoji
        )
        for step, _, offer in places.openers
    ]
    return [*places.upper, *rows(buttons), *lower]


def _on_button(offer: Offer) -> str:
    """With its small print, if a phone has room for that."""
    whole = f"{offer.label} · {offer.detail}"
    return whole if offer.detail and len(whole) <= _BUTTON_WIDTH else offer.label


def _on_bar(scene: Scene, move: Move | None, verb: str, label: str) -> Button:
    if move is None:
        return button(label, _id(scene, verb, "bar"), SECONDARY, disabled=True)
    return button(label, _id(scene, write_move(scene.info.rules, move), "bar"), SUCCESS)


def _as_option(offer: Offer) -> Option:
    return Option(offer.label, offer.detail, offer.emoji)


def _shared_menu(scene: Scene, shared: Sequence[_Action]) -> list[Part]:
    if not shared:
        return []
    view, rules, offer_for = scene.view, scene.info.rules, scene.presentation.offer
    room = MOST_OPTIONS - len(shared)
    options: Options = []
    for step, moves, offer in shared:
        if len(moves) == 1:
            options.append((write_move(rules, moves[0]), _as_option(offer)))
        elif len(moves) <= min(_FEW_WAYS, room + 1):
            room -= len(moves) - 1
            options += [
                (write_move(rules, move), _as_option(offer_for(view, [move], scene.label_voice)))
                for move in moves
            ]
        else:
            options.append((write_step(rules, step), _as_option(offer)))
    titles = listed((offer.title or offer.label for _, _, offer in shared), "or")
    emoji = shared[0].offer.emoji if len(shared) == 1 else "✨"
    return menus(scene, "+", placeholder(Offer(f"{titles}…", emoji)), options)


def _with_sequels(scene: Scene, answers: Sequence[Move]) -> list[Part]:
    """Menus that answer and make the choice that follows, if there is one and it fits."""
    view, rules = scene.view, scene.info.rules
    sequels: list[Sequel] = []
    for answer in answers:
        if (sequel := scene.presentation.sequel(view, answer, scene.label_voice)) is None:
            return []
        sequels.append(sequel)
    first = sequels[0]
    if all(sequel.picks == 1 for sequel in sequels):
        options = [
            (write_move(rules, answer, choice), option)
            for answer, sequel in zip(answers, sequels, strict=True)
            for choice, option in dict(sequel.choices).items()
        ]
        return menus(scene, answers[0].verb, first.placeholder, options)
    copies: Counter[Move] = Counter()
    options = []
    for choice, option in first.choices:
        if copies[choice] < first.picks:
            options.append((f"{write_cards(rules, choice.cards)}{copies[choice]}", option))
            copies[choice] += 1
    if len(answers) > 1 or len(options) > MOST_OPTIONS:
        return []
    both = write_move(rules, answers[0], first.choices[0][0]._replace(cards=()))
    return [
        select(scene.control("answer", view.ticket, both), first.placeholder, options, (first.picks,) * 2)
    ]
