"""Holds components to Discord's limits, and gathers what a person would see of them."""

import re
from collections.abc import Collection, Sequence

from emoji import is_emoji

from .bodies import integer, mapping, objects, string
from .errors import ApiError, invalid
from .model import Attachment, Control, Json, Option

ROW, BUTTON, STRING_SELECT, TEXT_INPUT, USER_SELECT = 1, 2, 3, 4, 5
SECTION, TEXT, THUMBNAIL, GALLERY, FILE, SEPARATOR, CONTAINER, LABEL = 9, 10, 11, 12, 13, 14, 17, 18
FILE_UPLOAD, RADIO_GROUP, CHECKBOX_GROUP, CHECKBOX = 19, 21, 22, 23

_SELECTS = (STRING_SELECT, USER_SELECT, 6, 7, 8)
_IN_CONTAINER = (ROW, SECTION, TEXT, GALLERY, FILE, SEPARATOR)
_FIELDS = (*_SELECTS, TEXT_INPUT, FILE_UPLOAD, RADIO_GROUP, CHECKBOX_GROUP, CHECKBOX)
_OPTION_COUNTS = {STRING_SELECT: (1, 25), RADIO_GROUP: (2, 10), CHECKBOX_GROUP: (1, 10)}
_LINK = 5
_EMOJI_MARKUP = re.compile(r"<a?:\w+:\d")


