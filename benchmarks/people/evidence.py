"""What people did and saw, kept for the audit and for the figures."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha1
from typing import NamedTuple

from .screens import Intent, Kind, Screen, intent

_READABLE = {"content", "label", "description", "placeholder", "title", "filename"}
_ICON = re.compile(r"<:(?:cyc|spe)_(\w+)_[0-9a-f]+:\d+>")


@dataclass(slots=True)
class Click:
    """A click that asks for a whole move."""

    user_id: int
    intent: Intent
    accepted: bool = False  # as its player saw it


class Sight(NamedTuple):
    """All that one message showed to one viewer, or to everyone."""

    viewer_id: int | None
    kind: Kind
    text: str  # with its labels, alt texts, icons' names and attached documents
    ticket: str
    offers: tuple[Intent, ...]
    pictures: tuple[bytes, ...]  # their fingerprints
    spare_files: tuple[bytes, ...]  # attached, but not on show

    @classmethod
    def of(cls, game: str, screen: Screen) -> "Sight":
        message = screen.message
        offers = [intent(game, control.custom_id) for control in screen.moves if control.is_button]
        documents = [
            (file.data or b"").decode(errors="replace")
            for file in message.attachments
            if file.filename.endswith((".json", ".txt", ".csv"))
        ]
        return cls(
            message.viewer.id if message.viewer else None,
            "lobby" if screen.kind == "board" and "start" in screen.actions else screen.kind,
            "\n".join([*_words(json.loads(message.json)), *documents]),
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
            if key == "emoji" and isinstance(value, dict):
                yield _plain(f"<:{value.get('name')}:0>")
            else:
                yield from [_plain(value)] if key in _READABLE and isinstance(value, str) else _words(value)


def _plain(text: str) -> str:
    """A card's icon names it as surely as a word does."""
    return _ICON.sub(lambda icon: f"({icon[1].replace('_', '-')})", text)


class Handover(NamedTuple):
    """From one person's click to the panel of whoever is asked next."""

    table: int
    questions: range  # those that closed in between
    lag: float


@dataclass
class Evidence:
    """What a crowd did and saw. Lags are in seconds, from a click to the change that somebody sees."""

    # By table. Sights are in order, without repeats, and each has the number of clicks made before it.
    clicks: defaultdict[int, list[Click]] = field(default_factory=lambda: defaultdict(list))
    sights: defaultdict[int, dict[Sight, int]] = field(default_factory=lambda: defaultdict(dict))
    # By table and user, the defences that their standing answers must not spend. None if that is unknown.
    standing: dict[tuple[int, int], frozenset[str] | None] = field(default_factory=dict)
    puzzles_solved: dict[int, int] = field(default_factory=dict)  # by user, its day
    invitations: Counter[tuple[int, int]] = field(default_factory=Counter)  # pings, by table and user
    tables: set[int] = field(default_factory=set)
    already_made: Counter[int] = field(default_factory=Counter)  # moves that a table was stocked with
    results: Counter[int] = field(default_factory=Counter)
    second_boards: list[int] = field(default_factory=list)
    wrong_pings: list[str] = field(default_factory=list)
    private_games_shown: list[int] = field(default_factory=list)

    counts: Counter[str] = field(default_factory=Counter)
    acks: list[float] = field(default_factory=list)
    lags: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    handovers: list[Handover] = field(default_factory=list)

    def saw(self, table: int, sight: Sight) -> None:
        self.sights[table].setdefault(sight, len(self.clicks[table]))

    def start_measuring(self) -> None:
        self.counts.clear()
        self.acks.clear()
        self.lags.clear()
        self.handovers.clear()
