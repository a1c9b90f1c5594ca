"""How a table or a night changes: on a draft, under a lock, and saved before anyone sees it."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, TypeVar

from data.store import Conflict, StoreError

Draft = TypeVar("Draft")


class Committer(ABC, Generic[Draft]):
    """The base of anything that is kept in memory and stored as numbered versions: a table or a night.

    Changes are made one at a time. Each is made on a draft, which becomes the current state only once
    the store has accepted it, so a refusal or a failed save leaves nothing behind.
    """

    def __init__(self) -> None:
        self.failed_saves = 0  # in a row; a subclass's `_commit` sets it back to 0
        self._lock = asyncio.Lock()

    async def reload(self) -> None:
        """Take on the stored version, after something else has changed it."""
        async with self._lock:
            await self._reload()

    async def _change(self, edit: Callable[[Draft], None]) -> None:
        """Make one change, or raise a Refusal and leave everything as it was."""
        async with self._lock:
            try:
                try:
                    await self._attempt(edit)
                except Conflict:
                    # Someone was forgotten, or a commit that seemed to fail went through.
                    if not self._is_stored():
                        raise  # another one has this id
                    await self._reload()
                    await self._attempt(edit)
            except StoreError:
                if self._is_stored():
                    self.failed_saves += 1
                    self._save_failed()
                raise

    async def _attempt(self, edit: Callable[[Draft], None]) -> None:
        draft = self._draft()
        edit(draft)
        # After a failed save even an empty change is committed, to learn which version the store has.
        if self._settle(draft) or self.failed_saves:
            await self._commit(draft)

    @abstractmethod
    def _is_stored(self) -> bool:
        """Whether its first version has been committed."""

    @abstractmethod
    def _draft(self) -> Draft:
        """A copy of the current state for an edit to work on. Raises a Refusal if none is allowed."""

    @abstractmethod
    def _settle(self, draft: Draft) -> bool:
        """Add to the draft whatever follows from the edit, and say whether anything has changed."""

    @abstractmethod
    async def _commit(self, draft: Draft) -> None:
        """Store the draft as the next version, and then make it the current state."""

    @abstractmethod
    async def _reload(self) -> None:
        """Replace the current state with the stored one."""

    @abstractmethod
    def _save_failed(self) -> None:
        """Arrange for another try. It is called under the lock, with `failed_saves` already counted."""
