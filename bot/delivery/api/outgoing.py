"""A message as it goes to Discord, and what Discord's answer says of it."""

import io
import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import discord

from bot.screens.components.builders import Message, text
from engine.language import tr

Json = dict[str, object]

EPHEMERAL = 1 << 6
_COMPONENTS_V2 = 1 << 15


class Kept(NamedTuple):
    """A file that a message on Discord has already."""

    id: int
    name: str
    message_id: int


class OutgoingMessage(NamedTuple):
    """A message with an upload comes with its bytes, or with the file that Discord keeps of it."""

    message: Message
    content: bytes | None = None
    kept: Kept | None = None
    spared: Kept | None = None  # not shown, but listed, since an edit that may yet land shows it
    exact: bool = False  # if it is refused, nothing plainer goes in its place

    def body(self, flags: int = 0) -> Json:
        message = self.message
        body: Json = {
            "components": message.components,
            "flags": flags | _COMPONENTS_V2,
            "allowed_mentions": {"parse": [], "users": [str(user_id) for user_id in message.pinged]},
            "attachments": self._attachments(),
        }
        if message.content is not None:
            body |= {"content": message.content, "flags": flags}
        return body

    def _attachments(self) -> list[Json]:
        """An edit drops every file that this leaves out."""
        listed: list[Json] = [
            {"id": str(file.id), "filename": file.name} for file in {self.kept, self.spared} if file
        ]
        if self.message.upload and not self.kept:
            listed.append({"id": 0, "filename": self.message.upload.name})
        return listed

    def form(self, body: Json) -> tuple[list[Json], list[discord.File]] | None:
        """The multipart request that carries a body with the upload, if there are bytes to send."""
        if self.content is None or self.message.upload is None:
            return None
        file = discord.File(io.BytesIO(self.content), self.message.upload.name)
        upload: Json = {
            "name": "files[0]",
            "value": file.fp,
            "filename": file.filename,
            "content_type": "application/octet-stream",
        }
        return [{"name": "payload_json", "value": json.dumps(body, separators=(",", ":"))}, upload], [file]

    def plainest(self) -> "OutgoingMessage":
        return OutgoingMessage(self._owning_up(self.message.plainest()))

    def without_upload(self) -> "OutgoingMessage":
        return OutgoingMessage(self._owning_up(self.message.without_upload()))

    def _owning_up(self, plainer: Message) -> Message:
        """A picture only repeats the words beside it, but a download would be missed."""
        if self.message.is_download:
            missing = text("⚠️ " + tr("Discord would not take the file."))
            return replace(plainer, parts=[*plainer.parts, *filter(None, [missing])])
        return plainer

    def kept_in(self, answer: object) -> Kept | None:
        """The file that the message has now, given Discord's answer to this parcel."""
        if self.message.upload is None or self.kept:
            return self.kept
        if not isinstance(answer, Mapping):
            return None
        message = answer.get("resource", {}).get("message", answer)  # a first response's is wrapped
        # A message's own list may leave out the files that its components show.
        found = [*_file_ids(message.get("components")), *_file_ids(message.get("attachments"))]
        new = [file_id for file_id in found if not self.spared or file_id != self.spared.id]
        return Kept(new[0], self.message.upload.name, int(message["id"])) if new else None


def _file_ids(tree: object) -> Iterator[int]:
    if isinstance(tree, Mapping):
        if file_id := tree.get("attachment_id") or (tree.get("id") if "filename" in tree else None):
            yield int(file_id)
        for key in ("components", "items", "media", "file"):
            if key in tree:
                yield from _file_ids(tree[key])
    elif isinstance(tree, list):
        for branch in tree:
            yield from _file_ids(branch)


class Receipt(NamedTuple):
    """For a private message."""

    kept: Kept | None
    as_sent: bool  # and not in a plainer form
    is_original: bool = True  # so that the token can edit it
