"""Avoids uploading a panel's picture again while it has not changed.

An edit drops every attachment that it does not list. So an edit that shows the same picture lists the
earlier upload by its id, and sends no bytes.
"""

from collections.abc import Iterator, Mapping
from itertools import chain

import discord

from bot.delivery.api.outgoing import Attachment, OutgoingMessage, Receipt
from bot.delivery.clicked_message import picture_ids
from bot.delivery.painter import Painter
from bot.screens.components.builders import Message


class KeptPicture:
    """The picture that one panel's message is known to have on Discord. Each `Panel` owns one."""

    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._attachment: Attachment | None = None
        self._was_refused = False

    async def pack(
        self, message: Message, patience: float, may_attach: bool, crosses_another: bool
    ) -> OutgoingMessage:
        """Prepare an edit. `crosses_another` says that an earlier one is still on its way."""
        kept = self._attachment
        if kept and message.upload and message.upload.name == kept.name:
            return OutgoingMessage(message, attachments=(kept,))
        self.forget()
        outgoing = await self._painter.pack(message, patience, may_attach)
        # The earlier edit may land second, and would be refused if the picture that it lists were gone.
        return outgoing._replace(attachments=(kept,)) if kept and crosses_another else outgoing

    def landed(self, outgoing: OutgoingMessage, receipt: Receipt) -> None:
        """Note what Discord's answer to an edit says of the picture."""
        if not receipt.as_sent:
            # Discord's documentation leaves open whether it always accepts an earlier upload.
            self._was_refused |= bool(outgoing.attachments)
            self.forget()
        elif outgoing.content and receipt.message and not self._was_refused:
            self._attachment = uploaded(outgoing, receipt)

    def is_on(self, clicked: discord.Message | None) -> bool:
        """Whether a click shows that its message still had the picture."""
        if self._attachment is None or clicked is None:
            return False
        listed = (attachment.id for attachment in clicked.attachments)
        return self._attachment.id in chain(listed, picture_ids(clicked))

    def forget(self) -> None:
        """For when the message may have lost its picture, or the panel has moved to another message."""
        self._attachment = None


def uploaded(outgoing: OutgoingMessage, receipt: Receipt) -> Attachment | None:
    """The attachment that Discord made of a message's upload."""
    if outgoing.message.upload is None or receipt.message is None:
        return None
    # A message's own list of attachments may leave out those that its components show.
    ids = _file_ids([receipt.message.get("components"), receipt.message.get("attachments")])
    earlier = {attachment.id for attachment in outgoing.attachments}
    new = next((file_id for file_id in ids if file_id not in earlier), None)
    return Attachment(new, outgoing.message.upload.name) if new else None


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
