"""What the loopback Discord holds, and what it reports. Times are `time.monotonic()` seconds."""

import json
from collections import Counter, deque
from dataclasses import dataclass, field
from enum import IntFlag
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic_core import to_json

Json = dict[str, Any]

EPHEMERAL = 1 << 6
LOADING = 1 << 7
SILENT = 1 << 12
COMPONENTS_V2 = 1 << 15
FILE_LIMIT = 10 * 2**20


def dumps(value: object) -> str:
    # JSON is a good part of the server's work, and pydantic's is faster than the standard library's.
    return to_json(value).decode()


class Permission(IntFlag):
    VIEW_CHANNEL = 1 << 10
    SEND_MESSAGES = 1 << 11
    MANAGE_MESSAGES = 1 << 13
    EMBED_LINKS = 1 << 14
    ATTACH_FILES = 1 << 15
    READ_MESSAGE_HISTORY = 1 << 16
    USE_APPLICATION_COMMANDS = 1 << 31
    MANAGE_THREADS = 1 << 34
    CREATE_PUBLIC_THREADS = 1 << 35
    SEND_MESSAGES_IN_THREADS = 1 << 38


EVERYONE = Permission(sum(Permission)) & ~(Permission.MANAGE_MESSAGES | Permission.MANAGE_THREADS)


class Rate(NamedTuple):
    requests: int
    seconds: float


@dataclass(slots=True)
class Config:
    """Discord's own figures where it publishes them. All but `seed` and `log` may change while running."""

    token: str = "loopback.bot.token"
    seed: int = 0
    ack_deadline: float = 3.0
    token_lifetime: float = 900.0
    nonce_lifetime: float = 180.0
    global_rate: Rate = Rate(50, 1.0)  # noqa: RUF009 (a tuple)
    channel_rate: Rate = Rate(5, 5.0)  # noqa: RUF009
    token_rate: Rate = Rate(5, 2.0)  # noqa: RUF009
    thread_rate: Rate = Rate(50, 300.0)  # noqa: RUF009
    emoji_rate: Rate = Rate(50, 60.0)  # noqa: RUF009
    most_emojis: int = 2000
    most_threads: int = 1000  # active in one guild
    refusal_uses_response: bool = False  # whether a first response that gets a 400 is still the only one
    old_message_age: float = 3600.0
    old_message_edits: int = 3
    heartbeat_interval: float = 41.25
    resume_window: float = 120.0
    resume_buffer: int = 2000
    # A user's older ephemeral messages in a channel count as dismissed.
    ephemerals_kept: int = 10
    keep_files: bool = False
    log: Path | None = None
    application: Json = field(default_factory=dict)  # laid over the application's usual settings

    @classmethod
    def unlimited(cls) -> "Config":
        """For play that is far faster than any person's."""
        plenty = Rate(1_000_000, 1.0)
        return cls(
            global_rate=plenty,
            channel_rate=plenty,
            token_rate=plenty,
            thread_rate=Rate(1_000_000, 300.0),
            emoji_rate=plenty,
        )


@dataclass(slots=True)
class Stats:
    """Answers that a fault forced are counted in `faults` alone: the rest is the bot's own doing."""

    requests: Counter[str] = field(default_factory=Counter)  # by route
    errors: Counter[int] = field(default_factory=Counter)  # by Discord's error code
    faults: Counter[str] = field(default_factory=Counter)
    rate_limited: int = 0  # 429s other than global ones
    global_rate_limited: int = 0
    sent_too_early: int = 0  # before the end of a 429 that a fault forced
    sent_while_banned: int = 0
    invalid_requests: int = 0  # 401, 403 and 429
    invalid_bodies: int = 0
    # The latest invalid bodies and unknown routes, in words.
    problems: deque[str] = field(default_factory=lambda: deque(maxlen=50))
    interactions: int = 0
    undelivered: int = 0  # no gateway session could take them
    unanswered: int = 0  # delivered, but not acknowledged in time
    identifies: int = 0
    resumes: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class User:
    id: int
    name: str
    moderator: bool = False
    locale: str = "en-US"


@dataclass(slots=True, eq=False)
class Guild:
    id: int
    name: str
    locale: str = "en-US"
    has_bot: bool = True
    departed: set[int] = field(default_factory=set, repr=False)  # the users who are no members
    channels: dict[int, "Channel"] = field(default_factory=dict, repr=False)


@dataclass(slots=True, eq=False)
class Channel:
    """A text channel, or a thread if it has a parent."""

    id: int
    name: str
    guild: Guild = field(repr=False)
    parent: "Channel | None" = field(default=None, repr=False)
    private: bool = False
    has_bot: bool = True  # which in a private thread takes a mention
    granted: int = 0
    denied: int = 0
    archived: bool = False
    locked: bool = False
    deleted: bool = False

    @property
    def permissions(self) -> int:
        """The bot's. A thread has those of its parent."""
        channel = self.parent or self
        return (EVERYONE.value | channel.granted) & ~channel.denied


class Upload(NamedTuple):
    filename: str
    data: bytes


class Attachment(NamedTuple):
    id: int
    filename: str
    size: int
    url: str
    data: bytes | None  # kept only under `Config.keep_files`


class Option(NamedTuple):
    value: str
    label: str
    description: str
    default: bool


class Control(NamedTuple):
    """A button, a select or a modal's field. A select's label is its placeholder."""

    custom_id: str
    type: int
    label: str
    disabled: bool = False
    emoji: str = ""
    options: tuple[Option, ...] = ()
    min_values: int = 1
    max_values: int = 1

    @property
    def is_button(self) -> bool:
        return self.type == 2


@dataclass(frozen=True, slots=True, eq=False)
class Message:
    """One version of a message. An edit makes a new object with the same id."""

    id: int
    channel: Channel
    viewer: User | None  # None for a public message
    version: int
    flags: int
    text: str  # the content and every text display, a line apart
    controls: tuple[Control, ...]
    attachments: tuple[Attachment, ...]
    json: str = field(repr=False)  # all of it, as the bot is sent it

    @property
    def loading(self) -> bool:
        """Whether this is the "thinking" placeholder."""
        return bool(self.flags & LOADING)

    @property
    def components(self) -> list[Json]:
        components: list[Json] = json.loads(self.json)["components"]
        return components

    def control(self, name: str) -> Control:
        """The control with this custom id, or else the first with this label."""
        found = [control for control in self.controls if control.custom_id == name]
        found = found or [control for control in self.controls if control.label == name]
        if not found:
            raise ValueError(f"No control {name!r} among {[c.label or c.custom_id for c in self.controls]}")
        return found[0]


class Change(NamedTuple):
    kind: Literal["create", "edit", "delete"]
    message: Message  # on a delete, its last version
    viewer: User | None
    at: float


class Ping(NamedTuple):
    user: User | None  # None for @everyone, @here, a role or an id that is nobody's
    mention: str
    message: Message
    at: float

    @property
    def notification(self) -> str:
        """What a phone shows, which for Components V2 is nothing."""
        return "" if self.message.flags & COMPONENTS_V2 else self.message.text


@dataclass(frozen=True, slots=True)
class Modal:
    custom_id: str
    title: str
    fields: tuple[Control, ...]
    user: User
    channel: Channel
    message: Message | None = field(repr=False)  # the one whose control opened it
    components: list[Json] = field(repr=False)


class Ack(NamedTuple):
    """The first response. If none came in time, `type` is None and `latency` is infinite."""

    type: int | None
    latency: float
    message: Message | None = None  # as sent (4, 5), as it stands (6) or as updated (7)
    modal: Modal | None = None
    choices: tuple[Json, ...] = ()
