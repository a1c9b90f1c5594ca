"""Running sums over games. They are whole numbers, so they add up alike in any order and on any core."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

Key = str | tuple[str | int, ...]


class Sums(NamedTuple):
    """Over the games that had a figure's numerator x and denominator y."""

    games: int = 0
    x: int = 0
    y: int = 0
    xx: int = 0
    xy: int = 0
    yy: int = 0

    def over(self, games: int) -> "Sums":
        """The same numerators as a count a game, with 0 for the games that had none."""
        return Sums(games, self.x, games, self.xx, self.x, games)


@dataclass
class Tally:
    games: int = 0
    _sums: dict[Key, list[int]] = field(default_factory=dict)
    _spreads: dict[str, Counter[int]] = field(default_factory=dict)

    def note(self, key: Key, x: int, y: int = 1) -> None:
        """One game's x out of y. Call it once a game for a key; a game with no y says nothing."""
        if not y:
            return
        sums = self._sums.get(key)
        if sums is None:
            sums = self._sums[key] = [0] * len(Sums._fields)
        sums[0] += 1
        sums[1] += x
        sums[2] += y
        sums[3] += x * x
        sums[4] += x * y
        sums[5] += y * y

    def note_shares(self, name: str, parts: dict[str, int]) -> None:
        """How one game's whole divides. Give every part, those with nothing too."""
        whole = sum(parts.values())
        for part, amount in parts.items():
            self.note((name, part), amount, whole)

    def note_spread(self, name: str, value: int) -> None:
        """A small number, of which the report shows the whole spread."""
        self.note(name, value)
        self._spreads.setdefault(name, Counter())[value] += 1

    def add(self, other: "Tally") -> None:
        self.games += other.games
        for key, sums in other._sums.items():
            self._sums[key] = [mine + theirs for mine, theirs in zip(self.sums(key), sums, strict=True)]
        for name, counts in other._spreads.items():
            self._spreads.setdefault(name, Counter()).update(counts)

    def sums(self, key: Key) -> Sums:
        return Sums(*self._sums.get(key, ()))

    def spread(self, name: str) -> dict[int, int]:
        """How many games had each value, in rising order."""
        return dict(sorted(self._spreads.get(name, Counter()).items()))
