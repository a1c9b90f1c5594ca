"""The forms in which a host types house rules, and the rules that come of them.

A form carries a checksum of each field as the rules had it. Only the fields that differ from it count, so
that a form which stood open does not undo what was set meanwhile.
"""

import json
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple
from zlib import crc32

from bot.screens.components.builders import Modal, length, modal, text_field
from bot.screens.scene import Scene
from data.errors import Refusal
from engine.language import marked, tr
from engine.rules.card_file import NumberTable
from engine.rules.loose_toml import read_toml
from engine.rules.resolved import LONGEST_NAME, BadRules, Rules

_MOST_FIELDS = 5
_LONGEST_TEXT = 4000


class _Box(NamedTuple):
    label: str
    hint: str
    value: str
    read: Callable[[str], object]  # from what was typed, if anything was
    example: str = ""
    long: bool = False
    most: int = 0


class RulesForm(NamedTuple):
    title: str
    action: str
    boxes: Callable[[Rules], dict[str, _Box]]

    def shown(self, scene: Scene, typed: Mapping[str, str]) -> Modal:
        """`typed` is what a refused try held."""
        boxes = self._that_fit(scene.info.rules)
        fields = [
            text_field(name, box.label, box.hint, typed.get(name, box.value), box.example, box.long, box.most)
            for name, box in boxes.items()
        ]
        marks = (_checksum(name, box.value) for name, box in boxes.items())
        return modal(tr(self.title), scene.control(self.action, *marks), fields)

    def applied(self, rules: Rules, typed: Mapping[str, str], marks: str) -> dict[str, object]:
        """The rules with what was changed in the form. A blank field goes back to the standard."""
        given = rules.changes() | {"name": rules.name}
        for name, box in self.boxes(rules).items():
            if name not in typed or _checksum(name, typed[name]) in marks.split(":"):
                continue
            given.pop(name, None)
            if words := typed[name].strip():
                try:
                    given[name] = box.read(words)
                except Refusal as refusal:
                    raise BadRules(tr("{label}: {value}", label=box.label, value=refusal)) from None
        return given

    def _that_fit(self, rules: Rules) -> dict[str, _Box]:
        fitting = [
            (name, box) for name, box in self.boxes(rules).items() if length(box.value) <= _LONGEST_TEXT
        ]
        return dict(fitting[:_MOST_FIELDS])


def _checksum(name: str, words: str) -> str:
    return f"{crc32(ascii((name, words.split())).encode()):08x}"


def _number_boxes(rules: Rules) -> dict[str, _Box]:
    boxes = {
        name: _Box(
            tr(rule.label),
            tr("{what}: {low} to {high}", what=tr(rule.help), low=rule.range[0], high=rule.range[1]),
            str(rules.house[name]),
            str,
        )
        for name, rule in rules.card_file.house.items()
        if rule.range
    }
    if start := rules.card_file.head_start:
        hint = tr(
            "A number for each seat, from the first: {low} to {high}", low=start.range[0], high=start.range[1]
        )
        shown = ", ".join(map(str, rules.head_start))
        boxes["head_start"] = _Box(tr(start.label), hint, shown, re.compile(r"[^\s,;\[\]]+").findall, "0, 1")
    hint = tr("Under rules with a name, players can leave scores and comments")
    return boxes | {"name": _Box(tr("Name of these rules"), hint, rules.name, str, most=LONGEST_NAME)}


def _card_boxes(rules: Rules) -> dict[str, _Box]:
    changes, cards = rules.changes(), rules.card_file
    boxes = {
        name: _table_box(table, rules.tables[name], changes.get(name, {}))
        for name, table in cards.tables.items()
    }
    if cards.steps:
        written = "\n\n".join(_new_card(key, fields) for key, fields in changes.get("new", {}).items())
        hint = tr("As in a rules file: a name, a kind, copies and an effect")
        boxes["new"] = _Box(tr("New cards"), hint, written, _read_new_cards, "[new.tithe]", long=True)
    return boxes


def _table_box(table: NumberTable, numbers: Mapping[str, int], changed: Mapping[str, int]) -> _Box:
    low, high = table.range
    key, number = next(iter(numbers.items()), None) or (table.names[0], low * 3)
    return _Box(
        tr(table.label),
        tr("Only what differs from the standard, one a line: {low} to {high}", low=low, high=high),
        "\n".join(f"{key} = {number}" for key, number in changed.items()),
        lambda words: read_toml(re.sub(r",(?! *$)", "\n", words, flags=re.MULTILINE)),
        f"{key} = {number}",
        long=True,
    )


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


def _read_new_cards(words: str) -> object:
    """With `[new.tithe]`, or just `[tithe]`."""
    read = read_toml(words)
    inner = read.pop("new") if isinstance(read.get("new"), dict) else {}
    assert isinstance(inner, dict)
    if twice := inner.keys() & read.keys():
        raise BadRules(tr("{name} is given twice.", name=min(twice)))
    return inner | read


NUMBERS = RulesForm(marked("House rules"), "set-numbers", _number_boxes)
CARDS = RulesForm(marked("Cards and their numbers"), "set-cards", _card_boxes)
