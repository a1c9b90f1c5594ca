"""How long a lobby's game will last: in turns from computers' games, and in time from people's."""

import statistics
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from random import Random
from typing import NamedTuple

from cachetools import LRUCache

from data.store import StoreError
from data.store.playtests import Playtests
from engine.computers import choose
from engine.core.game import PLAYERS
from engine.core.moves import Move
from engine.games import GAMES
from engine.playtest.background import Background
from engine.playtest.counting.matches import play_out
from engine.playtest.figures.estimates import Estimate, median
from engine.rules.resolved import Rules
from engine.rules_files import named_rules, player_counts
from engine.runtime.clock import Clock
from engine.runtime.faults import log_fault
from engine.table.info import TableInfo
from engine.table.stored import from_stored

ENOUGH_TIMED = 5  # games, before their time replaces a guess

_FEWEST_GAMES, _MOST_GAMES = 200, 800
_CLOSE_ENOUGH = 0.06  # how far the median's 95% interval may reach from it, as a share
# An estimate's work is counted, not timed, so that its answer is the same on every machine. A decision
# costs _A_DECISION, and 1 more for each legal move and each card in hand.
_MOST_WORK = 2_000_000
_A_DECISION = 10
_MOST_REMEMBERED = 512

_Setting = tuple[Rules, int]  # with a number of players


class Length(NamedTuple):
    """How long a lobby expects its game to take."""

    turns: int
    seconds: float | None = None  # the median of such games in this server, once there are enough
    games: int = 0  # how many that is


def estimate_turns(rules: Rules, players: int) -> int | None:
    """The median length between normal computers, or None if the work allowed does not finish one game.

    It takes a few seconds, so it must not run on the event loop.
    """
    lengths: Counter[int] = Counter()
    for turns in islice(_game_lengths(rules, players), _MOST_GAMES):
        lengths[turns] += 1
        if lengths.total() >= _FEWEST_GAMES and _is_close_enough(median("", lengths)):
            break
    return round(median("", lengths).value) if lengths else None


def _is_close_enough(found: Estimate) -> bool:
    reach = max(found.value - (found.low or 0), (found.high or 0) - found.value)
    return reach <= _CLOSE_ENOUGH * found.value


def _game_lengths(rules: Rules, players: int) -> Iterator[int]:
    """The turns of one game after another. It stops, even within a game, when its work is used up."""
    rng, work = Random(0), 0

    def decide(seat: int) -> Move:
        nonlocal work
        view = state.view(seat)
        work += _A_DECISION + len(view.legal) + len(view.hand)
        return choose(view, "normal", rng)

    while True:
        state, _ = GAMES[rules.game].deal(rules, players, rng.getrandbits(128))
        turns = 1
        for _, events in play_out(state, ["normal"] * players, decide, rng):
            if work > _MOST_WORK:
                return
            turns += sum(event.kind == "turn" for event in events)
        yield turns


def expected_players(info: TableInfo) -> int:
    """The number of players that a length is estimated for."""
    return min(player_counts(info.rules), key=lambda players: abs(players - len(info.seats)))


class Lengths:
    """Tells a lobby's board how long its game will take, and works out new rules in the background."""

    def __init__(self, playtests: Playtests, clock: Clock, background: Background) -> None:
        self._playtests, self._clock, self._background = playtests, clock, background
        self._known: LRUCache[_Setting, int | None] = LRUCache(_MOST_REMEMBERED)
        # By table, so that a host who keeps changing the rules has one place in the queue.
        self._waiting: dict[int, tuple[_Setting, Callable[[], object]]] = {}
        self._is_working = False

    async def of(self, info: TableInfo, when_known: Callable[[], object]) -> Length | None:
        """The length, or None if it is not known. If it is still being worked out, `when_known` is called.

        Presets come with their lengths, so they cost nothing.
        """
        players = expected_players(info)
        setting = (info.rules, players)
        usual = dict(zip(PLAYERS, named_rules(info.rules).usual_turns, strict=False)).get(players)
        self._waiting.pop(info.id, None)
        if not usual and setting not in self._known:
            self._waiting[info.id] = setting, when_known
            if not self._is_working:
                self._is_working = True
                self._clock.run(self._work())
        if not (turns := usual or self._known.get(setting)):
            return None
        timed = await self._timed(info, players)
        return (
            Length(turns, statistics.median(timed), len(timed))
            if len(timed) >= ENOUGH_TIMED
            else Length(turns)
        )

    async def _work(self) -> None:
        try:
            while self._waiting:
                table_id, (setting, _) = next(iter(self._waiting.items()))
                try:
                    self._known[setting] = await self._background.run(partial(estimate_turns, *setting))
                except Exception as error:
                    log_fault(table_id, "its length could not be estimated", error)
                    self._known[setting] = None
                for table_id, (wanted, when_known) in list(self._waiting.items()):
                    if wanted == setting:
                        del self._waiting[table_id]
                        when_known()
        finally:
            self._is_working = False

    async def _timed(self, lobby: TableInfo, players: int) -> list[float]:
        """The seconds of recent games like it. Computers answer at once, so their games count apart."""
        timed, rules = [], lobby.rules
        kind = lobby.pace_name, any(seat.holder == "computer" for seat in lobby.seats)
        with suppress(StoreError):
            for stored in await self._playtests.recent_like(lobby.guild_id, rules.game, rules.text, players):
                with suppress(ValueError, KeyError):  # a damaged game must not keep a lobby off the screen
                    info = from_stored(stored)
                    if (info.pace_name, info.with_computers) == kind and info.played_for and not info.leavers:
                        timed.append(info.played_for)
        return timed
