"""Time that moves only when told to, deals that repeat, and a guard on the log."""

import asyncio
import contextvars
import heapq
import itertools
import logging
import secrets
from random import Random

from engine.core.events import Event
from engine.games import GAMES
from engine.runtime.clock import Clock
from engine.table.actions import playing


class _Alarm:
    def __init__(self, callback):
        self.callback, self.context = callback, contextvars.copy_context()

    def cancel(self):
        self.callback = None

    def ring(self):
        callback, self.callback = self.callback, None
        if callback:
            callback()


class FakeClock(Clock):
    """Its timers wait for `ring`, however slow the machine is. `skew` resets the system's time alone."""

    def __init__(self, true_time):
        started = true_time() - 5000
        super().__init__(lambda: true_time() + self.skew, lambda: true_time() - started)
        self.skew, self._true_time = 0, true_time
        self._alarms, self._order = [], itertools.count()
        self.context = contextvars.copy_context()  # its owner's

    def call_later(self, delay, callback):
        if delay <= 0:
            return super().call_later(0, callback)
        alarm = _Alarm(lambda: self._fire(callback))
        heapq.heappush(self._alarms, (self._true_time() + delay, next(self._order), alarm))
        return alarm

    @property
    def next_due(self):
        while self._alarms and self._alarms[0][2].callback is None:
            heapq.heappop(self._alarms)
        return self._alarms[0][0] if self._alarms else float("inf")

    @property
    def is_working(self):
        return bool(self._tasks)

    def ring(self):
        alarm = heapq.heappop(self._alarms)[2]
        alarm.context.run(asyncio.get_running_loop().call_soon, alarm.ring)

    async def settle(self):
        while True:
            for _ in range(3):
                await asyncio.sleep(0)
            if not self._tasks:
                return
            await asyncio.wait(self._tasks)


class Dealer:
    """Seeds every deal and keeps the seats in the order of joining. `stack` fixes the next deal's cards."""

    def __init__(self, monkeypatch):
        self._rng, self._seeds, self._stacked, self._next = Random(1), set(), {}, None
        self._ids = Random(2)
        unshuffled = type("Unshuffled", (Random,), {"shuffle": lambda self, seats: None})
        monkeypatch.setattr(secrets, "SystemRandom", unshuffled)
        monkeypatch.setattr(secrets, "randbits", self._seed)
        monkeypatch.setattr(secrets, "randbelow", self._ids.randrange)
        monkeypatch.setattr(playing, "_CHANCE", Random(3))
        for game in GAMES.values():
            monkeypatch.setitem(vars(game), "deal", self._dealing(game, game.deal))

    def reseed(self, seed):
        self._rng.seed(seed)
        self._ids.seed(f"ids {seed}")

    def stack(self, hands, **position):
        """Each hand, and the deck, is a string of cards. The rest is written as in a record's position."""
        deck = position.pop("deck", "earth " * 30).split()
        self._next = {"hands": [hand.split() for hand in hands], "deck": deck, **position}

    def _seed(self, bits):
        seed = self._rng.getrandbits(bits)
        self._seeds.add(seed)
        return seed

    def _dealing(self, game, deal):
        def dealing(rules, players, seed):
            if self._next and seed in self._seeds:
                self._stacked[seed], self._next = self._next, None
            if seed not in self._stacked:
                return deal(rules, players, seed)
            return game.set_up(rules, self._stacked[seed], seed), [Event("turn", 0, amount=1)]

        return dealing


class Faults(logging.Handler):
    """The errors that were logged. A test that expects some must `take` them."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self._logged = []

    def emit(self, record):
        self._logged.append(self.format(record))

    def take(self):
        logged, self._logged = self._logged, []
        return logged

    def __enter__(self):
        logging.getLogger().addHandler(self)
        return self

    def __exit__(self, *_):
        logging.getLogger().removeHandler(self)
        assert not self._logged, "\n".join(self._logged)
