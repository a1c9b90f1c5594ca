"""The people of one channel, who play one game after another."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from benchmarks.loopback import Change, Channel, Control, Interaction, Loopback, Message, User

from .evidence import Click, Evidence, Sight
from .screens import WARNING, Screen, intent
from .staleness import Staleness

_OUT_OF_TURN = 0.05
_MOST_STEPS = 6
_MOVES_BEFORE_RETRY = 6  # how long those who are turned away wait


@dataclass(frozen=True)
class Habits:
    pause: float = 0.0  # mean seconds from one of a table's moves to its next
    step: float = 0.0  # seconds between the clicks of one move
    patience: float = 2.0  # seconds without news before they ask for their hands again
    watchful: bool = True  # whether all that they see is kept, which is read in English
    rematches: float = 0.0  # the chance that the next game begins with Rematch and not with a command
    lookups: float = 0.0  # the chance that someone looks at figures after a move
    locales: tuple[str, ...] = ("en-US",)


class Party:
    def __init__(
        self,
        discord: Loopback,
        evidence: Evidence,
        habits: Habits,
        dice: Random,
        channel: Channel,
        game: str,
        people: Sequence[User],
        options: dict[str, int | str],
    ) -> None:
        self.discord, self.evidence, self.habits, self.dice = discord, evidence, habits, dice
        self.channel, self.game, self.people, self.options = channel, game, people, options
        self.table = 0
        self.games = self.moves = 0
        self.last_game = False
        self.resuming = False  # whether their table was stored before they came
        self.panels: dict[User, Screen] = {}
        self.public: dict[int, Screen] = {}
        self.old_panels: deque[Screen] = deque(maxlen=20 if habits.watchful else 0)
        self.staleness = Staleness(evidence)
        self._ended: deque[int] = deque(maxlen=8)
        self.result: Screen | None = None  # of their last game, until they open the next
        self._news = asyncio.Event()
        self._next_move_at = 0.0

    @property
    def is_done(self) -> bool:
        return self.last_game and not self.table and self.games > 0

    @property
    def board(self) -> Screen | None:
        return next(iter(self._public("board", self.table)), None)

    @property
    def awaited(self) -> list[Screen]:
        return [panel for panel in self.panels.values() if panel.awaited and panel.moves]

    async def play(self) -> None:
        while not self.is_done:
            await self.step()

    async def step(self) -> None:
        """Do the next sensible thing, or wait a while for news."""
        self._news.clear()
        if not self.table:
            await self._open()
        elif away := [panel for panel in self.panels.values() if "back" in panel.actions]:
            await self.use(away[0], away[0].actions["back"])
        elif self.awaited:
            await self._move()
        elif absent := [person for person in self.people if person not in self.panels]:
            await self._fetch_hands(absent)
        elif (host := self.panels[self.people[0]]).kind == "lobby" and "start" in host.actions:
            await self.use(host, host.actions["start"])
        elif not await self._hear_news():
            self.evidence.counts["impatient"] += 1
            await self._fetch_hands(self.people)

    def see(self, change: Change) -> None:
        screen, evidence = Screen.of(change.message), self.evidence
        if change.kind == "delete":
            self.public.pop(change.message.id, None)
            return
        held = self.panels.get(change.viewer) if change.viewer else None
        if change.viewer and held and held.message.id == change.message.id and screen.kind == "other":
            del self.panels[change.viewer]
            self._news.set()
        # A public message with no controls could still give a hand away.
        if self.habits.watchful and (about := screen.table or (not change.viewer and self.table)):
            evidence.sights[about][Sight.of(self.game, screen)] = None
        if not screen.table:
            return
        evidence.tables.add(screen.table)
        if screen.kind == "ending" and "replay" in screen.actions and change.viewer in (None, self.people[0]):
            self.result = screen if self.table in (0, screen.table) else None
        if change.viewer is None:
            self._see_public(screen, change)
        if screen.kind == "ending" and screen.table not in self._ended:
            self._ended.append(screen.table)
            self.games += "replay" in screen.actions
            evidence.counts["games"] += "replay" in screen.actions
            if screen.table == self.table:
                self.leave_table()
        elif screen.kind in ("panel", "lobby") and change.viewer and screen.table not in self._ended:
            if screen.table != self.table:
                self.leave_table()
                self.table = screen.table
            self.panels[change.viewer] = screen
            self.old_panels.append(screen)
            self.staleness.panel(screen, change.at, self.people)
            self._news.set()

    def leave_table(self) -> None:
        self.table = 0
        self.panels.clear()
        self.staleness.close()
        self._news.set()

    def picks(self, control: Control) -> list[str] | None:
        if control.is_button:
            return None
        wanted = self.dice.randint(control.min_values, control.max_values)
        return [option.value for option in self.dice.sample(control.options, wanted)]

    async def use(self, screen: Screen, control: Control, person: User | None = None) -> bool:
        """Press a button or pick from a menu, and say whether that was seen to make a move."""
        person, values = person or screen.message.viewer, self.picks(control)
        assert person
        if values is None:
            sent = self.discord.click(person, screen.message, control)
        else:
            sent = self.discord.select(person, screen.message, control, values)
        return await self.follow(sent, control.custom_id, values or ())

    async def follow(self, sent: Interaction, custom_id: str, values: Sequence[str] = ()) -> bool:
        meant = intent(self.game, custom_id, values)
        if meant is None:
            await self._answer(sent)
            return False
        click = Click(sent.user.id, meant)
        self.evidence.clicks[int(custom_id.split(":")[1])].append(click)
        self.staleness.moved(sent.user, sent.at)
        ack = await sent
        if ack.type in (4, 7) and ack.message:
            self._judge(click, ack.message, at_once=True)
        elif sent.late_answer:
            sent.late_answer.add_done_callback(lambda late: self._judge(click, late.result(), at_once=False))
        await self._answer(sent)
        return click.accepted

    def _judge(self, click: Click, message: Message, at_once: bool) -> None:
        answer, meant = Screen.of(message), click.intent
        # Picked cards may be only a step, and a late edit only a redraw. Then the question stands.
        is_whole = at_once and meant.targets is not None
        if WARNING not in message.text and not answer.is_dead_end and answer.kind in ("panel", "ending"):
            click.accepted = is_whole or answer.ticket != meant.ticket
        self.moves += click.accepted
        self.evidence.counts["moves"] += click.accepted

    async def command(self, person: User, name: str, **options: int | str) -> Message | None:
        sent = self.discord.slash(person, self.channel, f"{self.game} {name}", **options)
        await self._answer(sent)
        return sent.original

    async def _answer(self, sent: Interaction) -> None:
        ack = await sent
        self.evidence.acks.append(ack.latency)
        if ack.type == 5 or (ack.type == 6 and sent.clicked and sent.clicked.viewer):
            self.evidence.counts["deferred"] += 1
            assert sent.late_answer
            await asyncio.wait([sent.late_answer], timeout=self.habits.patience)
        elif ack.message and (WARNING in ack.message.text or Screen.of(ack.message).is_dead_end):
            self.evidence.counts["refused"] += 1
            if Screen.of(ack.message).is_dead_end:
                self.panels.pop(sent.user, None)  # it is no use, so they will ask for another
            await asyncio.sleep(self.habits.patience / 10)

    async def _read_figures(self) -> None:
        name = self.dice.choice(["stats", "leaderboard"])
        ack = await self.discord.slash(self.dice.choice(self.people), self.channel, f"{self.game} {name}")
        self.evidence.acks.append(ack.latency)
        self.evidence.counts["reads"] += 1

    async def _open(self) -> None:
        if self.games:
            await asyncio.sleep(self.habits.pause)  # over the result
        host, result, self.result = self.people[0], self.result, None
        if self.resuming:
            await self.command(host, "table")
            for person in self.people:
                await self.command(person, "hand")
            self.resuming = False
        elif result and self.dice.random() < self.habits.rematches:
            await self.use(result, result.actions["rematch"], host)
            self.evidence.counts["rematches"] += bool(self.table)
        else:
            await self.command(host, "start", **self.options)
            if not self.table:  # one may stand already
                await self.command(host, "hand")
        if not self.table:
            self.evidence.counts["not_opened"] += 1
            await asyncio.sleep(_MOVES_BEFORE_RETRY * self.habits.pause)

    async def _move(self) -> None:
        await asyncio.sleep(self._next_move_at - time.monotonic())
        eager = [panel for panel in self.panels.values() if panel.moves and not panel.awaited]
        movers = eager if eager and self.dice.random() < _OUT_OF_TURN else self.awaited
        if not movers:
            return
        # From when it was due, so that the time which a move takes does not slow the table.
        began = max(self._next_move_at, time.monotonic() - self.habits.pause)
        self._next_move_at = began + self.habits.pause * self.dice.uniform(0.5, 1.5)
        panel: Screen | None = self.dice.choice(movers)
        assert panel
        person, ticket = panel.message.viewer, panel.ticket
        assert person
        for _ in range(_MOST_STEPS):
            if not (panel and panel.moves and panel.ticket == ticket):
                return
            if await self.use(panel, self.dice.choice(panel.moves)):
                if self.dice.random() < self.habits.lookups:
                    await self._read_figures()
                return
            await asyncio.sleep(self.habits.step)
            panel = self.panels.get(person)

    async def _fetch_hands(self, people: Sequence[User]) -> None:
        """From a ping or the board; or by command, which also tells them if the table is no more."""
        if not await self._way_in_comes():
            await self.command(people[0], "table")
        for person in people:
            before = self.panels.get(person)
            if source := self._way_in():
                # On a board in play, Join would take a computer's seat.
                first, second = ("join", "hand") if source.kind == "ping" else ("hand", "join")
                await self.use(source, source.actions.get(first) or source.actions[second], person)
            if self.panels.get(person) is before:
                answer = await self.command(person, "hand")
                if answer and not answer.loading and Screen.of(answer).is_dead_end:
                    self.leave_table()
                    return

    def _way_in(self) -> Screen | None:
        return next(iter(self._public("ping", self.table)), self.board)

    async def _way_in_comes(self) -> bool:
        deadline = time.monotonic() + self.habits.patience
        while self.table and not self._way_in() and time.monotonic() < deadline:
            self._news.clear()
            await self._hear_news()
        return self._way_in() is not None or not self.table

    async def _hear_news(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(self.habits.patience):
                await self._news.wait()
        return self._news.is_set()

    def _public(self, kind: str, table: int) -> list[Screen]:
        return [screen for screen in self.public.values() if screen.kind == kind and screen.table == table]

    def _see_public(self, screen: Screen, change: Change) -> None:
        self.public.pop(change.message.id, None)
        if screen.kind in ("board", "ping"):
            self.public[change.message.id] = screen
        if len(self._public("board", screen.table)) > 1:
            self.evidence.second_boards.append(screen.table)
        if change.kind == "create":
            self.evidence.results[screen.table] += "replay" in screen.actions
        if screen.kind == "board" and screen.table == self.table:
            self.staleness.board(change.at)
        if change.kind == "create" and screen.table == self.table:
            self._news.set()
