"""Discord's Components V2 as plain data, which is cheap to build, to compare and to test."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

Part = dict[str, Any]

PRIMARY, SECONDARY, SUCCESS, DANGER = 1, 2, 3, 4
MOST_OPTIONS = 25

_ROW, _BUTTON, _SELECT, _INPUT, _SECTION, _TEXT, _GALLERY, _FILE, _RULE, _BOX, _LABEL = (
    1, 2, 3, 4, 9, 10, 12, 13, 14, 17, 18,
)  # fmt: skip
_MOST_TEXT = 4000
_NEUTRAL = 0x8E9297


class Upload(NamedTuple):
    """A file that is made only if it has to be sent. The same name always means the same bytes."""

    name: str
    alt: str
    make: Callable[[], bytes]


class Option(NamedTuple):
    label: str
    description: str = ""
    emoji: str = ""


@dataclass(frozen=True, slots=True)
class Message:
    parts: list[Part]
    accent: int
    upload: Upload | None = field(default=None, compare=False)
    pinged: tuple[int, ...] = ()

    @property
    def components(self) -> list[Part]:
        return [{"type": _BOX, "accent_color": self.accent, "components": self.parts}]

    def without_upload(self) -> "Message":
        parts = [part for part in self.parts if part["type"] not in (_GALLERY, _FILE)]
        return replace(self, parts=parts, upload=None)


def message(
    *parts: Part | None, accent: int = _NEUTRAL, upload: Upload | None = None, pinged: tuple[int, ...] = ()
) -> Message:
    kept = [part for part in parts if part]
    texts = list(_texts(kept))
    # Screens keep within the limit themselves; this is for the hand or the name that nobody foresaw.
    while (extra := sum(length(part["content"]) for part in texts) - _MOST_TEXT) > 0:
        longest = max(texts, key=lambda part: len(part["content"]))
        size = length(longest["content"])
        longest["content"] = clip(longest["content"], max(size - extra, size // 2))
    return Message(kept, accent, upload, pinged)


def note(words: str, *buttons: Part) -> Message:
    return message(text(words), *rows(buttons))


def _texts(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        if part["type"] == _TEXT:
            yield part
        elif part["type"] == _SECTION:
            yield from part["components"]


def length(words: str) -> int:
    """In UTF-16 units, the strictest way in which Discord might count."""
    return len(words) if words.isascii() else len(words.encode("utf-16-le", "replace")) // 2


def clip(words: str, most: int) -> str:
    if len(words) * 2 <= most or length(words) <= most:
        return words
    return words.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def text(*lines: str | None) -> Part | None:
    content = "\n".join(line for line in lines if line)
    return {"type": _TEXT, "content": content} if content else None


def rule() -> Part:
    return {"type": _RULE, "divider": True, "spacing": 1}


def button(
    label: str, custom_id: str, style: int = SECONDARY, emoji: str = "", disabled: bool = False
) -> Part:
    part: Part = {"type": _BUTTON, "style": style, "label": clip(label, 80), "custom_id": custom_id}
    if emoji:
        part["emoji"] = {"name": emoji}
    if disabled:
        part["disabled"] = True
    return part


def rows(buttons: Iterable[Part | None]) -> list[Part]:
    kept = [part for part in buttons if part]
    return [{"type": _ROW, "components": kept[start : start + 5]} for start in range(0, len(kept), 5)]


def beside(words: str, accessory: Part) -> Part:
    return {"type": _SECTION, "components": [{"type": _TEXT, "content": words}], "accessory": accessory}


def select(
    custom_id: str,
    placeholder: str,
    options: Sequence[tuple[str, Option]],
    picks: tuple[int, int] = (1, 1),
    chosen: Iterable[str] = (),
) -> Part:
    """`options` pairs each value with how it is shown."""
    listed, defaults = [], set(chosen)
    for value, option in options:
        entry: Part = {"label": clip(option.label, 100), "value": value}
        if option.description:
            entry["description"] = clip(option.description, 100)
        if option.emoji:
            entry["emoji"] = {"name": option.emoji}
        if value in defaults:
            entry["default"] = True
        listed.append(entry)
    menu = {"type": _SELECT, "custom_id": custom_id, "placeholder": clip(placeholder, 150), "options": listed}
    return {"type": _ROW, "components": [menu | {"min_values": picks[0], "max_values": picks[1]}]}


def picture(upload: Upload | None) -> Part | None:
    if upload is None:
        return None
    item = {"media": {"url": f"attachment://{upload.name}"}, "description": clip(upload.alt, 1024)}
    return {"type": _GALLERY, "items": [item]}


def file(upload: Upload) -> Part:
    return {"type": _FILE, "file": {"url": f"attachment://{upload.name}"}}


def modal(title: str, custom_id: str, fields: Sequence[Part]) -> Part:
    return {"title": clip(title, 45), "custom_id": custom_id, "components": list(fields)}


def text_field(name: str, label: str, hint: str, value: str, example: str = "", long: bool = False) -> Part:
    box: Part = {"type": _INPUT, "custom_id": name, "style": 2 if long else 1, "required": False}
    box |= {key: words for key, words in (("value", value), ("placeholder", example)) if words}
    return {"type": _LABEL, "label": clip(label, 45), "description": clip(hint, 100), "component": box}
