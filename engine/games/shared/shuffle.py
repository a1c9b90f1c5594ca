"""Shuffles that depend on a seed and a counter alone, on every Python."""

import struct
from collections.abc import Iterable
from hashlib import shake_256


def shuffled(cards: Iterable[str], seed: int, counter: int) -> list[str]:
    """Order the cards by 64-bit keys from SHAKE-256. Stored games rely on this never changing."""
    pile = sorted(cards)
    stream = shake_256(f"{seed}:{counter}".encode()).digest(8 * len(pile))
    keys = struct.unpack(f"<{len(pile)}Q", stream)
    return [pile[index] for index in sorted(range(len(pile)), key=keys.__getitem__)]
