"""The one message that tells awaited players to look, and the sweeping up of those that are done."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.api.message_updater import MessageUpdater
from bot.delivery.table.attention import Attention
from bot.delivery.table.calls import Calls
from bot.delivery.table.posts import Channel
from bot.delivery.throttles.budget import DELETION, PING
from bot.screens.play.ping import ping
from bot.screens.scene import Scene

_MOST_FAILURES = 8


@dataclass(slots=True)
class _Wanted:
    """The open question's ping. Whom it names is settled as the question opens, before anyone answers."""

    question: int
    users: list[int]
    due: float
    after_grace: bool


class Pings:
    def __init__(self, channel: Channel, attention: Attention, has_panel: Callable[[int], bool]) -> None:
        self._channel, self._table, self._delivery = channel, channel.table, channel.delivery
        self._attention, self._has_panel = attention, has_panel
        self._calls = Calls(channel, attention)
        self.updater = MessageUpdater(self._delivery.clock, self._table.id, self._deliver)
        self.sweeper = MessageUpdater(self._delivery.clock, self._table.id, self._sweep)
        self._wanted: _Wanted | None = None
        self._in_doubt: tuple[int, str] | None = None  # the question and nonce of a ping that may exist

    @property
    def is_sending(self) -> bool:
        return self._in_doubt is not None or self._calls.is_sending

    @property
    def due_in(self) -> float:
        return self._wanted.due - self._delivery.clock.monotonic() if self._wanted else 0

    def changed(self) -> None:
        posts, users = self._channel.posts, self._asked()
        question = self._table.public.question if self._table.public and users else None
        if question != self._question:
            self.updater.cancel()
            self._wanted = None if question is None else self._plan(question, users)
        elif self._wanted:
            self._wanted.users = [user for user in self._wanted.users if user in users]
        if posts.pinged_for not in (None, question):
            posts.litter += [posts.ping] if posts.ping else []
            posts.ping = posts.pinged_for = None
        self._calls.changed()
        if self._calls.is_due:
            if posts.board:  # so that the call comes beneath it
                self.updater.schedule()
        elif self._in_doubt and self._in_doubt[0] != question:
            self.updater.schedule()
        elif self._wanted and self._wanted.users and posts.pinged_for is None:
            self.updater.schedule(self.due_in)
        if posts.litter:
            self.sweeper.schedule()

    @property
    def _question(self) -> int | None:
        return self._wanted.question if self._wanted else None

    def _asked(self) -> list[int]:
        """Whether or not they have answered, since naming only the silent would tell who has passed."""
        table, info = self._table, self._table.info
        if info.status != "playing" or info.paused or table.public is None:
            return []
        seats = [
            info.seats[seat] for seat in (table.public.asked if len(info.humans) > 1 else table.awaited())
        ]
        return [seat.user_id for seat in seats if seat.holder == "present" and seat.user_id]

    def _plan(self, question: int, users: list[int]) -> _Wanted:
        clock, deadline = self._delivery.clock, self._table.deadline
        now, left = clock.monotonic(), None if deadline is None else deadline - clock.now()
        plan = self._attention.plan(users, now, left, self._has_panel, self._delivery.budget.is_crowded)
        return _Wanted(question, [*plan.users], now + plan.delay, after_grace=plan.delay > 0)

    async def _deliver(self) -> None:
        channel = self._channel
        if channel.is_writable and self.updater.failures < _MOST_FAILURES:
            if not await channel.guarded(self._send()):
                self._give_up()
        else:
            self._give_up()
        await channel.save()

    def _give_up(self) -> None:
        self._in_doubt = None
        self._calls.give_up()

    async def _send(self) -> bool:
        if self._calls.is_due:
            await self._call()
        elif self._in_doubt and self._in_doubt[0] != self._question:
            await self._channel.take_back(self._in_doubt[1])
            self._in_doubt = None
        elif self._wanted and self._wanted.users and self._channel.posts.pinged_for is None:
            self._spare_the_busy(self._wanted)
            if self.due_in <= 0.01:
                await self._ping(self._wanted)
        self.changed()
        return True

    async def _call(self) -> None:
        """The call to a deal stands for its first question's ping."""
        called, wanted = await self._calls.send(), self._wanted
        if wanted and called:
            self._reached([user for user in wanted.users if user in called], wanted.question)
            wanted.users = [user for user in wanted.users if user not in called]
            if not wanted.users:
                self._channel.posts.pinged_for = wanted.question

    def _spare_the_busy(self, wanted: _Wanted) -> None:
        """Someone in the midst of their turn's menus. In a window, such clicks would tell of an answer."""
        public, now = self._table.public, self._delivery.clock.monotonic()
        if wanted.after_grace and public and public.phase == "turn":
            wanted.due = max(wanted.due, now + self._attention.busy_for(wanted.users[0], now))

    async def _ping(self, wanted: _Wanted) -> None:
        channel, posts, delivery = self._channel, self._channel.posts, self._delivery
        if not await delivery.budget.turn(PING, lambda: wanted is self._wanted and bool(wanted.users)):
            return
        users, was_alone = wanted.users, len(self._asked()) == 1
        self._in_doubt = wanted.question, channel.nonce(f"p{wanted.question}.{posts.pings}")
        posts.ping = await channel.post(
            lambda: ping(Scene.of(self._table, None, 0), users), self._in_doubt[1]
        )
        self._in_doubt, posts.pinged_for, posts.pings = None, wanted.question, posts.pings + 1
        now = delivery.clock.monotonic()
        delivery.metrics.delivered("ping", now - wanted.due)
        if wanted.after_grace and was_alone:
            self._attention.needed_ping(users[0], now)
        self._reached(users, wanted.question)

    def _reached(self, users: list[int], question: int) -> None:
        for user in users:
            if (seat := self._table.info.seat_of(user)) is not None:
                self._table.reached(seat, question)

    async def _sweep(self) -> None:
        channel, posts = self._channel, self._channel.posts
        while posts.litter and channel.is_writable:
            message_id = posts.litter[0]
            if message_id not in posts.standing:
                await self._delivery.budget.turn(DELETION)
                try:
                    await self._delivery.api.delete(channel.id, message_id)
                except Undelivered as failure:
                    retry = failure.failure_kind in (FailureKind.DOUBTFUL, FailureKind.SEALED)
                    if retry and self.sweeper.failures < _MOST_FAILURES:
                        raise
            posts.litter.remove(message_id)
        await channel.save()
