"""Real games, tallied apart by rules and number of players."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple

from data.naming import table_name
from data.store import StoredGame
from data.store.queries.feedback import Feedback
from engine.core.game import Game
from engine.core.tally import Tally
from engine.playtest.counting.feedback import Opinions
from engine.playtest.counting.observer import Observer
from engine.records import Record, stored_record
from engine.rules.resolved import Rules
from engine.table.stored import from_stored

# Who held a seat, which stands for its level. "mixed" is a person for whom a computer stood in.
HOLDERS = ("people", "mixed", "computers", "unmarked")


class Grouping(NamedTuple):
    """What real games must have in common to be counted together."""

    rules: Rules
    players: int
    company: str  # "people only", "with computers" or "unmarked", where those are kept apart; else empty


@dataclass
class Group:
    tally: Tally = field(default_factory=Tally)
    opinions: Opinions = field(default_factory=Opinions)


class RealGames:
    """Replays records and stored games into tallies, one for each set of rules and number of players."""

    def __init__(
        self, game: Game, players: int | None = None, rules: Sequence[Rules] = (), people_apart: bool = False
    ) -> None:
        """With `players` or `rules`, only games that match them count, whatever their rules were called."""
        self.game = game
        self.groups: dict[Grouping, Group] = {}  # in the order of their first games
        self.skipped: Counter[str] = Counter()  # by a reason that completes "2 records"
        self._players = players
        self._rules = {each.unnamed for each in rules}
        self._people_apart = people_apart
        self._seen: set[bytes] = set()

    def add(self, record: Record) -> Group | None:
        """Count a game, and return its group or None if it is left out. A bad record raises a Refusal."""
        outcome = self._unwanted(record) or self._count(record)
        if isinstance(outcome, Group):
            return outcome
        self.skipped[outcome] += 1
        return None

    def add_stored(self, stored: StoredGame, feedback: Sequence[Feedback]) -> None:
        """Count a stored game, with what a record lacks: its minutes, and what its players said."""
        if not (group := self.add(stored_record(stored))):
            return
        group.opinions.add(table_name(stored.table.id), feedback)
        scores = [each.score for each in feedback if each.score]
        group.tally.note("score", sum(scores), len(scores))
        with suppress(ValueError, KeyError):  # its moves count even if the rest is damaged
            info = from_stored(stored.table)
            # At the slower paces, the time is mostly that of people doing something else.
            if info.played_for is not None and info.pace_name == "live":
                group.tally.note("minutes", round(info.played_for), 60)

    def _unwanted(self, record: Record) -> str | None:
        if record.game is not self.game:
            return "of another game"
        if record.position is not None:
            return "begun from a set position"
        if self._players not in (None, record.players):
            return "with another number of players"
        if self._rules and record.rules.unnamed not in self._rules:
            return "under other rules"
        return None

    def _count(self, record: Record) -> Group | str:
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
        company = _company(set[str]().union(*makers)) if self._people_apart else ""
        group = self.groups.setdefault(Grouping(record.rules, state.players, company), Group())
        observer.close(group.tally, [_holder(seen) for seen in makers])
        return group


def _holder(makers: set[str]) -> str:
    # The clock moves only for people.
    person = bool(makers & {"player", "clock"})
    if "computer" in makers:
        return "mixed" if person else "computers"
    return "people" if person else "unmarked"


def _company(makers: set[str]) -> str:
    return "with computers" if "computer" in makers else "unmarked" if "unmarked" in makers else "people only"
