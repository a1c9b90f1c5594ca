"""A registry on a real SQLite file, with nobody to show its tables to but the test."""

import itertools

from data.store import StoreError, open_store
from engine.computers import Thinker
from engine.rules.resolved import resolve
from engine.table.actions import latecomers, lobby, seating
from engine.table.info import User
from engine.table.registry import Registry
from tests.engine.table.props import FakeClock

GUILD = 7
COMPUTER_DELAY = 2
PEOPLE = [User(101 + n, name) for n, name in enumerate(["Ana", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus"])]
ANA, BEN, CLEO, DEV, EVA, FINN, GUS = PEOPLE
MODERATOR = User(200, "Mo", moderator=True)


class Room:
    def __init__(self, path, dealer):
        self.path, self.dealer = path, dealer
        self.now = 1_800_000_000.0
        self.delivers = True  # whether a question reaches its players at once
        self.has_mail = False  # whether something is still to be delivered
        self.loaded, self.shown, self.most_tables, self.is_overloaded = {}, [], 0, False
        self._channels = itertools.count(1)

    async def start(self):
        self.store = await open_store(self.path)
        self.clock, self.thinker = FakeClock(lambda: self.now), Thinker(0)
        self.registry = Registry(
            self.store,
            self.clock,
            self.thinker,
            self,
            COMPUTER_DELAY,
            1,
            self.most_tables,
            lambda: self.is_overloaded,
        )
        await self.registry.start()
        self.registry.connected(0)
        await self.clock.settle()

    async def stop(self):
        await self.clock.stop(5)
        await self.store.close()
        self.loaded = {}

    async def restart(self, after=0):
        await self.stop()
        self.now += after
        await self.start()

    async def wait(self, seconds):
        until = self.now + seconds
        await self.clock.settle()
        while self.clock.next_due <= until:
            self.now = max(self.now, self.clock.next_due)
            self.clock.ring()
            await self.clock.settle()
        self.now = until

    def arrived(self, table, posts, redraw):
        self.loaded[table.id] = table
        if redraw:
            self.changed(table)

    def changed(self, table):
        self.shown.append((table.id, self.now))
        for seat in table.public.asked if self.delivers and table.public else ():
            table.reached(seat, table.public.question)

    def release(self, table):
        return not self.has_mail and bool(self.loaded.pop(table.id))

    async def lobby(self, host=ANA, *others, game="cyclemental", pace="live", rules=None, channel=0, **more):
        channel = channel or next(self._channels)
        table = await self.registry.open(host, GUILD, channel, resolve(game, rules or {}), pace, **more)
        for guest in others:
            await table.change(seating.join, guest)
        return table

    async def game(self, *hands, game="cyclemental", computers=0, pace="live", rules=None, **position):
        """Ana has the first hand, Ben the second, and so on; computers have the last."""
        people = PEOPLE[: len(hands) - computers]
        table = await self.lobby(*people, game=game, pace=pace, rules=rules)
        for _ in range(computers):
            await table.change(lobby.add_computer, ANA)
        self.dealer.stack(hands, **position)
        await table.change(lobby.start, ANA)
        return table

    async def again(self, table):
        """The table as the registry has it now, after a restart or a long wait."""
        return await self.registry.get(table.id, GUILD)

    async def moves(self, table):
        return [(move.text, move.by) for move in (await self.store.load(table.id)).moves]

    async def status(self, table):
        return (await self.store.load(table.id)).table.status

    def break_commits(self, times=10**6, after_writing=False):
        commit, failures = self.store.commit, itertools.count(1)

        async def failing(*args):
            if next(failures) > times:
                return await commit(*args)
            if after_writing:
                await commit(*args)
            raise StoreError("The disk is full.")

        self.store.commit = failing

    def mend_commits(self):
        del self.store.commit


def play(table, *moves, ticket=None):
    """A click of whoever holds the moves' seat, on controls drawn at the time of this call."""
    read = [table.game.read_move(move, table.info.rules) for move in moves]
    seat = table.info.seats[read[0].seat]
    return table.play(User(seat.user_id, seat.name), ticket or table.view(read[0].seat).ticket, read)


async def play_all(table, *moves):
    for move in moves:
        await play(table, move)


async def let_in(table, user):
    """A latecomer asks for a computer's seat, and a lone player agrees."""
    await table.change(seating.join, user)
    if table.info.applicant:
        lone = table.info.seats[table.info.humans[0]]
        await table.change(latecomers.decide, User(lone.user_id, lone.name), user.id, True)


def holders(table):
    return [seat.holder for seat in table.info.seats]
