"""Slows a restart loop. Discord bans repeated failed logins, and resets a token at 1000 sessions a day."""

import time
from collections.abc import Callable
from hashlib import sha256
from typing import Self

from pydantic import BaseModel, Field, ValidationError

from bot.settings import Settings
from data.store import Store
from engine.runtime.retry import retry_delay

_FREE_FAILURES = 5
_FIRST_WAIT = 5.0
_LONGEST_WAIT = 900.0
_STEADY_AFTER = 600.0  # a run that lasted this long is not part of a loop

# A leaky bucket: at most 900 sessions in any day, which leaves 100 for reconnecting.
_SESSION_BURST = 500
_SESSION_SECONDS = 86_400 / 400


class _History(BaseModel):
    token_hash: str
    at: float = Field(default=0, allow_inf_nan=False)
    failures: int = Field(default=0, ge=0)
    sessions: float = Field(default=0, ge=0, allow_inf_nan=False)


class Backoff:
    """Tells the runner how long to wait before logging in, from the earlier attempts noted in the store."""

    def __init__(self, settings: Settings, history: _History, now: Callable[[], float]) -> None:
        self._settings = settings
        self._history = history
        self._now = now
        self._earlier_failures = history.failures

    @classmethod
    async def load(cls, store: Store, settings: Settings, now: Callable[[], float] = time.time) -> Self:
        token = settings.discord_token.get_secret_value() if settings.discord_token else ""
        fresh = _History(token_hash=sha256(token.encode()).hexdigest()[:16])
        try:
            history = _History.model_validate_json(await store.get_meta(_key(settings)) or "")
        except ValidationError:
            history = fresh
        return cls(settings, history if history.token_hash == fresh.token_hash else fresh, now)

    def seconds_to_wait(self) -> float:
        excess = self._history.failures - _FREE_FAILURES + 1
        for_failures = retry_delay(excess, _FIRST_WAIT, _LONGEST_WAIT) if excess > 0 else 0
        for_sessions = (self._history.sessions - _SESSION_BURST) * _SESSION_SECONDS
        return max(max(for_failures, for_sessions) - self._elapsed(), 0)

    async def logging_in(self, store: Store) -> None:
        """Counts as a failure until shown otherwise, since a crash writes nothing."""
        await self._save(store, self._earlier_failures + 1)

    async def logged_in(self, store: Store) -> None:
        """Clears the failures, and counts a session for every shard, since all processes share the token."""
        await self._save(store, 0, new_sessions=self._settings.shard_count)

    async def failed(self, store: Store) -> None:
        steady = self._history.failures == 0 and self._elapsed() >= _STEADY_AFTER
        await self._save(store, 1 if steady else self._earlier_failures + 1)

    async def excused(self, store: Store) -> None:
        """The attempt was stopped, or never reached Discord."""
        if self._history.failures > self._earlier_failures:
            await self._save(store, self._earlier_failures)

    def _elapsed(self) -> float:
        return max(self._now() - self._history.at, 0)

    async def _save(self, store: Store, failures: int, new_sessions: int = 0) -> None:
        self._history = _History(
            token_hash=self._history.token_hash,
            at=self._now(),
            failures=failures,
            sessions=max(self._history.sessions - self._elapsed() / _SESSION_SECONDS, 0) + new_sessions,
        )
        await store.set_meta(_key(self._settings), self._history.model_dump_json())


def _key(settings: Settings) -> str:
    return f"starts:{settings.shard_ids[0]}"
