"""Text that a button must bring back, and that is too long for its `custom_id`."""

import json
from collections.abc import Mapping
from hashlib import blake2b

from cachetools import LRUCache

_MOST_KEPT = 512


class Stash:
    """Keeps what someone typed into a refused form, so that a button can open the form filled in again.

    It is in memory and bounded, so a caller must be able to go on without the text. It holds no user ids.
    """

    def __init__(self) -> None:
        self._kept = LRUCache[str, Mapping[str, str]](_MOST_KEPT)

    def keep(self, texts: Mapping[str, str]) -> str:
        """Returns a token for `get`. The same texts always give the same token."""
        token = blake2b(json.dumps(texts, sort_keys=True).encode(), digest_size=8).hexdigest()
        self._kept[token] = texts
        return token

    def get(self, token: str) -> Mapping[str, str]:
        return self._kept.get(token, {})
