"""What people did and saw, kept for the audit and for the figures."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha1
from typing import NamedTuple

from .screens import Intent, Kind, Screen, intent

_READABLE = {"content", "label", "description", "placeholder", "title", "filename"}


@dataclass(slots=True)
class Click:
    user_id: int
    intent: Intent
    accepted: bool = False  # as its player saw it


class Sight(NamedTuple):
    viewer_id: int | None
    kind: Kind
    text: str  # with its labels and alt texts
    ticket: str
    offers: tuple[Intent, ...]
    pictures: tuple[bytes, ...]  # their fingerprints
    spare_files: tuple[bytes, ...]  # attached, but not on show

    @classmethod
    def of(cls, game: str, screen: Screen) -> "Sight":
        message = screen.message
        offers = [
            intent(game, control.custom_id, values)
            for control in screen.moves
            if control.custom_id.startswith(("move:", "menu:"))
            for values in [[option.value] for option in control.options] or [[]]
        ]
        return cls(
            message.viewer.id if message.viewer else None,
            screen.kind,
            "\n".join(_words(json.loads(message.json))),
            screen.ticket,
            tuple(offer for offer in offers if offer),
            tuple(fingerprint(file.data or b"") for file in message.attachments if file.url in message.json),
            tuple(
                fingerprint(file.data or b"") for file in message.attachments if file.url not in message.json
            ),
        )


def fingerprint(picture: bytes) -> bytes:
    return sha1(picture, usedforsecurity=False).digest()


def _words(part: object) -> Iterator[str]:
    if isinstance(part, list):
        for inner in part:
            yield from _words(inner)
    elif isinstance(part, dict):
        for key, value in part.items():
            yield from [value] if key in _READABLE and isinstance(value, str) else _words(value)


class Handover(NamedTuple):
    """From one person's click to the panel of whoever is asked next."""

    table: int
    questions: range  # those that closed in between
    lag: float


@dataclass
class Evidence:
    """Lags are in seconds, from the click of a move to the change that somebody sees."""

    # By table. Sights are in order, without repeats.
    clicks: defaultdict[int, list[Click]] = field(default_factory=lambda: defaultdict(list))
    sights: defaultdict[int, dict[Sight, None]] = field(default_factory=lambda: defaultdict(dict))
    tables: set[int] = field(default_factory=set)
    already_made: Counter[int] = field(default_factory=Counter)  # moves that a table was stocked with
    results: Counter[int] = field(default_factory=Counter)
    second_boards: list[int] = field(default_factory=list)
    wrong_pings: list[str] = field(default_factory=list)

    counts: Counter[str] = field(default_factory=Counter)
    acks: list[float] = field(default_factory=list)
    lags: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    handovers: list[Handover] = field(default_factory=list)

    def start_measuring(self) -> None:
        self.counts.clear()
        self.acks.clear()
        self.lags.clear()
        self.handovers.clear()
