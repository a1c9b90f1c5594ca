"""The one message that tells awaited players to look, and the sweeping up of those that are done."""

import math
from collections.abc import Mapping

from bot.delivery.budget import DELETION, PING
from bot.delivery.courier import Courier
from bot.delivery.panels import Panel
from bot.delivery.posts import Channel
from bot.delivery.wire import Parcel, Trouble, Undelivered
from bot.screens.parts import note
from bot.screens.ping import ping
from bot.screens.scene import Scene

_JUST_CLICKED = 20
# A lone player has no clock, and a round of computers takes longer than 20 s.
_LONE_PATIENCE = 5 * 60
_MOST_FAILURES = 8


class Pings:
    def __init__(self, channel: Channel, panels: Mapping[int, Panel]) -> None:
        self._channel, self._table, self._delivery, self._panels = (
            channel,
            channel.table,
            channel.delivery,
            panels,
        )
        self.courier = Courier(self._delivery.clock, self._table.id, self._deliver)
        self.sweeper = Courier(self._delivery.clock, self._table.id, self._sweep)
        self._question: int | None = None
        self._due = 0.0
        self._in_doubt: tuple[int, str] | None = None  # the question and nonce of a ping that may exist

    @property
    def is_sending(self) -> bool:
        return self._in_doubt is not None

    @property
    def due_in(self) -> float:
        return 0 if self._question is None else self._due - self._delivery.clock.now()

    def changed(self) -> None:
        question, posts = self._open_question(), self._channel.posts
        if question != self._question:
            self._question = question
            self.courier.cancel()
            if question is not None:
                self._due = self._delivery.clock.now() + self._delay()
        if posts.pinged_for not in (None, question):
            posts.litter += [posts.ping] if posts.ping else []
            posts.ping = posts.pinged_for = None
        if self._in_doubt and self._in_doubt[0] != question:
            self.courier.poke()
        elif question is not None and posts.pinged_for is None:
            self.courier.poke(self._due - self._delivery.clock.now())
        if posts.litter:
            self.sweeper.poke()

    def _seats(self) -> list[int]:
        """Everyone who was asked, since naming only the silent would tell who has passed."""
        table, info = self._table, self._table.info
        if info.status != "playing" or info.paused or table.public is None:
            return []
        asked = table.public.asked if len(info.humans) > 1 else table.awaited()
        return [seat for seat in asked if info.seats[seat].holder == "present"]

    def _open_question(self) -> int | None:
        return self._table.public.question if self._table.public and self._seats() else None

    def _delay(self) -> float:
        now, deadline = self._delivery.clock.now(), self._table.countdown.shown
        recently: float = _JUST_CLICKED if deadline else _LONE_PATIENCE
        if self._delivery.budget.is_crowded:
            # A ping costs two requests, so anyone with a live panel gets the chance to answer without one.
            recently = math.inf
        panels = [self._panels.get(self._table.info.seats[seat].user_id or 0) for seat in self._seats()]
        if not all(panel and panel.is_watched(now - recently) for panel in panels):
            return 0
        return (deadline - now) / 3 if deadline else _LONE_PATIENCE

    async def _deliver(self) -> None:
        channel = self._channel
        if channel.is_writable and self.courier.failures < _MOST_FAILURES:
            await channel.guarded(self._send())
        else:
            self._in_doubt = None
        await channel.save()

    async def _send(self) -> None:
        channel, posts, delivery = self._channel, self._channel.posts, self._delivery
        if self._in_doubt and self._in_doubt[0] != self._question:
            # The same nonce finds the ping if it exists, and pings nobody if it does not.
            await delivery.budget.turn(DELETION)
            posts.litter.append(await delivery.wire.send(channel.id, Parcel(note("…")), self._in_doubt[1]))
            self._in_doubt = None
            self.changed()
            return
        question = self._question
        if question is None or posts.pinged_for is not None:
            return
        if delivery.clock.now() < self._due - 0.01:
            self.changed()
            return
        if not await delivery.budget.turn(PING, lambda: question == self._question):
            return
        seats, due = self._seats(), self._due
        message = ping(
            Scene.of(self._table, None, 0), [self._table.info.seats[seat].user_id or 0 for seat in seats]
        )
        self._in_doubt = question, channel.nonce(f"p{question}.{posts.pings}")
        try:
            posts.ping = await delivery.wire.send(channel.id, Parcel(message), self._in_doubt[1])
        except Undelivered as failure:
            if failure.trouble is not Trouble.DOUBTFUL:
                self._in_doubt = None
            raise
        self._in_doubt, posts.pinged_for, posts.pings = None, question, posts.pings + 1
        delivery.metrics.delivered("ping", delivery.clock.now() - due)
        for seat in seats:
            self._table.reached(seat, question)
        self.changed()

    async def _sweep(self) -> None:
        channel, posts = self._channel, self._channel.posts
        while posts.litter and channel.is_writable:
            message_id = posts.litter[0]
            if message_id not in (posts.board, posts.ping, posts.result):
                await self._delivery.budget.turn(DELETION)
                try:
                    await self._delivery.wire.delete(channel.id, message_id)
                except Undelivered as failure:
                    retry = failure.trouble in (Trouble.DOUBTFUL, Trouble.SEALED)
                    if retry and self.sweeper.failures < _MOST_FAILURES:
                        raise
            posts.litter.remove(message_id)
        await channel.save()
