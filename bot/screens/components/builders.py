"""Discord's messages and components as plain data, which is cheap to build, to compare and to test."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.screens.components.ids import unique
from bot.screens.components.shapes import (
    BUTTON,
    CONTAINER,
    FILE,
    GALLERY,
    INPUT,
    LABEL,
    ROW,
    SECTION,
    SELECT,
    SEPARATOR,
    TEXT,
    Container,
    Emoji,
    File,
    Gallery,
    GalleryItem,
    Row,
    Section,
    Select,
    SelectOption,
    Separator,
    Text,
    TextInput,
)
from bot.screens.components.shapes import Button as Button
from bot.screens.components.shapes import Field as Field
from bot.screens.components.shapes import Modal as Modal
from bot.screens.components.shapes import Part as Part

PRIMARY, SECONDARY, SUCCESS, DANGER, _LINK = 1, 2, 3, 4, 5
MOST_OPTIONS = 25
MOST_COMPONENTS = 40
ROW_WIDTH = 5  # buttons

_MOST_TEXT = 4000
_MOST_CONTENT = 2000
_NEUTRAL = 0x8E9297
_APPLICATION_EMOJI = re.compile(r"<:(\w+):(\d+)>\s?")


class Upload(NamedTuple):
    """A file that is made only if it has to be sent. The same name always means the same bytes."""

    name: str
    alt: str
    make: Callable[[], bytes]
    in_words: Callable[[], str] = str  # makes the text that takes the picture's place if it cannot be sent


class Option(NamedTuple):
    label: str
    description: str = ""
    emoji: str = ""


@dataclass(frozen=True, slots=True)
class Message:
    """What a screen function returns: one Discord message, before any picture in it has been drawn."""

    parts: Sequence[Part]
    accent: int | None  # of the container; with None the parts stand without one
    upload: Upload | None = field(default=None, compare=False)
    pinged: tuple[int, ...] = ()
    content: str | None = None  # set only by `classic`, whose parts are all rows

    @property
    def components(self) -> Sequence[Part | Container]:
        if self.accent is None:
            return self.parts
        box: Container = {"type": CONTAINER, "accent_color": self.accent, "components": self.parts}
        return [box]

    @property
    def is_download(self) -> bool:
        """Whether its upload is a file that the reader asked for, and not a picture."""
        return any(part["type"] == FILE for part in self.parts)

    @property
    def button_ids(self) -> tuple[str, ...]:
        in_rows = (one for part in self.parts if part["type"] == ROW for one in part["components"])
        return tuple(one.get("custom_id", "") for one in in_rows)

    def without_upload(self) -> "Message":
        instead = text(self.upload.in_words()) if self.upload else None
        parts = [instead if part["type"] in (GALLERY, FILE) else part for part in self.parts]
        return replace(self, parts=_within_limit(parts), upload=None)

    def plainest(self) -> "Message":
        """The same words and controls with nothing else that Discord could refuse.

        It stays the kind of message that it was, since an edit cannot take Components V2 away.
        """
        parts = [plain for part in self.without_upload().parts for plain in _plainly(part)]
        return replace(self, parts=parts, accent=None, upload=None)


def message(
    *parts: Part | None, accent: int = _NEUTRAL, upload: Upload | None = None, pinged: tuple[int, ...] = ()
) -> Message:
    return Message(_within_limit(parts), accent, upload, pinged)


def _within_limit(parts: Iterable[Part | None]) -> list[Part]:
    """Shortens texts that together exceed Discord's limit: first by their icons, and then by their ends."""
    kept = [part for part in parts if part]
    texts = list(_texts(kept))
    if 2 * sum(len(part["content"]) for part in texts) <= _MOST_TEXT:
        return kept
    while (extra := sum(length(part["content"]) for part in texts) - _MOST_TEXT) > 0:
        longest = max(texts, key=lambda part: len(part["content"]))
        content, icons = _APPLICATION_EMOJI.subn("", longest["content"])
        size = length(content)
        longest["content"] = content if icons else clip(content, max(size - extra, size // 2))
    return kept


def component_count(parts: Iterable[Part | None]) -> int:
    """How many of a message's 40 components these take up, with those nested in them."""
    count = 0
    for part in filter(None, parts):
        count += 1
        if part["type"] == ROW:
            count += len(part["components"])
        elif part["type"] == SECTION:
            count += len(part["components"]) + 1
    return count


def note(words: str, *buttons: Button | None) -> Message:
    return message(text(words), *rows(buttons))


def classic(words: str, *buttons: Button | None, pinged: tuple[int, ...] = ()) -> Message:
    """Plain `content` over a row of buttons. Only such a message fills a phone's notification."""
    return Message(rows(buttons), None, pinged=pinged, content=clip(words, _MOST_CONTENT))


def _texts(parts: Iterable[Part]) -> Iterator[Text]:
    for part in parts:
        if part["type"] == TEXT:
            yield part
        elif part["type"] == SECTION:
            yield from part["components"]


def _plainly(part: Part) -> list[Part]:
    if part["type"] == TEXT:
        return [part]
    if part["type"] == SECTION:
        return [*part["components"], {"type": ROW, "components": [_bare(part["accessory"])]}]
    if part["type"] == ROW:
        return [{"type": ROW, "components": [_bare(control) for control in part["components"]]}]
    return []


def _bare(control: Button | Select) -> Button | Select:
    if control["type"] == BUTTON:
        bare = control.copy()
        bare.pop("emoji", None)
        return bare
    menu = control.copy()
    menu["options"] = [option.copy() for option in control["options"]]
    menu["min_values"] = max(control["min_values"], 1)
    for option in menu["options"]:
        option.pop("emoji", None)
    return menu


def length(words: str) -> int:
    """In UTF-16 units, the strictest way in which Discord might count."""
    return len(words) if words.isascii() else len(words.encode("utf-16-le", "replace")) // 2


def clip(words: str, most: int) -> str:
    if len(words) * 2 <= most or length(words) <= most:
        return words
    return words.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def text(*lines: str | None) -> Text | None:
    content = "\n".join(filter(None, lines))
    return {"type": TEXT, "content": content} if content else None


def rule() -> Separator:
    return {"type": SEPARATOR, "divider": True, "spacing": 1}


def _emoji(written: str) -> Emoji:
    found = _APPLICATION_EMOJI.fullmatch(written)
    return {"name": found[1], "id": found[2]} if found else {"name": written}


def button(
    label: str, custom_id: str, style: int = SECONDARY, emoji: str = "", disabled: bool = False
) -> Button:
    part: Button = {"type": BUTTON, "style": style, "label": clip(label, 80), "custom_id": custom_id}
    if emoji:
        part["emoji"] = _emoji(emoji)
    if disabled:
        part["disabled"] = True
    return part


def link(label: str, url: str, emoji: str = "") -> Button:
    part: Button = {"type": BUTTON, "style": _LINK, "label": clip(label, 80), "url": url}
    if emoji:
        part["emoji"] = _emoji(emoji)
    return part


def rows(buttons: Iterable[Button | None], width: int = ROW_WIDTH) -> list[Row]:
    kept: list[Button | Select] = [part for part in buttons if part]
    return [{"type": ROW, "components": kept[start : start + width]} for start in range(0, len(kept), width)]


def beside(words: str, accessory: Button) -> Section:
    return {"type": SECTION, "components": [{"type": TEXT, "content": words}], "accessory": accessory}


def select(
    custom_id: str,
    placeholder: str,
    options: Sequence[tuple[str, Option]],
    picks: tuple[int, int] = (1, 1),
    chosen: Iterable[str] = (),
) -> Row:
    """`options` pairs each value with how it is shown."""
    return {"type": ROW, "components": [_menu(custom_id, placeholder, options, picks, chosen)]}


def _menu(
    custom_id: str,
    placeholder: str,
    options: Sequence[tuple[str, Option]],
    picks: tuple[int, int],
    chosen: Iterable[str],
) -> Select:
    listed, defaults = [], set(chosen)
    for value, option in options:
        entry: SelectOption = {"label": clip(option.label, 100), "value": value}
        if option.description:
            entry["description"] = clip(option.description, 100)
        if option.emoji:
            entry["emoji"] = _emoji(option.emoji)
        if value in defaults:
            entry["default"] = True
        listed.append(entry)
    return {
        "type": SELECT,
        "custom_id": custom_id,
        "placeholder": clip(placeholder, 150),
        "options": listed,
        "min_values": picks[0],
        "max_values": picks[1],
    }


def picture(upload: Upload | None) -> Gallery | None:
    if upload is None:
        return None
    item: GalleryItem = {
        "media": {"url": f"attachment://{upload.name}"},
        "description": clip(upload.alt, 1024),
    }
    return {"type": GALLERY, "items": [item]}


def file(upload: Upload) -> File:
    return {"type": FILE, "file": {"url": f"attachment://{upload.name}"}}


def modal(title: str, custom_id: str, fields: Sequence[Field | Text | None]) -> Modal:
    return {
        "title": clip(title, 45),
        "custom_id": unique(custom_id),
        "components": [part for part in fields if part],
    }


def text_field(
    name: str, label: str, hint: str, value: str, example: str = "", long: bool = False, most: int = 0
) -> Field:
    box: TextInput = {"type": INPUT, "custom_id": name, "style": 2 if long else 1, "required": False}
    if value:
        box["value"] = value
    if example:
        box["placeholder"] = clip(example, 100)
    if most:
        box["max_length"] = most
    return _labelled(label, hint, box)


def select_field(
    name: str, label: str, hint: str, options: Sequence[tuple[str, Option]], chosen: Iterable[str] = ()
) -> Field:
    return _labelled(label, hint, _menu(name, label, options, (1, 1), chosen))


def _labelled(label: str, hint: str, component: TextInput | Select) -> Field:
    labelled: Field = {"type": LABEL, "label": clip(label, 45), "component": component}
    if hint:
        labelled["description"] = clip(hint, 100)
    return labelled
