"""The discard pile, and any card or combo looked up."""

from collections.abc import Iterator

from bot.screens.components import pictures
from bot.screens.components.builders import (
    MOST_OPTIONS,
    Button,
    Message,
    Option,
    Part,
    button,
    message,
    picture,
    select,
    text,
)
from bot.screens.games import PRESENTATIONS
from bot.screens.games.in_play import elements_in_play, in_play, with_flavour
from bot.screens.help.reference import Reference
from engine.core.game import PLAYERS
from engine.core.voice import Voice
from engine.icons import card_icon
from engine.language import count_cards, listed, marked, tr
from engine.rules.names import fold
from engine.rules.resolved import Rules

_KINDS = {
    "qi": marked("Qi"),
    "creature": marked("Creature"),
    "double": marked("Double"),
    "blocker": marked("Blocker"),
    "striker": marked("Striker"),
    "spell": marked("Spell"),
    "response": marked("Response"),
    "combo": marked("Combo"),
    "element": marked("Element"),
    "event": marked("Event"),
}
_ANY_CARD = marked("Look up a card…")
_CREATURES = marked("Look up a creature…")
_SPELLS = marked("Look up a spell, or Qi…")
_MENUS = {
    **dict.fromkeys(("creature", "double", "blocker", "striker"), _CREATURES),
    **dict.fromkeys(("spell", "response", "qi"), _SPELLS),
    "combo": marked("Look up a combo…"),
}


def pile(reference: Reference) -> Message:
    return message(
        text(*_pile(reference)),
        *_foot(reference),
        accent=PRESENTATIONS[reference.rules.game].accent,
    )


def card(reference: Reference, key: str) -> Message:
    rules, scene = reference.rules, reference.scene
    cards, face = rules.card_file, pictures.card(rules, key)
    to_pile = button(tr("Pile"), reference.control("pile")) if scene and scene.dealt else None
    return message(
        text(
            f"### {Voice(cards, (), emoji=True).card(key)}",
            f"-# {' · '.join(_facts(reference, key))}",
            with_flavour(rules, key),
        ),
        text(_counters(rules, key)),
        picture(face),
        *_foot(reference, to_pile),
        accent=PRESENTATIONS[rules.game].accent,
        upload=face,
    )


def _foot(reference: Reference, extra: Button | None = None) -> list[Part]:
    return reference.foot(_menus(reference), button(tr("Rules"), reference.control("rules", 0)), extra)


def _pile(reference: Reference) -> list[str]:
    scene = reference.scene
    if not scene or not scene.dealt:
        return [f"### {reference.rules.card_file.emoji} {tr('Cards')}"]
    discard = scene.view.discard
    if not discard:
        return [f"### {tr('The pile')}", tr("Nothing has been discarded since the last shuffle.")]
    held = [card for card, copies in pictures.grouped(reference.rules, discard) for _ in range(copies)]
    return [f"### {tr('The pile')} · {count_cards(len(discard))}", scene.voice.cards(held)]


def _menus(reference: Reference) -> list[Part]:
    rules, cards = reference.rules, reference.rules.card_file
    groups: dict[str, list[str]] = {}
    for key in in_play(rules):
        groups.setdefault(_MENUS.get(cards.entries[key].kind, _ANY_CARD), []).append(key)
    if sum(map(len, groups.values())) <= MOST_OPTIONS:
        groups = {_ANY_CARD: list(in_play(rules))}
    menus: list[Part] = []
    for placeholder, keys in groups.items():
        for name_range, share in _shares(rules, keys):
            options = [
                (key, Option(cards.name(key), rules.brief(key), card_icon(cards, key))) for key in share
            ]
            menus.append(select(reference.control("pile", len(menus)), tr(placeholder) + name_range, options))
    return menus


def _shares(rules: Rules, keys: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Too many for one menu are split alphabetically, so that a name says which menu holds it."""
    if len(keys) <= MOST_OPTIONS:
        yield "", keys
        return
    name = rules.card_file.name
    keys = sorted(keys, key=lambda key: fold(name(key)))
    for start in range(0, len(keys), MOST_OPTIONS):
        share = keys[start : start + MOST_OPTIONS]
        yield f" ({name(share[0])} – {name(share[-1])})", share


def _facts(reference: Reference, key: str) -> Iterator[str]:
    rules, scene = reference.rules, reference.scene
    entry = rules.card_file.entries[key]
    if entry.kind in _KINDS:
        yield tr(_KINDS[entry.kind])
    if key not in in_play(rules):
        yield tr("not in play under these rules")
    elif key in rules.copies:
        sizes = [scene.view.players] if scene and scene.dealt else PLAYERS
        # Where the count depends on a number of players that is not settled, the card's text lists them.
        if len(counts := {rules.in_play(key, players) for players in sizes}) == 1:
            yield tr("{number} in the deck", number=counts.pop())
    if key in rules.prices and entry.element:
        element = rules.card_file.name(entry.element)
        yield tr("costs {element} worth {price}", element=element, price=rules.prices[key])


def _counters(rules: Rules, key: str) -> str | None:
    cards = rules.card_file
    entry, elements = cards.entries[key], elements_in_play(rules)
    counters = [
        cards.name(element)
        for element, beaten in cards.beats.items()
        if entry.element in beaten and element != entry.proof and element in elements
    ]
    if not counters or key not in cards.cards:
        return None
    return tr("Its attack is countered by {elements}.", elements=listed(counters, "or"))
