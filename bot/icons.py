"""Every icon that the bot uploads: its name on Discord, its picture and its Unicode stand-in."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.art import Face
from bot.art import icons as art
from bot.screens.components.builders import Message
from engine.games import GAMES
from engine.icons import CardIcon, Icon, KindIcon, Mark

# Uploads are found by name and never replaced, so raise this when the art changes.
_EDITION = 1
_LONGEST_NAME = 32
_IN_TEXT = re.compile(r"<:(\w+):\d+>")


class IconArt(NamedTuple):
    """One icon: what it stands for, the emoji shown until it is uploaded, and how to draw its PNG."""

    icon: Icon
    unicode: str
    draw: Callable[[], bytes]


def all_icons() -> dict[str, IconArt]:
    """By name. Marks come first, since they are on every panel and icons are uploaded in this order."""
    found = {
        _name("mark", mark.name): IconArt(mark, mark.value, partial(art.mark_icon, mark)) for mark in Mark
    }
    for game in GAMES.values():
        cards = game.card_file
        for key, entry in cards.entries.items():
            face = Face(game.name, key, entry.name, "", entry.kind, entry.element)
            draw = partial(art.card_icon, face)
            found[_name(game.name[:3], key)] = IconArt(CardIcon(cards.title, key), entry.emoji, draw)
        for name, kind in cards.kinds.items():
            if kind.emoji:
                found[_name("kind", name)] = IconArt(KindIcon(name), kind.emoji, partial(art.kind_icon, name))
    return found


def _name(group: str, key: str) -> str:
    edition = f"_{_EDITION}"
    return f"{group}_{key}".lower().replace("-", "_")[: _LONGEST_NAME - len(edition)] + edition


def with_unicode(message: Message) -> Message:
    """The same message with a Unicode emoji in place of each uploaded icon."""
    unicode = {name: icon.unicode for name, icon in all_icons().items()}

    def in_text(text: str) -> str:
        return _IN_TEXT.sub(lambda found: unicode.get(found[1], found[0]), text)

    def in_part(part: dict[str, object]) -> dict[str, object]:
        if "id" in part and part.get("name") in unicode:
            return {"name": unicode[str(part["name"])]}
        return part | {"content": in_text(str(part["content"]))} if "content" in part else part

    parts = json.loads(json.dumps(message.parts), object_hook=in_part)
    return replace(message, parts=parts, content=message.content and in_text(message.content))


def icons_on_controls(message: Message) -> dict[str, int]:
    """The uploaded icons on a message's buttons and menus: their ids by name."""
    found: dict[str, int] = {}

    def note(part: dict[str, str]) -> None:
        if "id" in part and "name" in part:
            found[part["name"]] = int(part["id"])

    json.loads(json.dumps(message.parts), object_hook=note)
    return found
