"""A message as it goes to Discord, and Discord's answer to it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from bot.screens.components.builders import Message, text
from engine.language import tr

Json = dict[str, object]

EPHEMERAL = 1 << 6
_COMPONENTS_V2 = 1 << 15


class Attachment(NamedTuple):
    """A file that a message on Discord has already."""

    id: int
    name: str


class OutgoingMessage(NamedTuple):
    """A screen's `Message` together with its file, ready for `DiscordApi` to send."""

    message: Message
    content: bytes | None = None  # the bytes of the message's upload
    attachments: tuple[Attachment, ...] = ()  # earlier uploads that an edit must leave on the message
    exact: bool = False  # if it is refused, nothing plainer goes in its place

    def body(self, flags: int = 0) -> Json:
        message = self.message
        files: list[Json] = [{"id": str(file.id), "filename": file.name} for file in self.attachments]
        if message.upload and self.content is not None:
            files.append({"id": 0, "filename": message.upload.name})
        body: Json = {
            "components": message.components,
            "flags": flags | _COMPONENTS_V2,
            "allowed_mentions": {"parse": [], "users": [str(user_id) for user_id in message.pinged]},
            "attachments": files,
        }
        if message.content is not None:
            body |= {"content": message.content, "flags": flags}
        return body

    def plainest(self) -> "OutgoingMessage":
        return self._simplified(self.message.plainest())

    def without_upload(self) -> "OutgoingMessage":
        return self._simplified(self.message.without_upload())

    def _simplified(self, plainer: Message) -> "OutgoingMessage":
        """A picture can be left out silently, but the reader must be told that a download is missing."""
        if self.message.is_download and (missing := text("⚠️ " + tr("Discord would not take the file."))):
            plainer = replace(plainer, parts=[*plainer.parts, missing])
        return OutgoingMessage(plainer)


class Receipt(NamedTuple):
    """What became of a private message that was sent or edited."""

    answer: object  # the body of Discord's answer, if it had one and was wanted
    as_sent: bool  # False if Discord took only a plainer form
    is_original: bool = True  # whether the interaction's token can edit it

    @property
    def message(self) -> Mapping[str, object] | None:
        """The message as Discord now has it. The answer to a first response wraps it."""
        if not isinstance(self.answer, dict):
            return None
        found: Mapping[str, object] = self.answer.get("resource", {}).get("message", self.answer)
        return found if "id" in found else None

    @property
    def message_id(self) -> int | None:
        return int(str(self.message["id"])) if self.message else None
