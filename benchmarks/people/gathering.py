"""The people of one server, who hold one game night after another in a channel."""

import asyncio
import re
import time
from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

from benchmarks.loopback import Change, Channel, Control, Interaction, Loopback, Message, Ping, Upload, User

from .screens import Screen
from .visitor import Habits

_BREAK = "☕"
_THREAD = re.compile(r"<#(\d+)>")
# People who play at random take long over a whole game.
_BRIEF = Upload("brief.toml", b'game = "spellcraft"\nhit_points = 3\n')


def night_control(message: Message | None, action: str) -> Control | None:
    controls = message.controls if message else ()
    return next((one for one in controls if re.fullmatch(rf"night:0:\d+:{action}", one.custom_id)), None)


def _night_of(message: Message) -> int:
    return int(message.controls[0].custom_id.split(":")[2])


class Gathering:
    """Simulated members and a director who play nights on the loopback, for benchmarks and the fault run."""

    def __init__(
        self, discord: Loopback, people: int, habits: Habits, seed: int = 0, **options: int | str
    ) -> None:
        """`options` are those of the night command."""
        self.discord, self.habits, self.options = discord, habits, options
        self.channel = discord.channel(discord.guild())
        self.director = discord.user("Director")
        self.people = [discord.user(f"Guest {number}") for number in range(1, people + 1)]
        self.last_night = False
        self.moves = 0
        self.signed_up: defaultdict[int, set[User]] = defaultdict(set)  # by night, as each was told
        self.champions: Counter[int] = Counter()  # messages, by night
        self.rounds_begun: list[float] = []  # when the director pressed the button
        self.pings_at_deal: Counter[tuple[int, User]] = Counter()  # by table, before anyone came to it
        self.first_ping: dict[tuple[int, User], float] = {}
        self.acks: list[float] = []
        self._ended: Message | None = None  # the last final standings
        self._latest = 0  # night
        self._dice = Random(f"gathering {seed}")
        self._notices: dict[int, Message] = {}
        self._panels: dict[User, Screen] = {}
        self._pings: dict[User, Screen] = {}
        self._visited: set[int] = set()
        self._news = {person: asyncio.Event() for person in (self.director, *self.people)}
        discord.on_change(self._see)
        discord.on_ping(self._pinged)

    @property
    def notice(self) -> Message | None:
        """The public message of the night that is open."""
        return self._notices[max(self._notices)] if self._notices else None

    @property
    def live_notices(self) -> list[int]:
        """The night of each public message that still offers to play."""
        return [_night_of(message) for message in self._notices.values()]

    async def play(self) -> None:
        """Until the end of the night that is under way once `last_night` is set."""
        async with asyncio.TaskGroup() as group:
            guests = [group.create_task(self._attend(person)) for person in self.people]
            while not (self.last_night and self._latest in self.champions):
                await self._direct()
            for guest in guests:
                guest.cancel()

    async def _direct(self) -> None:
        director, notice = self.director, self.notice
        self._news[director].clear()
        if notice is None and self._ended and _night_of(self._ended) not in self.champions:
            if not await self._hear_news(director):
                await self._press(director, self._ended, "csv")  # a click makes the bot try again
            return
        if notice is None:
            # Either none is open, or this brings back its message.
            await self._answer(
                self.discord.slash(director, self.channel, "spellcraft night", rules=_BRIEF, **self.options)
            )
        elif night_control(notice, "start") and len(self.signed_up[_night_of(notice)]) == len(self.people):
            await self._begin_round(notice, "start")
        elif _BREAK in notice.text:
            await self._begin_round(await self._press(director, notice, "desk"), "next")
        await self._hear_news(director)

    async def _begin_round(self, message: Message | None, action: str) -> None:
        pressed_at = time.monotonic()
        if night_control(await self._press(self.director, message, action), "pause"):
            self.rounds_begun.append(pressed_at)

    async def _attend(self, person: User) -> None:
        while True:
            self._news[person].clear()
            notice, panel, ping = self.notice, self._panels.get(person), self._pings.pop(person, None)
            if notice and night_control(notice, "start") and person not in self.signed_up[_night_of(notice)]:
                await asyncio.sleep(self._dice.uniform(0, 10 * self.habits.pause))
                if night_control(await self._press(person, notice, "join"), "drop"):
                    self.signed_up[_night_of(notice)].add(person)
            elif ping and not (panel and panel.table == ping.table and panel.awaited):
                await asyncio.sleep(self.habits.pause)
                self._visited.add(ping.table)
                await self._answer(self.discord.click(person, ping.message, ping.actions["hand"]))
            elif panel and ("back" in panel.actions or (panel.awaited and panel.moves)):
                await self._move(person, panel)
            elif not await self._hear_news(person):
                await self._find_table(person)

    async def _move(self, person: User, panel: Screen) -> None:
        await asyncio.sleep(self.habits.pause * self._dice.uniform(0.5, 1.5))
        if self._panels.get(person) is not panel:
            return
        del self._panels[person]
        self.moves += 1
        control = panel.actions.get("back") or self._dice.choice(panel.moves)
        if control.is_button:
            await self._answer(self.discord.click(person, panel.message, control))
        else:
            picks = [option.value for option in self._dice.sample(control.options, control.max_values)]
            await self._answer(self.discord.select(person, panel.message, control, picks))

    async def _find_table(self, person: User) -> None:
        """With no news they ask where they sit, and come back if they were taken for a no-show."""
        answer = await self._press(person, self.notice, "me")
        await self._press(person, answer, "join")
        if answer and (found := _THREAD.search(answer.text)):
            place = self.channel.guild.channels.get(int(found[1]))
            if place and not (place.deleted or place.locked or place.archived):
                await self._answer(self.discord.slash(person, place, "spellcraft hand"))

    async def _press(self, person: User, message: Message | None, action: str) -> Message | None:
        control = night_control(message, action)
        return (
            await self._answer(self.discord.click(person, message, control)) if message and control else None
        )

    async def _answer(self, sent: Interaction) -> Message | None:
        ack = await sent
        self.acks.append(ack.latency)
        if ack.type not in (4, 7):
            await asyncio.sleep(self.habits.patience / 4)
        return sent.original

    async def _hear_news(self, person: User) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(self.habits.patience):
                await self._news[person].wait()
        return self._news[person].is_set()

    def _is_here(self, channel: Channel) -> bool:
        return self.channel in (channel, channel.parent)

    def _see(self, change: Change) -> None:
        message = change.message
        if not self._is_here(message.channel):
            return
        if change.viewer is None:
            self._see_public(change)
        elif change.kind != "delete" and (screen := Screen.of(message)).kind == "panel":
            self._panels[change.viewer] = screen
            self._news[change.viewer].set()
        elif (held := self._panels.get(change.viewer)) and held.message.id == message.id:
            del self._panels[change.viewer]

    def _see_public(self, change: Change) -> None:
        message = change.message
        was_notice = self._notices.pop(message.id, None)
        is_ended = night_control(message, "csv")
        if change.kind != "delete" and night_control(message, "desk") and not is_ended:
            self._latest = _night_of(message)
            self._notices[message.id] = message
            for person in self.people if change.kind == "create" else ():
                self._news[person].set()
        elif change.kind == "create" and is_ended and not night_control(message, "desk"):
            self.champions[_night_of(message)] += 1
        elif change.kind != "delete" and is_ended:
            self._ended = message
        elif not was_notice:
            return
        self._news[self.director].set()

    def _pinged(self, ping: Ping) -> None:
        screen = Screen.of(ping.message)
        if ping.user and self._is_here(ping.message.channel) and "hand" in screen.actions:
            self._pings[ping.user] = screen
            self.first_ping.setdefault((screen.table, ping.user), time.monotonic())
            self.pings_at_deal[screen.table, ping.user] += screen.table not in self._visited
            self._news[ping.user].set()
