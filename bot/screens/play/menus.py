"""Menus of moves. However many there are, each move stays within reach and within Discord's limits."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import takewhile
from operator import attrgetter
from typing import TypeVar

from bot.screens.components.builders import MOST_OPTIONS, Option, Part, button, rows, select, text
from bot.screens.components.pictures import grouped
from bot.screens.play.steps import Step, write_cards, write_gathered, write_move, write_step
from bot.screens.presentation import Offer
from bot.screens.scene import Scene
from engine.core.moves import Move
from engine.language import tr, trc, trn

Key = TypeVar("Key", bound=Hashable)
Options = list[tuple[str, Option]]

_MOST_TARGETS = 5  # that get a menu each
_MOST_PAYMENTS = 3 * MOST_OPTIONS
_CARDS, _TARGETS = attrgetter("cards"), attrgetter("targets")


def moves_by(key: Callable[[Move], Key], moves: Iterable[Move]) -> dict[Key, list[Move]]:
    found: dict[Key, list[Move]] = {}
    for move in moves:
        found.setdefault(key(move), []).append(move)
    return found


def placeholder(offer: Offer) -> str:
    return f"{offer.emoji} {offer.label}" if offer.emoji else offer.label


def menus(scene: Scene, name: str, words: str, options: Options) -> list[Part]:
    """One menu, or as many as the options need, each with its part of the alphabet."""
    view, shares = scene.view, _alphabetical(options)
    place = ("foot",) if view.phase == "choice" and len(shares) == 1 else ()
    return [
        select(
            scene.control("menu", view.ticket, name, number, *place),
            f"{span} · {words}" if span else words,
            share,
        )
        for number, (span, share) in enumerate(shares)
    ]


def action_menus(scene: Scene, step: Step, moves: Sequence[Move], offer: Offer) -> list[Part]:
    """Menus for the moves of one action. Where they can, their options are whole moves."""
    view, presentation, voice, rules = scene.view, scene.presentation, scene.label_voice, scene.info.rules
    name, by_target = write_step(rules, step), moves_by(_TARGETS, moves)
    if len(by_target) == len(moves) and moves[0].targets and len(set(map(_CARDS, moves))) == 1:
        options = [
            (write_move(rules, move), Option(presentation.target(view, move, voice), offer.detail))
            for move in moves
        ]
        return menus(scene, name, placeholder(offer), options)
    if 1 < len(by_target) <= _MOST_TARGETS and max(map(len, by_target.values())) <= MOST_OPTIONS:
        return [
            menu
            for number, aimed in enumerate(by_target.values())
            for menu in _card_menus(
                scene, f"{name}:{number}", placeholder(presentation.offer(view, aimed, voice)), step, aimed
            )
        ]
    return _card_menus(scene, name, placeholder(offer), step, moves)


def _card_menus(scene: Scene, name: str, words: str, step: Step, moves: Sequence[Move]) -> list[Part]:
    view, voice = scene.view, scene.label_voice
    by_cards = moves_by(_CARDS, moves)
    if len(by_cards) > MOST_OPTIONS and max(sizes := set(map(len, by_cards))) > 1:
        # Too many ways to pay to list them, but perhaps few enough cards to pay with.
        most: Counter[str] = Counter()
        for cards in by_cards:
            most |= Counter(cards)
        if most.total() <= MOST_OPTIONS:
            options, picks = each_copy(scene, moves[0], list(most.elements())), (min(sizes), max(sizes))
            asking = trn("Pick {n} card", "Pick {n} cards", picks[0]) if len(sizes) == 1 else words
            return [select(scene.control("pay", view.ticket, step.verb), asking, options, picks)]
        if len(by_cards) > _MOST_PAYMENTS:
            return menus(scene, name, tr("Pick a card to pay with"), _next_cards(scene, step, by_cards))
    options = [
        (_onward(scene, same), scene.presentation.option(view, same[0], voice) if cards else Option(words))
        for cards, same in by_cards.items()
    ]
    return menus(scene, name, words, options)


def _onward(scene: Scene, moves: Sequence[Move]) -> str:
    """For moves with the same cards: the only one, or the step that asks for a target."""
    rules, first = scene.info.rules, moves[0]
    return write_move(rules, first) if len(moves) == 1 else write_step(rules, Step(first.verb, first.cards))


def _next_cards(scene: Scene, step: Step, by_cards: dict[tuple[str, ...], list[Move]]) -> Options:
    """A payment put together a card at a time, until few enough ways are left to list."""
    rules, some = scene.info.rules, next(iter(by_cards.values()))[0]
    paid = Counter(step.gathered)
    cards = dict.fromkeys(card for cards in by_cards for card in cards if cards.count(card) > paid[card])
    return [
        (write_step(rules, Step(step.verb, gathered=(*step.gathered, card))), _one_card(scene, some, card))
        for card in cards
    ]


def _one_card(scene: Scene, like: Move, card: str) -> Option:
    return scene.presentation.option(scene.view, Move(like.seat, like.verb, (card,)), scene.label_voice)


def each_copy(scene: Scene, like: Move, cards: Iterable[str]) -> Options:
    rules, options = scene.info.rules, []
    for card, copies in grouped(rules, cards):
        code, option = write_cards(rules, [card]), _one_card(scene, like, card)
        options += [(f"{code}{copy}", option) for copy in range(copies)]
    return options


def several_cards(scene: Scene, step: Step) -> list[Part | None]:
    """One multi-select; past its 25 options, picks gather across pages."""
    view, rules = scene.view, scene.info.rules
    missing = view.owed - len(step.gathered)
    left = Counter(view.options) - Counter(step.gathered)
    pool = [card for card, copies in left.items() for _ in range(min(copies, missing))]
    pages = _alphabetical(each_copy(scene, view.legal[0], pool))
    page, gathered = min(step.page, len(pages) - 1), write_gathered(rules, step.gathered)
    (span, shown), following = pages[page], (page + 1) % len(pages)
    if step.gathered:
        wanted = trn("Pick {n} more card", "Pick {n} more cards", missing)
    else:
        wanted = trn("Pick {n} card", "Pick {n} cards", missing)
    picks = (1, min(missing, len(shown))) if span else (missing, missing)
    turn = button(
        tr("Show {letters}", letters=pages[following][0]),
        scene.control("page", view.ticket, following, gathered),
    )
    back = button(trc("to the step before", "Back"), scene.control("move", view.ticket, ""), emoji="↩️")
    return [
        text(
            tr("Picked so far: {cards}.", cards=scene.voice.cards(step.gathered)) if step.gathered else None
        ),
        select(
            scene.control("pick", view.ticket, page, gathered),
            f"{span} · {wanted}" if span else wanted,
            shown,
            picks,
        ),
        *rows([turn if span else None, back if step.gathered else None]),
    ]


def _alphabetical(options: Options) -> list[tuple[str, Options]]:
    """Shares that fit a menu. If there are several, each has its letters, as on a dictionary's spine."""
    if len(options) <= MOST_OPTIONS:
        return [("", options)]
    options = sorted(options, key=lambda option: _sort_key(option[1].label))
    keys = [_sort_key(option.label) for _, option in options]

    def shared(cut: int) -> int:
        """How many letters the labels on either side of a cut begin with alike."""
        pairs = zip(keys[cut - 1], keys[cut], strict=False) if 0 < cut < len(keys) else ()
        return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))

    shares, start = [], 0
    for later in reversed(range(-(-len(options) // MOST_OPTIONS))):
        # As far as there is room, cut where the first letter changes.
        cuts = range(max(len(options) - later * MOST_OPTIONS, start + 1), start + MOST_OPTIONS + 1)
        end = min(reversed(cuts), key=shared) if later else len(options)
        first, last = keys[start][: shared(start) + 1], keys[end - 1][: shared(end) + 1]
        shares.append((f"{first.title()}–{last.title()}", options[start:end]))
        start = end
    return shares


def _sort_key(label: str) -> str:
    letters = unicodedata.normalize("NFKD", label.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