class Layout:
    """One pass over a message or a modal. As Discord does, it numbers components and resolves files."""

    def __init__(self, emoji_ids: Collection[str], attachments: Sequence[Attachment] = ()) -> None:
        self._emoji_ids = emoji_ids
        self.texts: list[str] = []
        self.controls: dict[str, Control] = {}
        self.shown: set[int] = set()
        self._files = {attachment.filename: attachment for attachment in attachments}
        self._seen: list[Json] = []

    def message(self, body: Json, *, v2: bool) -> list[Json]:
        components = objects(body, "components", 0, 40 if v2 else 5)
        self._context(components, (*_IN_CONTAINER, CONTAINER) if v2 else (ROW,))
        if len(self._seen) > 40:
            raise invalid("components", f"At most 40 components in all, not {len(self._seen)}.")
        if (length := sum(map(len, self.texts))) > 4000:
            raise invalid("components", f"At most 4000 characters of text in all, not {length}.")
        if (size := len("".join(self.texts).encode())) > 10_000:
            raise ApiError(0, status=500, problem=f"components: {size} bytes of text crash Discord.")
        self._number()
        return components

    def modal(self, body: Json) -> list[Json]:
        components = objects(body, "components", 1, 5)
        for component in components:
            if component.get("type") == ROW:
                self._seen.append(component)
                self._field(objects(component, "components", 1, 1)[0], None, (TEXT_INPUT,))
            else:
                self._context([component], (TEXT, LABEL))
        self._number()
        return components

    def _number(self) -> None:
        given = [integer(c, "id", 1, 2**31 - 1) for c in self._seen if c.get("id")]
        if len(set(given)) < len(given):
            raise invalid("id", "Component ids must be unique.")
        number = 0
        for component in self._seen:
            while not component.get("id"):
                number += 1
                if number not in given:
                    component["id"] = number

    def _admit(self, component: Json, allowed: Collection[int]) -> int:
        kind = component.get("type")
        if not isinstance(kind, int) or kind not in allowed:
            raise invalid("type", f"Must be one of {sorted(allowed)} here, not {kind!r}.")
        self._seen.append(component)
        return kind

    def _context(self, components: list[Json], allowed: Collection[int]) -> None:
        for component in components:
            kind = self._admit(component, allowed)
            if kind == BUTTON:
                self._button(component)
            elif kind == TEXT:
                self.texts.append(string(component, "content", 1, 4000))
            elif kind == ROW:
                items = objects(component, "components", 1, 5)
                self._context(items, (BUTTON, *_SELECTS) if len(items) == 1 else (BUTTON,))
            elif kind in _SELECTS:
                self._choice(component, _plain(component, "placeholder", 0, 150))
            elif kind == CONTAINER:
                integer(component, "accent_color", 0, 0xFFFFFF, 0)
                self._context(objects(component, "components", 1, 40), _IN_CONTAINER)
            elif kind == SECTION:
                self._context(objects(component, "components", 1, 3), (TEXT,))
                self._context([mapping(component.get("accessory"), "accessory")], (BUTTON, THUMBNAIL))
            elif kind == GALLERY:
                for item in objects(component, "items", 1, 10):
                    self._media(item, "media")
            elif kind in (THUMBNAIL, FILE):
                self._media(component, "file" if kind == FILE else "media")
            elif kind == SEPARATOR:
                integer(component, "spacing", 1, 2, 1)
            elif kind == LABEL:
                _plain(component, "description", 0, 100)
                label = _plain(component, "label", 1, 45)
                self._field(mapping(component.get("component"), "component"), label, _FIELDS)

    def _add(self, control: Control) -> None:
        if control.custom_id in self.controls:
            raise invalid("custom_id", f"Cannot be duplicated: {control.custom_id!r}.")
        self.controls[control.custom_id] = control

    def _button(self, button: Json) -> None:
        label, emoji = _plain(button, "label", 0, 80), _emoji(button, self._emoji_ids)
        if not label.strip() and not emoji:
            raise invalid("label", "A button needs a label or an emoji.")
        if integer(button, "style", 1, _LINK) == _LINK:
            string(button, "url", 1, 512)
            string(button, "custom_id", 0, 0)
        else:
            string(button, "url", 0, 0)
            custom_id = string(button, "custom_id", 1, 100)
            self._add(Control(custom_id, BUTTON, label, bool(button.get("disabled")), emoji))

    def _choice(self, component: Json, label: str) -> None:
        kind = component["type"]
        options = (
            _options(component, self._emoji_ids, *_OPTION_COUNTS[kind]) if kind in _OPTION_COUNTS else ()
        )
        ceiling = len(options) or (10 if kind == FILE_UPLOAD else 25)
        most = integer(component, "max_values", 1, ceiling, ceiling if kind == CHECKBOX_GROUP else 1)
        least = integer(component, "min_values", 0, most, 1)
        if sum(option.default for option in options) > most:
            raise invalid("options", "More options are selected by default than max_values allows.")
        custom_id, disabled = string(component, "custom_id", 1, 100), bool(component.get("disabled"))
        self._add(Control(custom_id, kind, label, disabled, "", options, least, most))

    def _field(self, component: Json, label: str | None, allowed: Collection[int]) -> None:
        kind = self._admit(component, allowed)
        label = label or string(component, "label", 1, 45)
        if component.get("disabled"):
            raise invalid("disabled", "Nothing in a modal can be disabled.")
        string(component, "placeholder", 0, 100 if kind == TEXT_INPUT else 150)
        if kind == TEXT_INPUT:
            most = integer(component, "max_length", 1, 4000, 4000)
            integer(component, "min_length", 0, most, 0)
            string(component, "value", 0, most)
        if kind in (TEXT_INPUT, CHECKBOX):
            self._add(Control(string(component, "custom_id", 1, 100), kind, label))
        else:
            self._choice(component, label)

    def _media(self, owner: Json, field: str) -> None:
        _plain(owner, "description", 0, 1024)
        url = string(mapping(owner.get(field), field), "url", 1, 2048)
        if url.startswith("attachment://"):
            file = self._files.get(url.removeprefix("attachment://"))
            if file is None:
                raise invalid("url", f"The referenced attachment was not found: {url}.")
            self.shown.add(file.id)
            owner[field] = {"url": file.url, "proxy_url": file.url, "attachment_id": str(file.id)}
        elif field == "file" or not url.startswith(("http://", "https://")):
            raise invalid("url", f"Not a supported address: {url[:40]!r}.")


def _options(component: Json, emoji_ids: Collection[str], low: int, high: int) -> tuple[Option, ...]:
    options: dict[str, Option] = {}
    for option in objects(component, "options", low, high):
        value, label = string(option, "value", 1, 100), _plain(option, "label", 1, 100)
        if value in options:
            raise invalid("value", f"The option value is already used: {value!r}.")
        _emoji(option, emoji_ids)
        description = _plain(option, "description", 0, 100)
        options[value] = Option(value, label, description, bool(option.get("default")))
    return tuple(options.values())


def _plain(owner: Json, field: str, low: int, high: int) -> str:
    """Discord would take an emoji's markup here, but show it as it is written."""
    value = string(owner, field, low, high)
    if "<" in value and _EMOJI_MARKUP.search(value):
        raise invalid(field, f"An emoji's markup is not drawn here: {value[:60]!r}.")
    return value


def _emoji(owner: Json, emoji_ids: Collection[str]) -> str:
    if owner.get("emoji") is None:
        return ""
    emoji = mapping(owner["emoji"], "emoji")
    name = string(emoji, "name", 1, 32)
    if not (str(emoji["id"]) in emoji_ids if emoji.get("id") else is_emoji(name)):
        raise invalid("emoji", f"Invalid emoji: {name!r}.")
    return name
