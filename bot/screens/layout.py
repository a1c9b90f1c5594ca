"""Where a seat's legal moves go on its panel, so that none is made by accident.

Discord keeps a channel's foot in place, so places are counted from the bottom of the panel: first the
footer, then the game's bar, which never changes shape, and above those, menus and other buttons. A tap
on a menu only opens it. So steps of a move are all menus, and a move whose button would appear where
a button has just been pressed is offered in a menu instead.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.screens.menus import Options, action_menus, menus, moves_by, placeholder, several_cards
from bot.screens.parts import (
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
from bot.screens.presentation import Offer, Sequel
from bot.screens.scene import Scene
from bot.screens.steps import ABOVE, ANYWHERE, Step, write_cards, write_move, write_step
from engine.core.moves import Move
from engine.core.voice import listed
from engine.language import trc

_FEW_WAYS = 6  # an action with no more lists them all in the shared menu


@dataclass(slots=True)
class _Places:
    """From top to bottom."""

    upper: list[Part] = field(default_factory=list)
    openers: list[tuple[Step, Offer]] = field(default_factory=list)
    buttons: list[tuple[Move, Offer]] = field(default_factory=list)
    shared: list[tuple[Step, Sequence[Move], Offer]] = field(default_factory=list)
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
    if step.verb and (matches := step.matches(legal)):
        return _later_step(scene, step, matches)
    bar = {} if view.phase == "choice" else presentation.bar(view.rules)
    return _draw(scene, _sort(scene, legal, bar), bar, step.thumb)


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
        step, offer = Step(verb, cards), presentation.offer(view, moves, scene.label_voice)
        if not view.awaited:
            places.openers.append((step, offer))  # others' moves redraw this panel, and would close a menu
        elif offer.place == "shared":
            places.shared.append((step, moves, offer))
        elif offer.place == "button" and len(moves) == 1:
            places.buttons.append((moves[0], offer))
        else:
            drawn = action_menus(scene, step, moves, offer)
            (places.upper if offer.style == PRIMARY else places.lower).extend(drawn)
    if len(places.shared) == 1 and len(places.shared[0][1]) > _FEW_WAYS:
        step, _, offer = places.shared.pop()
        places.openers.append((step, offer))  # rather than a menu of one option that leads to more menus
    return places


def _draw(scene: Scene, places: _Places, bar: Mapping[str, str], thumb: str) -> list[Part | None]:
    rules = scene.info.rules
    lower = [*_shared_menu(scene, places.shared), *places.lower, *places.instead_of_bar]
    # With nothing beneath them, buttons stand where another panel has its bar.
    place = ("above",) if lower or bar else ()
    displaced: list[tuple[Move, Offer]] = []
    if thumb in (ABOVE, ANYWHERE) or (thumb and not place):
        displaced, places.buttons = places.buttons, []
    for verb in [verb for verb in places.bar if thumb in (verb, ANYWHERE)]:
        displaced.append((places.bar.pop(verb), Offer(bar[verb])))
    buttons = [(write_step(rules, step), offer) for step, offer in places.openers]
    buttons += [(write_move(rules, move), offer) for move, offer in places.buttons]
    return [
        *places.upper,
        *_displaced_menu(scene, displaced),
        *rows(button(o.label, _id(scene, written, *place), o.style, o.emoji) for written, o in buttons),
        *lower,
        *rows(() if places.instead_of_bar else (_on_bar(scene, places.bar.get(v), v, bar[v]) for v in bar)),
    ]


def _on_bar(scene: Scene, move: Move | None, verb: str, label: str) -> Button:
    if move is None:
        return button(label, _id(scene, verb, "bar"), SECONDARY, disabled=True)
    return button(label, _id(scene, write_move(scene.info.rules, move), "bar"), SUCCESS)


def _displaced_menu(scene: Scene, displaced: Sequence[tuple[Move, Offer]]) -> list[Part]:
    if not displaced:
        return []
    options = [(write_move(scene.info.rules, move), _as_option(offer)) for move, offer in displaced]
    return menus(
        scene, "", f"{listed((offer.title or offer.label for _, offer in displaced), 'or')}…", options
    )


def _as_option(offer: Offer) -> Option:
    return Option(offer.label, offer.detail, offer.emoji)


def _shared_menu(scene: Scene, shared: Sequence[tuple[Step, Sequence[Move], Offer]]) -> list[Part]:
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
    titles = listed((offer.title for _, _, offer in shared), "or")
    emoji = shared[0][2].emoji if len(shared) == 1 else "✨"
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
