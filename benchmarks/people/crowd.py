"""All the parties of one run."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import count
from random import Random

from benchmarks.loopback import Change, Channel, Loopback, Ping, Upload, User

from .evidence import Evidence
from .party import Party
from .screens import Screen
from .visitor import Habits


class Crowd:
    """Makes parties, passes each the changes in its channel, and collects the evidence of all."""

    def __init__(self, discord: Loopback, seed: int = 0, habits: Habits | None = None) -> None:
        self.discord, self.habits = discord, habits or Habits()
        self.evidence = Evidence()
        self.parties: list[Party] = []
        self._dice = Random(f"people {seed}")
        self._numbers = count(1)
        self._by_channel: dict[Channel, Party] = {}
        discord.config.keep_files |= self.habits.watchful
        discord.on_change(self._changed)
        discord.on_ping(self._pinged)

    def party(self, channel: Channel, game: str, people: int, **options: int | str | Upload) -> Party:
        """`options` are those of the start command."""
        users = [self._person() for _ in range(people)]
        dice = Random(self._dice.random())
        party = Party(
            self.discord, self.evidence, self.habits, dice, channel, game, users, options, self._person
        )
        self.parties.append(party)
        self._by_channel[channel] = party
        return party

    def add_side_games(self, each: int) -> None:
        """That many slow duels, whose players leave standing answers, and as many private games."""
        for _ in range(each):
            guild = self.discord.guild()
            self.party(self.discord.channel(guild), "cyclemental", 2, pace="slow")
            self.party(self.discord.channel(guild), "cyclemental", 1, computers=2, private=True)

    def rehouse(self, party: Party, channel: Channel) -> None:
        del self._by_channel[party.channel]
        self._by_channel[channel], party.channel = party, channel
        party.public.clear()
        party.result = None
        party.leave_table()

    @asynccontextmanager
    async def playing(self, spread: float = 0) -> AsyncIterator[None]:
        """They play for as long as the block lasts, and arrive over its first `spread` seconds."""

        async def arrive(place: int, party: Party) -> None:
            await asyncio.sleep(spread * place / len(self.parties))
            await party.play()

        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(arrive(*numbered)) for numbered in enumerate(self.parties)]
            yield
            for task in tasks:
                task.cancel()

    async def settled(self, seconds: float) -> None:
        """Until every party has reached its stored table, or for that long."""
        with suppress(TimeoutError):
            await self.discord.until(lambda: not any(party.resuming for party in self.parties), seconds)

    async def finish(self, patience: float) -> list[Party]:
        """Play every game to its end. Returns the parties that could not move for `patience` seconds."""
        for party in self.parties:
            party.last_game = True
        clock, progress = asyncio.get_running_loop().time, dict[Party, tuple[object, float]]()

        def is_stuck(party: Party) -> bool:
            # A player who is out of the game only watches it.
            state = party.moves, [one.message.text for one in party.public.values() if one.kind == "board"]
            if party not in progress or progress[party][0] != state:
                progress[party] = state, clock()
            return clock() - progress[party][1] > patience

        async with self.playing():
            while not all([party.is_done or is_stuck(party) for party in self.parties]):  # noqa: ASYNC110, C419
                await asyncio.sleep(0.05)
        return [party for party in self.parties if not party.is_done]

    def _person(self) -> User:
        return self.discord.user(
            f"Player {next(self._numbers)}", locale=self._dice.choice(self.habits.locales)
        )

    def _changed(self, change: Change) -> None:
        if party := self._by_channel.get(change.message.channel):
            party.see(change)

    def _pinged(self, ping: Ping) -> None:
        self.evidence.counts["pings"] += 1
        if ping.user and "decline" in (screen := Screen.of(ping.message)).actions:
            self.evidence.invitations[screen.table, ping.user.id] += 1
        party = self._by_channel.get(ping.message.channel)
        if party and ping.user not in party.everyone:
            self.evidence.wrong_pings.append(ping.mention)
