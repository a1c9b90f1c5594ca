"""Single values of house rules, as people write them."""

import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from data.errors import Refusal
from engine.language import tr
from engine.rules.names import Vocabulary, quoted

_SWITCH = TypeAdapter(bool)


class BadRules(Refusal):
    """House rules that cannot be played."""


def named_once(given: Mapping[str, object], names: Vocabulary) -> dict[str, object]:
    """The same entries under their proper names. Two spellings of one name are refused, not merged."""
    found: dict[str, object] = {}
    for key, value in given.items():
        name = names.read(key)
        if name in found:
            raise BadRules(tr('"{name}" is given twice, once as {other}.', name=name, other=quoted(key)))
        found[name] = value
    return found


@cache
def _whole_numbers(low: int, high: int) -> TypeAdapter[int]:
    return TypeAdapter(Annotated[int, Field(ge=low, le=high)])


def whole_number(name: str, value: object, limits: tuple[int, int]) -> int:
    try:
        if not isinstance(value, bool):
            return _whole_numbers(*limits).validate_python(value)
    except ValidationError:
        pass
    low, high = limits
    raise BadRules(
        tr(
            "{name} must be a whole number from {low} to {high}, not {value}.",
            name=name,
            low=low,
            high=high,
            value=quoted(value),
        )
    )


def switch(name: str, value: object) -> bool:
    try:
        return _SWITCH.validate_python(value.strip() if isinstance(value, str) else value)
    except ValidationError:
        raise BadRules(
            tr("{name} must be true or false, not {value}.", name=name, value=quoted(value))
        ) from None


def one_line(name: str, value: object) -> str:
    """Text with its spacing evened out, and without the characters that hide or reorder other text."""
    if not isinstance(value, str):
        raise BadRules(tr("{name} must be text in quotes, not {value}.", name=name, value=quoted(value)))
    spaced = " ".join(unicodedata.normalize("NFC", value).split())
    return "".join(char for char in spaced if char.isprintable() or char == "\N{ZERO WIDTH JOINER}").strip()
