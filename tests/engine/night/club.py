"""Nights on a real store and real tables, with threads that exist only here."""

import itertools
from dataclasses import replace
from random import Random

from data.store import StoreError
from data.store.nights import NightStore
from data.store.referee import Member, RefereeStore, Ruling
from engine.computers import Thinker, choose
from engine.night import actions
from engine.night.registry import NightRegistry
from engine.night.rooms import NoRoom, RoomGone
from engine.night.start import typed_start
from engine.night.state import Plan
from engine.rules.resolved import resolve
from engine.table.info import User
from engine.table.registry import Registry
from tests.engine.table.props import FakeClock

GUILD, CHANNEL = 7, 70
DIRECTOR, MODERATOR = User(500, "Dira"), User(501, "Mo", moderator=True)
PEOPLE = [User(1000 + number, f"Person {number}") for number in range(70)]
BRIEF = resolve("spellcraft", {"hit_points": 3})


class Threads:
    def __init__(self):
        self.numbers, self.greeted = {}, []
        self.limit, self.refusal = 1000, NoRoom("thread-limit")
        self.deleted, self.forbidden = set(), set()
        self.requests = 0
        self.after_effect = lambda: None
        self._ids = itertools.count(9001)

    async def open(self, night, number, gone):
        self.requests += 1
        taken = {*gone, *self.deleted, *self.forbidden, *(room.id for room in night.rooms)}
        if found := [id_ for id_, had in self.numbers.items() if had == number and id_ not in taken]:
            return found[0]
        if night.channel_id in self.deleted:
            raise RoomGone
        if len(self.numbers) >= self.limit:
            raise self.refusal
        self.numbers[thread := next(self._ids)] = number
        self.after_effect()
        return thread

    async def greet(self, night, match, channel_id):
        self.requests += 1
        if channel_id in self.deleted:
            raise RoomGone
        if channel_id in self.forbidden or "all" in self.forbidden:
            raise NoRoom("permission")
        if (match.table_id, channel_id) not in self.greeted:
            self.greeted.append((match.table_id, channel_id))
            self.after_effect()

    async def is_gone(self, channel_id):
        return channel_id in self.deleted


class Audience:
    def arrived(self, *what):
        pass

    def changed(self, what):
        for seat in what.public.asked if getattr(what, "public", None) else ():
            what.reached(seat, what.public.question)

    def release(self, what):
        return True


class Club:
    def __init__(self, database):
        self.database, self.now = database, 1_800_000_000.0  # a Friday, 08:00 UTC
        self.threads, self.rng = Threads(), Random(5)
        self.is_dead = False
        self.after_write = lambda: None
        self.runner = None

    async def start(self):
        self.store, self.is_dead = await self.database.open(), False
        self._let_writes_die()
        self.clock = FakeClock(lambda: self.now)
        self.tables = Registry(self.store, self.clock, Thinker(0), Audience(), 2, 1)
        self.referee = RefereeStore(self.store)
        self.nights = NightRegistry(
            NightStore(self.store),
            self.clock,
            self.tables,
            self.threads,
            Audience(),
            self.referee.barred_among,
            1,
        )
        await self.tables.start()
        self.tables.connected(0)
        self.nights.connected(0)
        await self.nights.resume(0)
        if self.runner:
            self.runner = await self.nights.get(self.runner.night.id, GUILD)
        await self.clock.settle()

    def _let_writes_die(self):
        write = self.store.write

        async def mortal(*work):
            self.require_life()
            answer = await write(*work)
            self.after_write()
            return answer

        self.store.write = mortal

    def require_life(self):
        if self.is_dead:
            raise StoreError("The process is dead.")

    def die(self):
        """What was just done holds, and nothing after it happens."""
        self.is_dead = True
        self.require_life()

    async def bar(self, user, guild_id=GUILD):
        by = Member(MODERATOR.id, MODERATOR.name)
        await self.referee.bar(Ruling(guild_id, self.now, "bar", by, Member(user.id, user.name)))

    async def stop(self):
        await self.clock.stop(5)
        await self.store.close()

    async def restart(self, after=0):
        await self.stop()
        self.now += after
        await self.start()

    async def wait(self, seconds):
        until = self.now + seconds
        await self.clock.settle()
        while self.clock.next_due <= until and not self.is_dead:
            self.now = max(self.now, self.clock.next_due)
            self.clock.ring()
            await self.clock.settle()
        self.now = until

    @property
    def night(self):
        return self.runner.night

    async def open(self, players=0, *, rounds=2, size=4, final=True, start=None, weekly=False, **more):
        plan = Plan.of(more.get("rules", BRIEF), more.get("pace", "live"), rounds, size, final, None)
        if "minutes" in more:  # fewer than a director could choose, so that no move's clock runs out
            plan = replace(plan, round_time=60 * more["minutes"])
        by, starts = (
            MODERATOR if weekly else DIRECTOR,
            start and typed_start(start, more.get("zone", "UTC"), self.now),
        )
        night = actions.new_night(by, GUILD, more.get("channel", CHANNEL), plan, starts, weekly, self.now)
        self.runner = await self.nights.open(night, by)
        for user in PEOPLE[:players]:
            await self.do(actions.sign_up, user)

    async def begin(self, players, **options):
        await self.open(players, **options)
        await self.do(actions.start, MODERATOR)

    async def do(self, action, *arguments):
        await self.runner.change(action, *arguments)
        await self.clock.settle()

    async def table(self, match):
        return await self.tables.get(match.table_id, GUILD)

    def users(self, match):
        return [User(self.night.players[n].user_id, self.night.players[n].name) for n in match.seats]

    async def move(self, table, idle=()):
        """One move by whoever is awaited, if that is anyone but the idle and the computers."""
        for seat in table.awaited():
            held, view = table.info.seats[seat], table.view(seat)
            if held.holder == "present" and held.user_id not in [user.id for user in idle]:
                await table.play(
                    User(held.user_id, held.name), view.ticket, [choose(view, "normal", self.rng)]
                )
                return True
        return False

    async def play_table(self, match, idle=()):
        table = await self.table(match)
        while table.info.is_open:
            if not await self.move(table, idle):
                await self.wait(2)
        await self.clock.settle()

    async def play_round(self, idle=()):
        while playing := [match for match in self.night.current if match.is_playing]:
            await self.play_table(playing[0], idle)

    async def play_night(self):
        while self.night.is_open:
            await self.play_round()
            await self.wait(61)

    def stored_tables(self):
        return {row[0] for row in self.database.sql("SELECT id FROM tables")}
