"""Real games, tallied apart by rules and number of players."""

from collections import Counter
from hashlib import blake2b

from engine.core.game import Game
from engine.core.rules import Rules
from engine.core.tally import Tally
from engine.playtest.observer import Observer
from engine.records import Record

# Who held a seat, which stands for its level. "mixed" is a person for whom a computer stood in.
HOLDERS = ("people", "mixed", "computers", "unmarked")


class RealGames:
    def __init__(self, game: Game, players: int | None = None, rules: frozenset[Rules] = frozenset()) -> None:
        """With `players` or `rules`, only games that match them count."""
        self.game = game
        self.tallies: dict[tuple[Rules, int], Tally] = {}
        self.skipped: Counter[str] = Counter()  # by a reason that completes "2 games left out:"
        self._players = players
        self._rules = rules
        self._seen: set[bytes] = set()

    def add(self, record: Record) -> None:
        """Raises a Refusal, with nothing counted, if the record does not replay."""
        if reason := self._unwanted(record) or self._count(record):
            self.skipped[reason] += 1

    def _unwanted(self, record: Record) -> str | None:
        if record.game is not self.game:
            return "of another game"
        if record.position is not None:
            return "begun from a set position"
        if self._players not in (None, record.players):
            return "with another number of players"
        if self._rules and record.rules not in self._rules:
            return "under other rules"
        return None

    def _count(self, record: Record) -> str | None:
        state, _ = record.start()
        observer = Observer(self.game, state)
        makers: list[set[str]] = [set() for _ in range(state.players)]
        fingerprint = blake2b(f"{record.rules.text}{state.players}:{record.seed}".encode(), digest_size=12)
        for number, (move, events) in enumerate(record.play(state)):
            maker = record.by[number] if record.by else "unmarked"
            makers[move.seat].add(maker)
            observer.see(move, events, maker)
            fingerprint.update(f";{move}".encode())
        if not state.result():
            return "unfinished"
        if fingerprint.digest() in self._seen:
            return "counted already"
        self._seen.add(fingerprint.digest())
        tally = self.tallies.setdefault((record.rules, state.players), Tally())
        observer.close(tally, [_holder(seen) for seen in makers])
        return None


def _holder(makers: set[str]) -> str:
    # The clock moves only for people.
    person = bool(makers & {"player", "clock"})
    if "computer" in makers:
        return "mixed" if person else "computers"
    return "people" if person else "unmarked"
