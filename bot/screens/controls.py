"""Controls for a seat's legal moves, narrowed by action, cards and target; and what using them means."""

from collections import Counter
from collections.abc import Sequence

from bot.screens.parts import MOST_OPTIONS, PRIMARY, Button, Option, Part, button, rows, select, text
from bot.screens.pictures import grouped
from bot.screens.scene import Scene
from bot.screens.steps import (
    START,
    BadControl,
    Step,
    read_cards,
    read_gathered,
    read_step,
    write_cards,
    write_gathered,
    write_step,
)
from data.errors import Refusal
from engine.core.game import View
from engine.core.moves import Move
from engine.core.voice import count

ACTIONS = ("move", "menu", "pay", "pick", "page")


def controls(scene: Scene, step: Step) -> tuple[list[Part | None], Button | None]:
    """The controls of this step, and apart from them the one that belongs in the panel's footer."""
    view = scene.view
    if view.owed > 1:
        return _several_cards(scene, step), None
    if matches := step.matches(view.legal):
        by_cards = _by_cards(matches)
        if len(by_cards) > 1:
            words = scene.presentation.ask(view, step.verb, None, scene.voice)
            return [text(words), *_cards(scene, by_cards, "Choose…"), *rows([_back(scene, START)])], None
        return _targets(scene, matches), None
    return _actions(scene)


def understand(view: View, action: str, detail: str, values: Sequence[str]) -> list[Move] | Step:
    """The moves that a click makes, or the step that it leads to. The table judges the moves."""
    game = view.rules.game
    if action in ("move", "menu"):
        if action == "menu" and len(values) != 1:
            raise BadControl
        meant = read_step(view, values[0] if action == "menu" else detail)
        return [meant] if isinstance(meant, Move) else meant
    picked = read_cards(game, [value[:1] for value in values])
    if action == "pay":
        step = Step(detail, picked)
        if not (matches := step.matches(view.legal)):
            raise Refusal("Those cards do not pay for it together. Nothing was spent.")
        return matches if len(matches) == 1 else step
    page, _, written = detail.partition(":")
    gathered = read_gathered(game, written) + picked
    if not view.owed or not page.isdecimal() or Counter(gathered) - Counter(view.options):
        raise BadControl
    if len(gathered) < view.owed:
        return Step(gathered=gathered, page=int(page))
    return [view.legal[0]._replace(cards=(card,)) for card in gathered]


def _by_cards(moves: Sequence[Move]) -> dict[tuple[str, ...], list[Move]]:
    found: dict[tuple[str, ...], list[Move]] = {}
    for move in moves:
        found.setdefault(move.cards, []).append(move)
    return found


def _go(scene: Scene, step: Step, matches: Sequence[Move] = ()) -> str:
    return scene.control("move", scene.view.ticket, write_step(scene.info.rules.game, step, matches))


def _back(scene: Scene, step: Step) -> Button:
    return button("Back", _go(scene, step), emoji="↩️")


def _actions(scene: Scene) -> tuple[list[Part | None], Button | None]:
    view, presentation = scene.view, scene.presentation
    actions: dict[Step, list[Move]] = {}
    for move in view.legal:
        cards = move.cards if move.verb in presentation.buttons_by_card else None
        actions.setdefault(Step(move.verb, cards), []).append(move)
    menus: dict[bool, list[Part]] = {True: [], False: []}  # by whether they are the main thing to do
    buttons: dict[str, list[Button]] = {"row": [], "last": [], "footer": []}
    for step, moves in actions.items():
        offer = presentation.offer(view, moves, scene.label_voice)
        if offer.place == "menu" and len(by_cards := _by_cards(moves)) > 1:
            menus[offer.style == PRIMARY] += _cards(scene, by_cards, f"{offer.emoji} {offer.label}".strip())
        else:
            place = "row" if offer.place == "menu" else offer.place
            buttons[place].append(button(offer.label, _go(scene, step, moves), offer.style, offer.emoji))
    outcome = f"If nobody answers, {presentation.outcome(view, scene.voice)}." if buttons["footer"] else None
    parts: list[Part | None] = [
        *menus[True],
        *rows(buttons["row"]),
        *menus[False],
        *rows(buttons["last"]),
        text(outcome),
    ]
    return parts, next(iter(buttons["footer"]), None)


