"""The people of one channel, who play one game after another."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from benchmarks.loopback import Change, Control, Interaction, Message, Upload, User

from . import pastimes
from .evidence import Click, Sight
from .screens import WARNING, Screen, intent
from .staleness import Staleness
from .visitor import Habits as Habits
from .visitor import Visitor

_OUT_OF_TURN = 0.05
_MOST_STEPS = 8
_PAGES = ("log:", "replay:", "record:", "review:")  # which only a made-up click asks for in this way
_MOVES_BEFORE_RETRY = 6  # how long those who are turned away wait
_MOST_OPENINGS = 5  # one member may open only so many tables in ten minutes


@dataclass(eq=False)
class Party(Visitor):
    """The people who play together in one channel. The first opens each game, with these start `options`."""

    people: Sequence[User]
    options: dict[str, int | str | Upload]
    new_person: Callable[[], User] = field(repr=False)

    def __post_init__(self) -> None:
        self.everyone = set(self.people)  # with those who have made way for newcomers
        self.table = 0
        self.games = self.moves = 0
        self.last_game = False
        self.resuming = False  # whether their table was stored before they came
        self.panels: dict[User, Screen] = {}
        self.public: dict[int, Screen] = {}
        self.old_panels: deque[Screen] = deque(maxlen=20 if self.habits.watchful else 0)
        self.staleness = Staleness(self.evidence, has_board=not self.is_private)
        self._ended: deque[int] = deque(maxlen=8)
        self.result: Screen | None = None  # of their last game, until they open the next
        self._news = asyncio.Event()
        self._next_move_at = 0.0
        self._openings = 0
        self._stirred_at: dict[User, float] = {}  # when each last clicked, or got new buttons
        self._pastimes: set[asyncio.Task[object]] = set()

    @property
    def is_private(self) -> bool:
        return bool(self.options.get("private"))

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
        try:
            while not self.is_done:
                await self.step()
        finally:
            for pastime in self._pastimes:
                pastime.cancel()

    async def step(self) -> None:
        """Do the next sensible thing, or wait a while for news."""
        self._news.clear()
        if not self.table:
            await self._begin_game()
        elif away := [panel for panel in self.panels.values() if "back" in panel.actions]:
            await self.use(away[0], away[0].actions["back"])
        elif offered := [panel for panel in self.panels.values() if self._wants_standing_answers(panel)]:
            await pastimes.leave_standing_answers(self, offered[0])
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
        held = self.panels.get(change.viewer) if change.viewer else None
        is_no_panel = change.kind == "delete" or screen.kind == "other"
        if change.viewer and held and held.message.id == change.message.id and is_no_panel:
            del self.panels[change.viewer]
            self._news.set()
        if change.kind == "delete":
            self.public.pop(change.message.id, None)
            return
        # A public message with no controls could still give a hand away.
        if self.habits.watchful and (about := screen.table or (not change.viewer and self.table)):
            evidence.saw(about, Sight.of(self.game, screen))
        if not screen.table:
            return
        evidence.tables.add(screen.table)
        if screen.kind == "ending" and "replay" in screen.actions and change.viewer in (None, self.people[0]):
            self.result = screen if self.table in (0, screen.table) else None
        if change.viewer is None:
            if self.is_private:
                evidence.private_games_shown.append(screen.table)
            self._see_public(screen, change)
        if screen.kind == "ending" and screen.table not in self._ended:
            self._ended.append(screen.table)
            self.games += "replay" in screen.actions
            evidence.counts["games"] += "replay" in screen.actions
            evidence.counts["private_games"] += self.is_private
            if screen.table == self.table:
                self.leave_table()
        elif screen.kind in ("panel", "lobby") and change.viewer and screen.table not in self._ended:
            if screen.table != self.table:
                self.leave_table()
                self.table = screen.table
            if not held or held.ticket != screen.ticket:
                self._stirred_at[change.viewer] = change.at
            self.panels[change.viewer] = screen
            self.old_panels.append(screen)
            self.staleness.panel(screen, change.at)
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
        if self.habits.reaction and intent(self.game, control.custom_id, values or ()):
            await asyncio.sleep(self._stirred_at.get(person, 0) + self.habits.reaction - time.monotonic())
        self._stirred_at[person] = time.monotonic()
        if values is None:
            sent = self.discord.click(person, screen.message, control)
        else:
            sent = self.discord.select(person, screen.message, control, values)
        return await self.follow(sent, control.custom_id, values or ())

    async def follow(self, sent: Interaction, custom_id: str, values: Sequence[str] = ()) -> bool:
        meant = intent(self.game, custom_id, values)
        if meant is None:
            answer = await self.answer(sent)
            if answer and custom_id.startswith(_PAGES):
                pastimes.keep_page(self, int(custom_id.split(":")[1]), answer)
            return False
        click = Click(sent.user.id, meant)
        self.evidence.clicks[int(custom_id.split(":")[1])].append(click)
        self.staleness.moved(sent.user, sent.at)
        ack = await sent
        if ack.type in (4, 7) and ack.message:
            self._judge(click, ack.message, at_once=True)
        elif sent.late_answer:
            sent.late_answer.add_done_callback(lambda late: self._judge(click, late.result(), at_once=False))
        await self.answer(sent)
        return click.accepted

    def _judge(self, click: Click, message: Message, at_once: bool) -> None:
        answer, meant = Screen.of(message), click.intent
        # Picked cards may be only a step, and a late edit only a redraw. Then the question stands.
        is_whole = at_once and meant.targets is not None
        if WARNING not in message.text and not answer.is_dead_end and answer.kind in ("panel", "ending"):
            click.accepted = is_whole or answer.ticket != meant.ticket
        self.moves += click.accepted
        self.evidence.counts["moves"] += click.accepted

    def refused(self, person: User, answer: Screen) -> None:
        if answer.is_dead_end:
            self.panels.pop(person, None)  # it is no use, so they will ask for another

    def _wants_standing_answers(self, panel: Screen) -> bool:
        viewer = panel.message.viewer
        return (
            "standing" in panel.actions and (panel.table, viewer and viewer.id) not in self.evidence.standing
        )

    async def open(self, inviting: bool = False) -> None:
        host, *friends = self.people
        named = {f"friend{number}": friend for number, friend in enumerate(friends, 1) if inviting}
        await self.command(host, "start", **self.options, **named)
        self.evidence.counts["invitations"] += len(named) * bool(self.table)
        if not self.table:  # one may stand already
            await self.command(host, "hand")

    def unanswered(self, panels: Sequence[Screen]) -> bool:
        """Whether nobody has yet clicked a move for the question of any of these panels."""
        clicked = {click.intent.ticket for click in self.evidence.clicks[self.table]}
        return not any(panel.ticket in clicked for panel in panels)

    async def _begin_game(self) -> None:
        result, self.result = self.result, None
        if result:
            self._after_the_game(result)
            if self._openings >= _MOST_OPENINGS:
                self._make_way()
                result = None
        if self.games:
            await asyncio.sleep(self.habits.pause)  # over the result
        host = self.people[0]
        self._openings += 1
        if self.resuming:
            await self.command(host, "table")
            for person in self.people:
                await self.command(person, "hand")
            self.resuming = False
        elif result and self.dice.random() < self.habits.rematches:
            await self.use(result, result.actions["rematch"], host)
            self.evidence.counts["rematches"] += bool(self.table)
        else:
            await self.open(inviting=self.dice.random() < self.habits.invitations)
        if not self.table:
            self.evidence.counts["not_opened"] += 1
            await asyncio.sleep(_MOVES_BEFORE_RETRY * self.habits.pause)

    def _after_the_game(self, result: Screen) -> None:
        """These go on beside the next game."""
        person = result.message.viewer or self.dice.choice(self.people)
        chances = {
            partial(pastimes.read_review, self, result, person): self.habits.reviews,
            partial(pastimes.try_puzzle, self, person): self.habits.puzzles,
        }
        for pastime, chance in chances.items():
            if self.dice.random() < chance:
                self._pastimes.add(task := asyncio.create_task(pastime()))
                task.add_done_callback(self._pastimes.discard)

    def _make_way(self) -> None:
        """Newcomers take over, so that a party which plays fast stays within the limits on one member."""
        self.people = [self.new_person() for _ in self.people]
        self.everyone.update(self.people)
        self._openings = 0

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
                    await pastimes.read_figures(self, self.dice.choice(self.people))
                if self.dice.random() < self.habits.logs and person in self.panels:
                    await pastimes.read_log(self, self.panels[person])
                return
            await asyncio.sleep(self.habits.step)
            panel = self.panels.get(person)

    async def _fetch_hands(self, people: Sequence[User]) -> None:
        """From a ping or the board; or by command, which also tells them if the table is no more."""
        if not self.is_private and not await self._way_in_comes():
            await self.command(people[0], "table")
        for person in people:
            before = self.panels.get(person)
            if source := self._way_in():
                # On a board in play, Join would take a computer's seat.
                await self.use(source, source.actions.get("hand") or source.actions["join"], person)
            if self.panels.get(person) is before:
                answer = await self.command(person, "hand")
                if answer and not answer.loading and Screen.of(answer).is_dead_end:
                    self.leave_table()
                    return

    def _way_in(self) -> Screen | None:
        """An invitation or a lobby's board, which give a seat; or else a ping or the board, for a hand."""
        sources = self._public("ping", self.table) + self._public("board", self.table)
        return min(sources, key=lambda source: "hand" in source.actions, default=None)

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
