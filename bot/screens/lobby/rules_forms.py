"""The forms in which a host types house rules, and the rules that come of them.

A form carries a checksum of each field as the rules had it. Only the fields that differ from it count, so
that a form which stood open does not undo what was set meanwhile.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple
from zlib import crc32

from bot.screens.components.builders import Modal, length, modal, text_field
from bot.screens.scene import Scene
from data.errors import Refusal
from engine.core.game import PLAYERS, Game
from engine.language import marked, tr
from engine.rules.card_file import CardFile
from engine.rules.checks import whole_number
from engine.rules.names import Vocabulary, quoted
from engine.rules.resolved import LONGEST_NAME, BadRules, Rules, resolve
from engine.rules.toml import read_toml
from engine.rules_files import playable

_LONGEST_TEXT = 4000


class _Box(NamedTuple):
    """One text field of a form."""

    label: str
    hint: str
    value: str
    read: Callable[[str, CardFile], object]  # what was typed, as a house rule's value
    example: str = ""
    long: bool = False
    most: int = 0


class RulesForm(NamedTuple):
    """One form under Advanced. It draws itself for a lobby, and turns what was typed into rules."""

    title: str
    action: str
    boxes: Callable[[Rules], dict[str, _Box]]

    def shown(self, scene: Scene) -> Modal:
        """What was typed in a try that was refused comes back, so that it can be corrected."""
        typed, boxes = scene.info.refused_forms.get(self.action, {}), self.boxes(scene.info.rules)
        boxes = {name: box for name, box in boxes.items() if length(box.value) <= _LONGEST_TEXT}
        fields = [
            text_field(name, box.label, box.hint, typed.get(name, box.value), box.example, box.long, box.most)
            for name, box in boxes.items()
        ]
        checksums = (_checksum(name, box.value) for name, box in boxes.items())
        return modal(tr(self.title), scene.control(self.action, *checksums), fields)

    def changed_fields(self, rules: Rules, typed: Mapping[str, str], checksums: str) -> dict[str, str]:
        return {
            name: typed[name][:_LONGEST_TEXT]
            for name in self.boxes(rules)
            if name in typed and _checksum(name, typed[name]) not in checksums.split(":")
        }

    def applied(self, game: Game, rules: Rules, changed: Mapping[str, str]) -> Rules:
        """The rules with the changed fields. A blank field goes back to the standard."""
        given, boxes, cards = rules.changes() | {"name": rules.name}, self.boxes(rules), rules.card_file
        # New cards come first, since the other fields may name them.
        for name in sorted(changed, key=lambda name: name != "new"):
            given.pop(name, None)
            try:
                if words := changed[name].strip():
                    given[name] = boxes[name].read(words, cards)
                if name == "new":
                    cards = resolve(game.name, {"new": given.get("new", {})}).card_file
            except Refusal as refusal:
                label = boxes[name].label
                labelled = tr("{label}: {value}", label=label, value=refusal)
                raise BadRules(str(refusal) if str(refusal).startswith(label) else labelled) from None
        return playable(game, given)


def _checksum(name: str, words: str) -> str:
    return f"{crc32(ascii((name, words.split())).encode()):08x}"


def _number_boxes(rules: Rules) -> dict[str, _Box]:
    boxes = {
        name: _number_box(tr(rule.label), tr(rule.help), rules.house[name], rule.range)
        for name, rule in rules.card_file.house.items()
        if rule.range
    }
    if start := rules.card_file.head_start:
        boxes["head_start"] = _head_start_box(tr(start.label), rules.head_start, start.range)
    return boxes


def _number_box(label: str, about: str, value: int, limits: tuple[int, int]) -> _Box:
    hint = tr("{what}: {low} to {high}", what=about, low=limits[0], high=limits[1])
    return _Box(label, hint, str(value), lambda words, _: whole_number(label, words, limits))


def _head_start_box(label: str, numbers: Sequence[int], limits: tuple[int, int]) -> _Box:
    def read(words: str, _: CardFile) -> list[int]:
        typed = re.findall(r"[^\s,;\[\]]+", words)
        if len(typed) > PLAYERS[-1]:
            raise BadRules(tr("A table seats {most} at most, the host included.", most=PLAYERS[-1]))
        return [whole_number(label, number, limits) for number in typed]

    hint = tr("A number for each seat, from the first: {low} to {high}", low=limits[0], high=limits[1])
    return _Box(label, hint, ", ".join(map(str, numbers)), read, "0, 1")


def _name_boxes(rules: Rules) -> dict[str, _Box]:
    hint = tr("Under rules with a name, players can leave scores and comments")
    return {
        "name": _Box(tr("Name of these rules"), hint, rules.name, lambda words, _: words, most=LONGEST_NAME)
    }


def _card_boxes(rules: Rules) -> dict[str, _Box]:
    changes, cards = rules.changes(), rules.card_file
    boxes = {name: _table_box(name, rules, changes.get(name, {})) for name in cards.tables}
    if cards.steps:
        written = "\n\n".join(_new_card(key, fields) for key, fields in changes.get("new", {}).items())
        hint = tr("As in a rules file: a name, a kind, copies and an effect")
        boxes["new"] = _Box(tr("New cards"), hint, written, _read_new_cards, "[new.tithe]", long=True)
    return boxes


def _table_box(name: str, rules: Rules, changed: Mapping[str, int]) -> _Box:
    table = rules.card_file.tables[name]
    low, high = table.range
    key, number = next(iter(rules.tables[name].items()), None) or (table.names[0], low * 3)
    return _Box(
        tr(table.label),
        tr("Only what differs from the standard, one a line: {low} to {high}", low=low, high=high),
        "\n".join(f"{key} = {number}" for key, number in changed.items()),
        partial(_read_numbers, name),
        f"{key} = {number}",
        long=True,
    )


def _read_numbers(table: str, words: str, cards: CardFile) -> dict[str, int]:
    """Lines such as `Red Pocket = 2`. A card may have its name in the reader's language."""
    limits = cards.limits(table)
    translated = {cards.name(key): key for key in limits if key in cards.entries}
    names, numbers = Vocabulary(marked("entry"), limits, {**cards.aliases, **translated}), dict[str, int]()
    for line in filter(None, map(str.strip, re.split(r"[\n;]|,(?!\d)", re.sub(r"#.*", "", words)))):
        typed_name, *value = (part.strip(" \t\"'“”„") for part in re.split(r"[=:]", line, maxsplit=1))
        if not value:
            raise BadRules(tr("Write a name, then = and a number, not {line}.", line=quoted(line)))
        key = names.read(typed_name)
        if key in numbers:
            raise BadRules(tr("{name} is given twice.", name=typed_name))
        numbers[key] = whole_number(typed_name, value[0], limits[key])
    return numbers


def _new_card(key: str, fields: Mapping[str, object]) -> str:
    first = {name: fields[name] for name in ("name", "kind") if name in fields}
    return "\n".join(
        [f"[new.{key}]", *(f"{name} = {_toml(value)}" for name, value in (first | dict(fields)).items())]
    )


def _toml(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_toml(inner)}' for key, inner in value.items())} }}"
    return json.dumps(value, ensure_ascii=False)


def _read_new_cards(words: str, _: CardFile) -> object:
    """With `[new.tithe]`, or just `[tithe]`."""
    read = read_toml(words)
    inner = read.pop("new") if isinstance(read.get("new"), dict) else {}
    assert isinstance(inner, dict)
    if twice := inner.keys() & read.keys():
        raise BadRules(tr("{name} is given twice.", name=min(twice)))
    return inner | read


NUMBERS = RulesForm(marked("House rules"), "set-numbers", _number_boxes)
NAME = RulesForm(marked("Name of these rules"), "set-name", _name_boxes)
CARDS = RulesForm(marked("Cards and their numbers"), "set-cards", _card_boxes)