def _cards(scene: Scene, by_cards: dict[tuple[str, ...], list[Move]], placeholder: str) -> list[Part]:
    view, game = scene.view, scene.info.rules.game
    verb = next(iter(by_cards.values()))[0].verb
    sizes = {len(cards) for cards in by_cards}
    if len(by_cards) > MOST_OPTIONS and len(sizes) == 1 and (size := sizes.pop()) > 1:
        # Too many ways to pay to list them, but few enough cards to pay with.
        most: Counter[str] = Counter()
        for cards in by_cards:
            most |= Counter(cards)
        if most.total() <= MOST_OPTIONS:
            options = _each_copy(scene, verb, list(most.elements()))
            return [
                select(scene.control("pay", view.ticket, verb), f"Pick {size} cards", options, (size, size))
            ]
    options = [
        (
            write_step(game, Step(verb, cards), moves),
            scene.presentation.option(view, moves[0], scene.label_voice),
        )
        for cards, moves in by_cards.items()
    ]
    shares = [options[start : start + MOST_OPTIONS] for start in range(0, len(options), MOST_OPTIONS)]
    return [
        select(
            scene.control("menu", view.ticket, verb, number),
            placeholder
            if len(shares) == 1
            else f"{placeholder} ({share[0][1].label} to {share[-1][1].label})",
            share,
        )
        for number, share in enumerate(shares)
    ]


def _targets(scene: Scene, moves: Sequence[Move]) -> list[Part | None]:
    view, presentation, (_, verb, cards, _) = scene.view, scene.presentation, moves[0]
    all_ways = Step(verb).matches(view.legal)
    had_cards_step = verb not in presentation.buttons_by_card and len(_by_cards(all_ways)) > 1
    in_a_menu = presentation.offer(view, all_ways, scene.label_voice).place == "menu"
    buttons = [
        button(presentation.target(view, move, scene.label_voice), _go(scene, START, [move]), PRIMARY)
        for move in moves
    ]
    back = _back(scene, Step(verb) if had_cards_step and not in_a_menu else START)
    return [text(presentation.ask(view, verb, cards, scene.voice)), *rows(buttons), *rows([back])]


def _each_copy(scene: Scene, verb: str, cards: Sequence[str]) -> list[tuple[str, Option]]:
    view, rules = scene.view, scene.info.rules
    options = []
    for card, copies in grouped(rules, cards):
        option = scene.presentation.option(
            view, view.legal[0]._replace(verb=verb, cards=(card,), targets=()), scene.label_voice
        )
        options += [(f"{write_cards(rules.game, [card])}{copy}", option) for copy in range(copies)]
    return options


def _several_cards(scene: Scene, step: Step) -> list[Part | None]:
    """One multi-select; past its 25 options, picks gather across pages."""
    view, game = scene.view, scene.info.rules.game
    missing = view.owed - len(step.gathered)
    left = Counter(view.options) - Counter(step.gathered)
    pool = [card for card, copies in left.items() for _ in range(min(copies, missing))]
    options = _each_copy(scene, view.legal[0].verb, pool)
    pages = -(-len(options) // MOST_OPTIONS)
    page, gathered = min(step.page, pages - 1), write_gathered(game, step.gathered)
    shown = options[page * MOST_OPTIONS : (page + 1) * MOST_OPTIONS]
    picks = (missing, missing) if pages == 1 else (1, min(missing, len(shown)))
    wanted = f"Pick {count(missing, 'more card' if step.gathered else 'card')}"
    placeholder = wanted if pages == 1 else f"{wanted} (page {page + 1} of {pages})"
    turn = scene.control("page", view.ticket, (page + 1) % pages, gathered)
    return [
        text(f"Picked so far: {scene.voice.cards(step.gathered)}." if step.gathered else None),
        select(scene.control("pick", view.ticket, page, gathered), placeholder, shown, picks),
        *rows(
            [button("Next page", turn) if pages > 1 else None, _back(scene, START) if step.gathered else None]
        ),
    ]
