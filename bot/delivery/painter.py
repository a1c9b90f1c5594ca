"""Draws messages' pictures off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from cachetools import LRUCache

from bot import art
from bot.delivery.api.outgoing import OutgoingMessage
from bot.screens.components.builders import Message, Upload
from bot.screens.components.pictures import hand_faces
from engine.rules.resolved import Rules
from engine.runtime.faults import log_fault

QUICKLY, SOON, AT_LEISURE = 0.15, 0.5, 2.0  # seconds that a picture may take

_CACHED_BYTES = 15_000_000  # about 500 hands, enough for those that many tables have in common
_LONGEST_QUEUE = 6


class Painter:
    """Draws the picture of any message that has one, on a thread of its own, and caches it by name.

    A picture repeats what its message says in words, so it is left out when the bot is busy.
    """

    def __init__(self, enabled: bool, is_overloaded: Callable[[], bool] = lambda: False) -> None:
        self._enabled, self._is_overloaded = enabled, is_overloaded
        self._thread = ThreadPoolExecutor(1, "painter")
        self._drawn: LRUCache[str, bytes] = LRUCache(_CACHED_BYTES, getsizeof=len)
        self._drawing: dict[str, asyncio.Future[bytes]] = {}
        self._warmed: set[str] = set()

    def warm(self, rules: Rules) -> None:
        """Draw a game's faces while its first lobby fills."""
        if self._enabled and rules.game not in self._warmed:
            self._warmed.add(rules.game)
            # Not on the painter's own thread, where a first hand would queue behind all of them.
            asyncio.get_running_loop().run_in_executor(None, art.warm, hand_faces(rules))

    async def pack(self, message: Message, patience: float, allowed: bool) -> OutgoingMessage:
        """The message with its picture, or without it if that is not ready within `patience` seconds."""
        upload = message.upload
        if upload is None:
            return OutgoingMessage(message)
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
