"""Reads the message that a click came from, which discord.py hands over as a tree of its own objects."""

from collections.abc import Iterable, Iterator, Sequence

import discord

from bot.screens.components.builders import (
    MOST_COMPONENTS,
    Button,
    Message,
    Option,
    Part,
    beside,
    button,
    component_count,
    link,
    message,
    rows,
    rule,
    select,
    text,
)
from bot.screens.components.shapes import ROW, SECTION

_SIGN = "⚠️ "


class _Unfamiliar(Exception):
    """A part that cannot be sent again as it is, such as a picture."""


def button_ids(source: discord.Message) -> Iterator[str | None]:
    return (part.custom_id for part in _walk(source.components) if isinstance(part, discord.Button))


def picture_ids(source: discord.Message) -> Iterator[int | None]:
    """The attachments that its galleries show."""
    galleries = (part for part in _walk(source.components) if isinstance(part, discord.MediaGalleryComponent))
    return (item.media.attachment_id for gallery in galleries for item in gallery.items)


def _walk(components: Iterable[discord.Component]) -> Iterator[discord.Component]:
    for part in components:
        yield part
        yield from _walk(getattr(part, "children", ()))
        if isinstance(part, discord.SectionComponent):
            yield part.accessory


def with_refusal(source: discord.Message, custom_id: str, words: str) -> Message | None:
    """That message with the words just above the control that was used, if it can be written again.

    A refusal goes there because a new message might land off screen.
    """
    match source.components:
        case [discord.components.Container() as box]:
            try:
                parts = [part for child in box.children if (part := _part(child))]
            except _Unfamiliar:
                return None
        case _:
            return None
    place = next((index for index, part in enumerate(parts) if custom_id in _ids(part)), len(parts))
    # The container and the refusal are components too.
    if 2 + component_count(parts) > MOST_COMPONENTS:
        return None
    return message(*parts[:place], text(_SIGN + words), *parts[place:], accent=int(box.accent_colour or 0))


def _part(child: discord.Component) -> Part | None:
    match child:
        case discord.components.TextDisplay():
            return None if child.content.startswith(_SIGN) else text(child.content)
        case discord.components.SeparatorComponent():
            return rule()
        case discord.components.SectionComponent(accessory=discord.Button() as accessory):
            return beside("\n".join(line.content for line in child.children), _button(accessory))
        case discord.ActionRow(children=[discord.SelectMenu() as menu]):
            options = [
                (one.value, Option(one.label, one.description or "", str(one.emoji or "")))
                for one in menu.options
            ]
            chosen = [one.value for one in menu.options if one.default]
            return select(
                menu.custom_id, menu.placeholder or "", options, (menu.min_values, menu.max_values), chosen
            )
        case discord.ActionRow():
            return rows(_button(one) for one in child.children if isinstance(one, discord.Button))[0]
    raise _Unfamiliar


def _button(shown: discord.Button) -> Button:
    label, emoji = shown.label or "", str(shown.emoji or "")
    if shown.url:
        return link(label, shown.url, emoji)
    return button(label, shown.custom_id or "", shown.style.value, emoji, shown.disabled)


def _ids(part: Part) -> Sequence[str | None]:
    if part["type"] == SECTION:
        return [part["accessory"].get("custom_id")]
    return [control.get("custom_id") for control in part["components"]] if part["type"] == ROW else []
