"""Draws pictures off the event loop, and goes without them rather than keep anyone waiting."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from bot import art
from bot.delivery.api.outgoing import Kept, OutgoingMessage
from bot.screens.components.builders import Message, Upload
from bot.screens.components.pictures import hand_faces
from engine.faults import log_fault
from engine.rules.resolved import Rules

QUICKLY, SOON, AT_LEISURE = 0.15, 0.5, 2.0  # seconds that a picture may take

_KEPT = 512  # about 15 MB, and enough for the hands that many tables have in common
_LONGEST_QUEUE = 6


class Painter:
    def __init__(self, enabled: bool, is_overloaded: Callable[[], bool] = lambda: False) -> None:
        self._enabled, self._is_overloaded = enabled, is_overloaded
        self._thread = ThreadPoolExecutor(1, "painter")
        self._drawn: OrderedDict[str, bytes] = OrderedDict()
        self._drawing: dict[str, asyncio.Future[bytes]] = {}
        self._warmed: set[str] = set()

    def warm(self, rules: Rules) -> None:
        """Draw a game's faces while its first lobby fills."""
        if self._enabled and rules.game not in self._warmed:
            self._warmed.add(rules.game)
            # Not on the painter's own thread, where a first hand would queue behind all of them.
            asyncio.get_running_loop().run_in_executor(None, art.warm, hand_faces(rules))

    async def pack(
        self, message: Message, patience: float, allowed: bool, kept: Kept | None = None
    ) -> OutgoingMessage:
        """`kept` is the file that the message on Discord already has."""
        upload = message.upload
        if upload is None:
            return OutgoingMessage(message)
        if kept and kept.name == upload.name:
            return OutgoingMessage(message, kept=kept)
        # Even one that is drawn already costs an upload.
        wanted = allowed and self._enabled and not self._is_overloaded()
        content = await self._draw(upload, patience) if wanted else None
        return OutgoingMessage(message, content) if content else OutgoingMessage(message.without_upload())

    def forget_names(self) -> None:
        """Drop every picture that may have someone's name in it."""
        for name in [name for name in self._drawn if not name.startswith("hand-")]:
            del self._drawn[name]

    def close(self) -> None:
        self._enabled = False
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def _draw(self, upload: Upload, patience: float) -> bytes | None:
        name = upload.name
        if name in self._drawn:
            self._drawn.move_to_end(name)
            return self._drawn[name]
        if name not in self._drawing:
            if len(self._drawing) >= _LONGEST_QUEUE:
                return None
            job = self._drawing[name] = asyncio.get_running_loop().run_in_executor(self._thread, upload.make)
            job.add_done_callback(lambda _: self._keep(name))
        await asyncio.wait([self._drawing[name]], timeout=patience)
        return self._drawn.get(name)

    def _keep(self, name: str) -> None:
        job = self._drawing.pop(name)
        if job.cancelled():
            return
        if error := job.exception():
            log_fault(None, "a picture could not be drawn", error)
            return
        self._drawn[name] = job.result()
        if len(self._drawn) > _KEPT:
            self._drawn.popitem(last=False)
