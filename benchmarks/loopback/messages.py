"""Creating, editing and deleting messages, whichever route asks for it."""

import json
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from . import payloads
from .bodies import integer, mapping, objects, string
from .components import Layout
from .errors import ApiError, invalid
from .model import (
    COMPONENTS_V2,
    EPHEMERAL,
    LOADING,
    SILENT,
    Attachment,
    Change,
    Channel,
    Json,
    Message,
    Ping,
    Upload,
    User,
    dumps,
)
from .world import World

Files = dict[str, Upload]
_MENTION = re.compile(r"<@!?(?P<users>\d+)>|<@&(?P<roles>\d+)>|@(?P<everyone>everyone|here)")
_KINDS = ("users", "roles", "everyone")
_AUTHOR = payloads.user(payloads.BOT)


@dataclass(slots=True, eq=False)
class Slot:
    """A message through its edits. Tokens hold it too, for they outlive a dismissal."""

    message: Message | None  # None once deleted
    created: float
    origin: Json
    shown: set[int]
    old_edits: int = 0


class Messages:
    """Every message that stands. The routes change them, and simulated people listen for changes."""

    def __init__(self, world: World) -> None:
        self.change_listeners: list[Callable[[Change], object]] = []
        self.ping_listeners: list[Callable[[Ping], object]] = []
        self.slots: dict[int, Slot] = {}
        self._world = world
        self._seen: dict[Channel, dict[User | None, dict[int, Message]]] = {}

    def seen_by(self, viewer: User | None, channel: Channel) -> list[Message]:
        seen = self._seen.get(channel, {})
        found = seen.get(None, {}) | seen.get(viewer, {})
        return [found[number] for number in sorted(found)]

    def create(
        self,
        channel: Channel,
        body: Json,
        files: Files,
        origin: Json,
        *,
        user: User | None = None,
        loading: bool = False,
    ) -> tuple[Slot, Message]:
        """`user` is the one whose token is used, and `origin` the fields that say where it came from."""
        flags = integer(body, "flags", 0, 2**31, 0)
        allowed = EPHEMERAL if loading else COMPONENTS_V2 | SILENT | 1 << 2 | (EPHEMERAL if user else 0)
        if flags & ~allowed:
            raise invalid("flags", f"Cannot set {flags & ~allowed} here.")
        viewer = user if flags & EPHEMERAL else None
        if channel.deleted:
            raise ApiError(10003)
        if channel.locked and not viewer:
            raise ApiError(160005)
        may_ping = _allowed_mentions(body, ("users",) if user else _KINDS)
        blank = Message(self._world.ids.next(), channel, viewer, 0, 0, "", (), (), "")
        slot = Slot(None, time.monotonic(), origin, set())
        message = self._write(slot, blank, flags | (LOADING if loading else 0), body, files)
        self.slots[message.id] = slot
        seen = self._seen.setdefault(channel, {}).setdefault(viewer, {})
        seen[message.id] = message
        while viewer and len(seen) > max(1, self._world.config.ephemerals_kept):
            self.forget(next(iter(seen.values())))
        if channel.archived and not viewer:
            self._world.set_thread(channel, archived=False, locked=False)
        self._tell("create", message)
        if not viewer and not flags & SILENT:
            for ping in self._pings(message, may_ping):
                self._world.tell(self.ping_listeners, ping)
        return slot, message

    def edit(self, slot: Slot | None, body: Json, files: Files) -> Message:
        old = current(slot)
        assert slot
        if not old.viewer and (old.channel.locked or old.channel.archived):
            raise ApiError(50083 if old.channel.archived else 160005)
        _allowed_mentions(body, ())
        flags = old.flags & ~LOADING | integer(body, "flags", 0, 2**31, 0) & COMPONENTS_V2
        message = self._write(slot, old, flags, body, files)
        if message.id in self.slots:
            self._seen[message.channel][message.viewer][message.id] = message
            self._tell("edit", message)
        return message

    def delete(self, slot: Slot | None) -> None:
        message = current(slot)
        assert slot
        slot.message = None
        if self.forget(message):
            self._tell("delete", message)

    def forget(self, message: Message) -> bool:
        if self.slots.pop(message.id, None) is None:
            return False
        seen = self._seen[message.channel]
        del seen[message.viewer][message.id]
        if not seen[message.viewer]:
            del seen[message.viewer]
        return True

    def clear(self, channel: Channel) -> None:
        for number in [number for seen in self._seen.get(channel, {}).values() for number in seen]:
            if number in self.slots:
                self.delete(self.slots[number])
        self._seen.pop(channel, None)

    def _tell(self, kind: Literal["create", "edit", "delete"], message: Message) -> None:
        self._world.tell(self.change_listeners, Change(kind, message, message.viewer, time.monotonic()))

    def _write(self, slot: Slot, old: Message, flags: int, body: Json, files: Files) -> Message:
        """Checks the whole of the next version before it replaces the last."""
        v2 = bool(flags & COMPONENTS_V2)
        if old.version and not (v2 and old.flags & COMPONENTS_V2 and "components" in body):
            before = json.loads(old.json)
            body = {field: before[field] for field in ("content", "embeds", "components")} | body
            kept = slot.shown if body["components"] is before["components"] else set()
        else:
            kept = set()
        content, embeds = string(body, "content", 0, 2000), objects(body, "embeds", 0, 10)
        if v2 and (content or embeds or body.get("sticker_ids") or body.get("poll")):
            raise invalid("content", "A Components V2 message has no content, embeds, stickers or poll.")
        attachments = self._attachments(old, body, files)
        if not kept <= {file.id for file in attachments}:
            raise invalid("attachments", "A component still shows an attachment that this drops.")
        # Discord does not say that `attachment://` finds an earlier upload that the edit does not list.
        listed = body.get("attachments") is not None
        shown = [file for file in attachments if listed or file not in old.attachments]
        layout = Layout(self._world.emojis.names, shown)
        components = layout.message(body, v2=v2)
        if not (flags & LOADING or components or content.strip() or embeds or (attachments and not v2)):
            raise ApiError(50006, problem="The message is empty.")
        data = {
            "id": str(old.id),
            "channel_id": str(old.channel.id),
            "type": 0,
            "author": _AUTHOR,
            "content": content,
            "embeds": embeds,
            "components": components,
            # Nor that it lists a file that a component shows.
            "attachments": [payloads.attachment(file) for file in attachments if not v2],
            "flags": flags,
            "timestamp": payloads.timestamp(old.id),
            "edited_timestamp": payloads.timestamp(self._world.ids.next()) if old.version else None,
            "mentions": (),
            "mention_roles": (),
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
            **slot.origin,
        }
        text, controls = content or "\n".join(layout.texts), tuple(layout.controls.values())
        slot.shown = layout.shown | kept
        slot.message = Message(
            old.id, old.channel, old.viewer, old.version + 1, flags, text, controls, attachments, dumps(data)
        )
        return slot.message

    def _attachments(self, old: Message, body: Json, files: Files) -> tuple[Attachment, ...]:
        kept, uploads = list(old.attachments), dict(files)
        if body.get("attachments") is not None:
            existing, kept = {str(file.id): file for file in kept}, []
            for entry in objects(body, "attachments", 0, 10):
                string(entry, "description", 0, 1024)
                number = str(entry.get("id"))
                if number in uploads:
                    filename = string(entry, "filename", 0, 1024) or uploads[number].filename
                    uploads[number] = Upload(filename, uploads[number].data)
                elif number in existing:
                    kept.append(existing[number])
                else:
                    raise invalid("attachments", f"No file or attachment has the id {number}.")
        if len(kept) + len(uploads) > 10:
            raise invalid("attachments", f"At most 10, not {len(kept) + len(uploads)}.")
        keep = self._world.config.keep_files
        return (*kept, *(self._world.attach(upload, keep=keep) for upload in uploads.values()))

    def _pings(self, message: Message, allowed: set[str]) -> Iterator[Ping]:
        mentions = {(m.lastgroup, m[m.lastgroup or 0]): m[0] for m in _MENTION.finditer(message.text)}
        for (kind, name), mention in mentions.items():
            if kind in allowed or f"{kind}:{name}" in allowed:
                user = self._world.users.get(int(name)) if kind == "users" else None
                yield Ping(user, mention, message, time.monotonic())


def current(slot: Slot | None) -> Message:
    if slot is None or slot.message is None or slot.message.channel.deleted:
        raise ApiError(10008)
    return slot.message


def _allowed_mentions(body: Json, default: tuple[str, ...]) -> set[str]:
    """Whole kinds, such as "users", and single ids, such as "users:12"."""
    if body.get("allowed_mentions") is None:
        return set(default)
    rules = mapping(body["allowed_mentions"], "allowed_mentions")
    parse = rules.get("parse") or []
    if not isinstance(parse, list) or any(kind not in _KINDS for kind in parse):
        raise invalid("allowed_mentions", f"parse takes only {_KINDS}.")
    allowed = set(parse)
    for kind in ("users", "roles"):
        ids = rules.get(kind) or []
        if not isinstance(ids, list) or len(ids) > 100 or (ids and kind in parse):
            raise invalid("allowed_mentions", f"{kind} takes up to 100 ids, and none if it is in parse.")
        allowed.update(f"{kind}:{number}" for number in ids)
    return allowed
