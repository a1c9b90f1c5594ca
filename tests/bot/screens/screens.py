"""Scenes made without a table, and screens read as Discord would check them."""

import emoji

from bot.screens.components.builders import length
from bot.screens.scene import RECENT_EVENTS, Scene
from engine.table.info import Seat, TableInfo

NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eli", "Fay")


def info_for(rules, players, names=NAMES, **fields):
    seats = tuple(Seat("present", names[seat], 100 + seat) for seat in range(players))
    # The longest id that a table can have, since ids share a control's 100 characters.
    return TableInfo(
        2**48, 1, 2, rules, "live", **({"status": "playing", "seats": seats, "host_id": 100} | fields)
    )


def scene_of(state, events, reader, names=NAMES, recent=RECENT_EVENTS):
    view = state.view(reader, events[-recent:])
    info = info_for(view.rules, state.players, names, status="finished" if view.result else "playing")
    return Scene(info, reader, view, deadline=1_800_000_000)


def walk(parts):
    for part in parts:
        yield part
        yield from walk(part.get("components", []))
        yield from walk([part["accessory"]] if "accessory" in part else [])


def words(message):
    """All that a message says, in its text and on its controls."""
    found = []
    for part in walk(message.components):
        found += [part[key] for key in ("content", "label", "placeholder") if key in part]
        found += [f"{option['label']}: {option.get('description', '')}" for option in part.get("options", [])]
    return "\n".join(found).replace("\N{NO-BREAK SPACE}", " ")


def check_limits(message):
    parts = list(walk(message.components))
    assert len(parts) <= 40
    texts = [part["content"] for part in parts if "content" in part]
    assert all(texts)
    assert sum(map(length, texts)) <= 4000
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(set(ids)) == len(ids)
    assert all(len(custom_id) <= 100 for custom_id in ids)
    for part in parts:
        assert 1 <= length(part.get("label", "x")) <= 80
        if part["type"] == 1:
            assert 1 <= len(part["components"]) <= 5
        options = part.get("options", [])
        if part["type"] == 3:
            assert 0 <= part["min_values"] <= part["max_values"] <= len(options) <= 25
            assert len({option["value"] for option in options}) == len(options)
            assert all(
                length(option[key]) <= 100
                for option in options
                for key in option
                if key in ("label", "value")
            )
        assert all(emoji.is_emoji(one["emoji"]["name"]) for one in (part, *options) if "emoji" in one)
    return message
