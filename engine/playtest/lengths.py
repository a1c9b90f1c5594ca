"""How long a lobby's game will last: in turns from computers' games, and in time from people's."""

import statistics
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from data.store import StoreError
from data.store.playtests import Playtests
from engine.clock import Clock
from engine.core.game import PLAYERS
from engine.core.tally import Tally
from engine.faults import log_fault
from engine.playtest.background import Background
from engine.playtest.estimates import median
from engine.playtest.matches import Match, Strength, play_games
from engine.rules.resolved import Rules
from engine.rules_files import named_rules, player_counts
from engine.table.info import TableInfo
from engine.table.stored import from_stored

ENOUGH_TIMED = 5  # games, before their time replaces a guess

_FEWEST_GAMES, _MOST_GAMES = 200, 800
_CLOSE_ENOUGH = 0.06  # how far the median's 95% interval may reach from it, as a share
# Work is counted in moves, not in time, so that the answer is the same everywhere.
_MOST_MOVES = 100_000
_REMEMBERED = 512

_Setting = tuple[Rules, int]  # with a number of players


class Length(NamedTuple):
    turns: int
    seconds: float | None = None  # the median of such games in this server, once there are enough
    games: int = 0  # how many that is


def estimate_turns(rules: Rules, players: int) -> int:
    """The median between normal computers, to about a tenth. It takes seconds, so not on the event loop."""
    level: Strength = "normal"
    match, tally = Match(rules, (level,) * players, _MOST_GAMES, 0), Tally()
    for number in range(_MOST_GAMES):
        play_games(match, [number], tally)
        found = median("", tally.spread("turns"))
        reach = max(found.value - (found.low or 0), (found.high or 0) - found.value) / found.value
        if tally.sums("moves").x > _MOST_MOVES or (tally.games >= _FEWEST_GAMES and reach <= _CLOSE_ENOUGH):
            break
    return round(found.value)


def expected_players(info: TableInfo) -> int:
    """The number of players that a length is estimated for."""
    return min(player_counts(info.rules), key=lambda players: abs(players - len(info.seats)))


class Lengths:
    def __init__(self, playtests: Playtests, clock: Clock, background: Background) -> None:
        self._playtests, self._clock, self._background = playtests, clock, background
        self._known: OrderedDict[_Setting, int | None] = OrderedDict()
        # By table, so that a host who keeps changing the rules has one place in the queue.
        self._waiting: dict[int, tuple[_Setting, Callable[[], object]]] = {}
        self._is_working = False

    async def of(self, info: TableInfo, when_known: Callable[[], object]) -> Length | None:
        """None while it is being worked out. Presets come with their lengths, so they cost nothing."""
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
                if len(self._known) > _REMEMBERED:
                    self._known.popitem(last=False)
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
