"""The cards that a rules file invents under `[new.KEY]`. They are data, checked against the card file."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from typing import NamedTuple

from data.errors import Refusal
from engine.language import marked, tr
from engine.rules.card_file import CardFile
from engine.rules.checks import BadRules, named_once, one_line, switch, whole_number
from engine.rules.effects import read_effect
from engine.rules.entry import Entry
from engine.rules.names import Vocabulary, fold, quoted

MOST_ENTRIES = 12
LONGEST_KEY = 20
LONGEST_NAME = 24
LONGEST_FLAVOUR = 120

KEY = re.compile(rf"[a-z](?:-?[a-z0-9]){{0,{LONGEST_KEY}}}")

_FILE_NAME = re.compile(r"[^/\\:.][^/\\:]{0,99}")
_FIELDS = Vocabulary(
    marked("field"),
    ("name", "kind", "element", "copies", "price", "effect", "costs_a_card", "text", "art"),
    {"effects": "effect", "steps": "effect", "type": "kind", "elements": "element"},
)


class NewCard(NamedTuple):
    """One `[new.KEY]` table, once it has been checked."""

    entry: Entry
    art: str  # the name of a picture beside the rules file, or "". It is no part of the rules


def read_new_cards(given: object, printed: CardFile, removed: Collection[str] = ()) -> dict[str, NewCard]:
    """By key. `removed` holds the printed cards with 0 copies, whose names a new card may take."""
    if not isinstance(given, Mapping):
        raise BadRules(tr("Each new card is a table of its own, such as [new.tithe]."))
    if len(given) > MOST_ENTRIES:
        raise BadRules(tr("A game has at most {most} new cards, not {n}.", most=MOST_ENTRIES, n=len(given)))
    taken = _names_in_use(printed, removed)
    found = {}
    for written, fields in given.items():
        try:
            key = _key(written)
            card = _card(key, fields, printed)
            if key in removed and key in printed.fixed:
                key = f"new-{key}"  # the code gives the printed key a behaviour of its own
            own = [key, card.entry.name, *card.entry.numbers(key, "amounts")]
            if clash := next((word for word in own if fold(word) in taken), None):
                raise _name_clash(clash, printed, removed)
        except Refusal as refusal:
            raise BadRules(tr("New card {name}: {problem}", name=quoted(written), problem=refusal)) from None
        taken.update(filter(None, map(fold, own)))
        found[key] = card
    return found


def invented(definition: Mapping[str, object], printed: CardFile) -> Entry:
    """The entry for a definition that is known to be good."""
    entry = Entry.model_validate(definition)
    emoji = printed.cards[entry.element].emoji if entry.element else printed.kinds[entry.kind].emoji
    return entry.model_copy(update={"emoji": emoji, "invented": True, "text": "", "flavour": entry.text})


def _names_in_use(printed: CardFile, removed: Collection[str]) -> set[str]:
    words = [*printed.verbs, *printed.tables["amounts"].defaults]
    words += [alias for alias, key in printed.aliases.items() if key not in removed]
    for key, entry in printed.entries.items():
        if key not in removed:
            words += [key, *entry.numbers(key, "amounts")]
    return set(map(fold, words))


def _name_clash(word: str, printed: CardFile, removed: Collection[str]) -> BadRules:
    problem = tr("{name} already names something else in this game.", name=quoted(word))
    if (card := printed.card_names.get(word)) and card not in removed:
        problem += " " + tr("To replace that card, set {card} = 0 under [copies].", card=card)
    return BadRules(problem)


def _key(written: str) -> str:
    plain = unicodedata.normalize("NFKD", written[: 4 * LONGEST_KEY].strip().lower())
    key = re.sub(r"[ _]+", "-", "".join(char for char in plain if not unicodedata.combining(char)))
    if len(key) > LONGEST_KEY or not KEY.fullmatch(key):
        raise BadRules(
            tr(
                "Its key must start with a letter, and have at most {most} letters from a to z, digits and "
                "hyphens.",
                most=LONGEST_KEY,
            )
        )
    return key


def _card(key: str, given: object, printed: CardFile) -> NewCard:
    if not isinstance(given, Mapping):
        raise BadRules(tr("Each new card is a table of its own, such as [new.tithe]."))
    fields = named_once(given, _FIELDS)
    kinds = [name for name, kind in printed.kinds.items() if kind.inventable]
    if "kind" not in fields:
        raise BadRules(tr("It needs a kind: {kinds}.", kinds=", ".join(kinds)))
    kind = Vocabulary(marked("kind"), kinds).read(one_line("kind", fields.pop("kind")))
    name = one_line("name", fields.pop("name", key.replace("-", " ").title()))
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadRules(tr("Its name must have from 1 to {most} characters.", most=LONGEST_NAME))
    text = one_line("text", fields.pop("text", ""))
    if len(text) > LONGEST_FLAVOUR:
        raise BadRules(tr("Its text may have at most {most} characters.", most=LONGEST_FLAVOUR))
    art = fields.pop("art", "")
    if not isinstance(art, str) or (art and not (_FILE_NAME.fullmatch(art) and art.isprintable())):
        raise BadRules(tr('art must name a file beside the rules file, such as "tithe.png".'))
    definition = {"name": name, "kind": kind, "text": text, **_mechanics(fields, kind, printed)}
    return NewCard(invented(definition, printed), art)


def _mechanics(fields: Mapping[str, object], kind: str, printed: CardFile) -> dict[str, object]:
    rule = printed.kinds[kind]
    mixed = "price" in rule.needs and isinstance(fields.get("price"), Mapping)
    if mixed and "element" in fields:
        raise BadRules(tr("Its price already names its elements, so leave element out."))
    for field in rule.needs:
        if field not in fields and not (mixed and field == "element"):
            raise BadRules(tr("The kind {kind} needs {field}.", kind=kind, field=field))
    found: dict[str, object] = {}
    for field, value in fields.items():
        if field not in (*rule.needs, *rule.allows):
            raise BadRules(tr("The kind {kind} takes no {field}.", kind=kind, field=field))
        if field == "element":
            found[field] = _elements(value, kind, printed)
        elif field == "effect":
            found[field] = read_effect(value, kind, printed)
        elif field == "costs_a_card":
            found[field] = switch(field, value)
        elif field == "price":
            found |= _price(value, printed)
        else:
            found[field] = whole_number(field, value, printed.tables[field].range)
    return found


def _elements(given: object, kind: str, printed: CardFile) -> list[str]:
    names = Vocabulary(marked("element"), printed.beats)
    listed = given if isinstance(given, list) and given else [given]
    elements = [names.read(one_line("element", element)) for element in listed[: len(printed.beats) + 1]]
    if len(set(elements)) < len(elements):
        raise BadRules(tr("{name} is given twice.", name=quoted(max(elements, key=elements.count))))
    if len(elements) > 1 and kind != "creature":
        raise BadRules(
            tr(
                "Only a creature has several elements. A combo lists them in its price: {example}.",
                example="{ fire = 1, water = 1 }",
            )
        )
    return elements


def _price(given: object, printed: CardFile) -> dict[str, object]:
    """The fields that a price sets. A table with one element is an ordinary price in that element."""
    limits = printed.tables["prices"].range
    if not isinstance(given, Mapping):
        return {"price": whole_number("price", given, limits)}
    named = named_once(given, Vocabulary(marked("element"), printed.beats))
    parts = {element: whole_number(f"price.{element}", named[element], limits) for element in sorted(named)}
    total = whole_number(tr("The sum of its price"), sum(parts.values()), limits)
    return {"price": parts} if len(parts) > 1 else {"price": total, "element": next(iter(parts))}
