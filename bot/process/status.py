"""The note that a running bot leaves in the store for `cyclemental status`."""

import os
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError

from bot.process.metrics import Metrics
from bot.settings import Settings
from data.store import Store

RENEW_SECONDS = 30
STALE_SECONDS = 3 * RENEW_SECONDS


class BotStatus(BaseModel):
    """One process's state at one moment. The heartbeat saves it, and `cyclemental status` loads it."""

    machine: str
    pid: int
    started_at: float
    noted_at: float
    stopped: bool
    connected: bool
    errors: dict[str, int]
    hard_moves: int
    hard_moves_searched: int

    @classmethod
    def of(cls, metrics: Metrics, *, connected: bool, stopped: bool = False) -> Self:
        hard = metrics.hard_moves()
        return cls(
            machine=_machine(),
            pid=os.getpid(),
            started_at=metrics.started_at,
            noted_at=time.time(),
            stopped=stopped,
            connected=connected,
            errors=metrics.recent_errors(),
            hard_moves=hard.made,
            hard_moves_searched=hard.searched,
        )

    @classmethod
    async def load(cls, store: Store, settings: Settings) -> Self | None:
        try:
            return cls.model_validate_json(await store.get_meta(_key(settings)) or "")
        except ValidationError:
            return None

    async def save(self, store: Store, settings: Settings) -> None:
        await store.set_meta(_key(settings), self.model_dump_json())

    @property
    def is_running(self) -> bool:
        """A killed bot writes nothing. On its own machine that shows at once, elsewhere as the note ages."""
        if self.stopped or abs(time.time() - self.noted_at) >= STALE_SECONDS:
            return False
        if sys.platform != "win32" and self.machine == _machine():
            try:
                os.kill(self.pid, 0)  # only asks whether it exists
            except OSError as error:
                return isinstance(error, PermissionError)
        return True


def _key(settings: Settings) -> str:
    return f"status:{settings.shard_count}:{settings.shard_ids[0]}"


def _machine() -> str:
    """Containers may share a host name, and yet number their processes apart."""
    with suppress(OSError):
        return f"{socket.gethostname()} {Path('/proc/self/ns/pid').readlink()}"
    return socket.gethostname()
