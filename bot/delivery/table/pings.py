"""Sends a table's pings, and deletes those that are no longer needed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.delivery.api.message_updater import MessageUpdater
from bot.delivery.channel import GONE, MOST_TRIES
from bot.delivery.table.attention import Attention
from bot.delivery.table.calls import DEAL, Call, standing_calls
from bot.delivery.table.panel import Panel
from bot.delivery.table.posts import Channel
from bot.delivery.throttles.budget import PING
from bot.screens.play.ping import table_opened
from bot.screens.scene import Scene

_ALERT = "alert"
_SOON_ENOUGH = 0.01  # seconds


@dataclass(slots=True)
class _Unsent:
    """A ping that is waiting to go. A question's users are fixed as it opens, before anyone has answered."""

    call: Call
    users: list[int]
    due: float
    after_grace: bool = False


class Pings:
    """Keeps one message in the channel for each of the table's `standing_calls`. Its presenter owns it.

    Questions, reminders, invitations and alerts are all sent this way, one request at a time.
    """

    def __init__(self, channel: Channel, attention: Attention, panels: Mapping[int, Panel]) -> None:
        self._channel, self._table, self._delivery = channel, channel.table, channel.delivery
        self._attention, self._panels = attention, panels
        self.updater = MessageUpdater(self._delivery.clock, self._table.id, self._deliver)
        self._unsent: dict[str, _Unsent] = {}
        self._in_doubt: tuple[str, str] | None = None  # the key and nonce of a ping that may have arrived
        self._to_alert: Sequence[int] = ()

    @property
    def is_sending(self) -> bool:
        return self._in_doubt is not None

    @property
    def due_in(self) -> float:
        now = self._delivery.clock.monotonic()
        return min((ping.due - now for ping in self._unsent.values()), default=0)

    def alert(self, user_ids: Sequence[int]) -> None:
        """Tell these members that the lobby is open."""
        self._to_alert = user_ids
        self.changed()

    def changed(self) -> None:
        posts, calls = self._channel.posts, standing_calls(self._table)
        if self._table.info.status == "lobby" and (self._to_alert or _ALERT in posts.pinged):
            calls[_ALERT] = Call(self._to_alert, table_opened)
        for key in posts.pinged.keys() - calls.keys():
            self._channel.discard(posts.pinged.pop(key))
        earlier = self._unsent
        self._unsent = {
            key: earlier.get(key) or self._plan(call)
            for key, call in calls.items()
            if key not in posts.pinged
        }
        for key, ping in self._unsent.items():
            ping.users = [user for user in ping.users if user in calls[key].users]
        if earlier.keys() != self._unsent.keys():
            self.updater.cancel()
        if self._in_doubt and self._in_doubt[0] not in self._unsent:
            self.updater.schedule()
        elif self._next():
            self.updater.schedule(self.due_in)

    def _plan(self, call: Call) -> _Unsent:
        clock, deadline = self._delivery.clock, self._table.deadline
        now = clock.monotonic()
        if call.whom != "question":
            return _Unsent(call, [*call.users], now)
        left = None if deadline is None else deadline - clock.now()
        plan = self._attention.plan(call.users, now, left, self._has_panel, self._delivery.budget.is_crowded)
        return _Unsent(call, [*plan.users], now + plan.delay, after_grace=plan.delay > 0)

    def _has_panel(self, user_id: int) -> bool:
        return user_id in self._panels and self._panels[user_id].is_reachable

    def _next(self) -> str | None:
        """The key of the ping to send first. All but a question's wait for the board, to come beneath it."""
        key = min(self._unsent, key=lambda key: (key != DEAL, self._unsent[key].due), default=None)
        if key and self._unsent[key].call.whom != "question" and self._channel.posts.board is None:
            return None
        return key

    async def _deliver(self) -> None:
        channel = self._channel
        may_try = channel.is_writable and self.updater.failures < MOST_TRIES
        if not (may_try and await channel.guarded(self._send_next())):
            refused, self._in_doubt = self._in_doubt, None
            if refused and may_try and channel.is_writable:
                channel.posts.pinged[refused[0]] = GONE  # Discord finds it invalid, as AutoMod may a name
                self.changed()
        await channel.save()

    async def _send_next(self) -> bool:
        """Returns True, so that the caller can tell it from the None of a refused request."""
        if self._in_doubt and self._in_doubt[0] not in self._unsent:
            await self._channel.take_back(self._in_doubt[1])
            self._in_doubt = None
        elif key := self._in_doubt[0] if self._in_doubt else self._next():
            ping = self._unsent[key]
            self._spare_the_attentive(ping)
            if not ping.users:
                self._channel.posts.pinged[key] = GONE
            elif ping.due - self._delivery.clock.monotonic() <= _SOON_ENOUGH:
                await self._send(key, ping)
        self.changed()
        return True

    def _spare_the_attentive(self, ping: _Unsent) -> None:
        public, now = self._table.public, self._delivery.clock.monotonic()
        if ping.call.whom == "absent" and not self._in_doubt:
            ping.users = [user for user in ping.users if not self._attention.is_watching(user, now)]
        elif ping.after_grace and ping.users and public and public.phase == "turn":
            # They are in the middle of their turn. In a window, such clicks would give an answer away.
            ping.due = max(ping.due, now + self._attention.busy_for(ping.users[0], now))

    async def _send(self, key: str, ping: _Unsent) -> None:
        channel, posts, delivery = self._channel, self._channel.posts, self._delivery
        if not await delivery.budget.turn(PING, lambda: self._unsent.get(key) is ping and bool(ping.users)):
            return
        users, public = ping.users, self._table.public
        self._in_doubt = key, channel.nonce(f"p{posts.pings}.{key}")
        posts.pinged[key] = await channel.post(
            lambda: ping.call.draw(Scene.of(self._table, None, 0), users), self._in_doubt[1]
        )
        self._in_doubt, posts.pings = None, posts.pings + 1
        now = delivery.clock.monotonic()
        delivery.metrics.delivered("ping", now - ping.due)
        if ping.after_grace and len(ping.call.users) == 1:
            self._attention.needed_ping(users[0], now)
        if key == _ALERT:
            self._to_alert = ()
        if public and (key == DEAL or ping.call.whom == "question"):
            self._note_reached(users, public.question)

    def _note_reached(self, users: list[int], question: int) -> None:
        """Start their time. Whoever was just called to the deal needs no ping for its first question."""
        if first := self._unsent.get(f"q{question}"):
            first.users = [user for user in first.users if user not in users]
        for user in users:
            if (seat := self._table.info.seat_of(user)) is not None:
                self._table.reached(seat, question)
