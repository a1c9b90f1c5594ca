"""The cards that a rules file invents under `[new.KEY]`. They are data, checked against the card file."""

import re
import unicodedata
from collections.abc import Mapping

from data.errors import Refusal
from engine.language import marked, tr
from engine.rules.card_file import CardFile, Entry
from engine.rules.checks import BadRules, named_once, one_line, switch, whole_number
from engine.rules.names import Vocabulary, fold, quoted

MOST_ENTRIES = 12
MOST_STEPS = 5
LONGEST_KEY = 20
LONGEST_NAME = 24

KEY = re.compile(rf"[a-z](?:-?[a-z0-9]){{0,{LONGEST_KEY}}}")

_FIELDS = Vocabulary(
    marked("field"),
    ("name", "kind", "element", "copies", "price", "effect", "costs_a_card"),
    {"effects": "effect", "steps": "effect", "type": "kind"},
)


def read_new_cards(given: object, printed: CardFile) -> dict[str, Entry]:
    if not isinstance(given, Mapping):
        raise BadRules(tr("Each new card is a table of its own, such as [new.tithe]."))
    if len(given) > MOST_ENTRIES:
        raise BadRules(tr("A game has at most {most} new cards, not {n}.", most=MOST_ENTRIES, n=len(given)))
    words = [*printed.entries, *printed.aliases, *printed.verbs, *printed.defaults("amounts")]
    taken = set(map(fold, words))
    found = {}
    for written, fields in given.items():
        try:
            key = _key(written)
            entry = _entry(key, fields, printed)
            own = [key, entry.name, *entry.numbers(key, "amounts")]
            if clash := next((word for word in own if fold(word) in taken), None):
                raise BadRules(tr("{name} already names something else in this game.", name=quoted(clash)))
        except Refusal as refusal:
            raise BadRules(tr("New card {name}: {problem}", name=quoted(written), problem=refusal)) from None
        taken.update(filter(None, map(fold, own)))
        found[key] = entry
    return found


def invented(definition: Mapping[str, object], printed: CardFile) -> Entry:
    """From a definition that is known to be good."""
    element, kind = definition.get("element"), str(definition["kind"])
    emoji = printed.cards[element].emoji if isinstance(element, str) else printed.kinds[kind].emoji
    return Entry.model_validate({**definition, "emoji": emoji, "invented": True})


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


def _entry(key: str, given: object, printed: CardFile) -> Entry:
    if not isinstance(given, Mapping):
        raise BadRules(tr("Each new card is a table of its own, such as [new.tithe]."))
    fields = named_once(given, _FIELDS)
    kinds = [name for name, kind in printed.kinds.items() if "effect" in kind.needs]
    if "kind" not in fields:
        raise BadRules(tr("It needs a kind: {kinds}.", kinds=", ".join(kinds)))
    kind = Vocabulary(marked("kind"), kinds).read(one_line("kind", fields.pop("kind")))
    name = one_line("name", fields.pop("name", key.replace("-", " ").title()))
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadRules(tr("Its name must have from 1 to {most} characters.", most=LONGEST_NAME))
    rule = printed.kinds[kind]
    for field in rule.needs:
        if field not in fields:
            raise BadRules(tr("The kind {kind} needs {field}.", kind=kind, field=field))
    for field, value in fields.items():
        if field not in (*rule.needs, *rule.allows):
            raise BadRules(tr("The kind {kind} takes no {field}.", kind=kind, field=field))
        if field == "element":
            fields[field] = Vocabulary(marked("element"), printed.beats).read(one_line(field, value))
        elif field == "effect":
            fields[field] = read_effect(value, kind, printed)
        elif field == "costs_a_card":
            fields[field] = switch(field, value)
        else:
            table = printed.tables["prices" if field == "price" else field]
            fields[field] = whole_number(field, value, table.range)
    return invented({"name": name, "kind": kind, **fields}, printed)


def read_effect(given: object, kind: str, printed: CardFile) -> list[dict[str, bool | int]]:
    example = f"[{{ {next(iter(printed.steps))} = 1 }}]"
    steps = [given] if isinstance(given, Mapping) else given
    if not isinstance(steps, list | tuple) or not steps:
        raise BadRules(tr("effect must list its steps, as in {example}.", example=example))
    if len(steps) > MOST_STEPS:
        raise BadRules(tr("An effect has at most {most} steps, not {n}.", most=MOST_STEPS, n=len(steps)))
    names = Vocabulary(marked("step"), printed.steps)
    aim, aimed_by, previous = printed.kinds[kind].aim, kind, None
    effect: list[dict[str, bool | int]] = []
    for step in steps:
        if not isinstance(step, Mapping) or len(step) != 1:
            raise BadRules(tr("Each step goes in braces of its own, as in {example}.", example=example))
        ((name, value),) = named_once(step, names).items()
        rule = printed.steps[name]
        if rule.after not in (None, previous):
            raise BadRules(tr("{step} must come right after {other}.", step=name, other=rule.after))
        if rule.aim and aim and rule.aim != aim:
            raise BadRules(tr("{step} and {other} target different players.", step=name, other=aimed_by))
        if rule.aim:
            aim, aimed_by = rule.aim, name
        if not rule.range and value is not True:
            raise BadRules(tr("{step} takes no number: write {step} = true.", step=name))
        effect.append({name: whole_number(name, value, rule.range) if rule.range else True})
        previous = name
    return effect
