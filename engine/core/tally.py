"""Running sums over games. They are whole numbers, so the total does not depend on the order of adding."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

Key = str | tuple[str | int, ...]


class Sums(NamedTuple):
    """For a figure x / y: how many games gave it, and the sums of x, y and their products over those."""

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
    """The sums of every figure over a series of games. Watchers add to it, and a report is made from it."""

    games: int = 0
    _sums: dict[Key, list[int]] = field(default_factory=dict)
    _spreads: dict[str, Counter[int]] = field(default_factory=dict)

    def note(self, key: Key, x: int, y: int = 1) -> None:
        """Add one game's x out of y. Call it once a game for each key. If y is 0, the game is left out."""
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
        """Add how one game's whole divides into parts. Give every part, including those that are 0."""
        whole = sum(parts.values())
        for part, amount in parts.items():
            self.note((name, part), amount, whole)

    def note_spread(self, name: str, value: int) -> None:
        """Add a small number whose distribution the report shows, such as a game's length."""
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
