"""Text that a button must bring back, and that is too long for its `custom_id`."""

import json
from collections import OrderedDict
from collections.abc import Mapping
from hashlib import blake2b

_MOST_KEPT = 512


class Stash:
    """In memory and bounded, so whoever takes from it has a way on without it. It holds no id or name."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, Mapping[str, str]] = OrderedDict()

    def keep(self, texts: Mapping[str, str]) -> str:
        """The same texts always give the same token."""
        token = blake2b(json.dumps(texts, sort_keys=True).encode(), digest_size=8).hexdigest()
        self._kept[token] = texts
        self._kept.move_to_end(token)
        if len(self._kept) > _MOST_KEPT:
            self._kept.popitem(last=False)
        return token

    def get(self, token: str) -> Mapping[str, str]:
        return self._kept.get(token, {})
