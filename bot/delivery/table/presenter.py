"""Keeps one table's messages in step with it, and all presenters in step with the registry."""

from collections.abc import Iterable, Iterator

import discord

from bot.delivery.api.message_updater import MessageUpdater
from bot.delivery.reply import Reply
from bot.delivery.services import Delivery
from bot.delivery.table.attention import Attention
from bot.delivery.table.board import Board
from bot.delivery.table.panel import Panel
from bot.delivery.table.pings import Pings
from bot.delivery.table.posts import Channel, Occasion
from bot.screens.components.ids import control
from engine.table.table import Table

# A busy table is redrawn after a restart anyway, so only a quiet one notes that it is up to date.
_QUIET_AFTER = 60
_ENDED_AFTER = 6


class Presenter:
    def __init__(self, delivery: Delivery, table: Table, posts: str) -> None:
        self.table = table
        self._delivery = delivery
        self._panels: dict[int, Panel] = {}
        self.channel = Channel(delivery, table, posts)
        self._attention = Attention()
        self.pings = Pings(self.channel, self._attention, self._is_reachable)
        self.board = Board(self.channel, self.pings.changed)
        self._marker = MessageUpdater(delivery.clock, table.id, self._mark_shown)
        self._changed_at = 0.0
        self._outline: object = None

    @property
    def is_idle(self) -> bool:
        return (
            self._is_delivered
            and self._marker.is_idle
            and all(panel.is_idle for panel in self._panels.values())
        )

    def panel(self, user_id: int) -> Panel:
        if user_id not in self._panels:
            self._panels[user_id] = Panel(self._delivery, self.table, user_id)
        return self._panels[user_id]

    def has_live_panel(self, user_id: int) -> bool:
        return user_id in self._panels and self._panels[user_id].is_live

    def table_changed(self) -> None:
        """A pass that leaves its window open redraws nothing, so no edit's timing can betray it."""
        table, info = self.table, self.table.info
        outline = (
            table.public,
            info.seats,
            info.status,
            info.paused,
            info.motion,
            table.deadline,
            table.closes_at,
        )
        redraw, self._outline = table.public is None or outline != self._outline, outline
        self.changed(redraw)

    def changed(self, redraw: bool = True) -> None:
        self._changed_at = self._delivery.clock.monotonic()
        if redraw:
            for panel in self._panels.values():
                panel.changed()
            self.board.changed()
        self.pings.changed()
        self.channel.sweep()
        self._marker.schedule(self._quiet_time)

    def show_ending(self) -> None:
        """For a table that ended while the bot was shut out, and whose board still looks live."""
        self.channel.reopen()
        self.changed()

    def call(self, occasion: Occasion) -> None:
        """Ping, once, those with a seat in this lobby who are not at the table."""
        if self.table.info.status == "lobby":
            self.channel.posts.call_due = occasion
            self.pings.changed()

    def heard_from(self, reply: Reply) -> None:
        """Any click or command about this table."""
        table, user_id = self.table, reply.interaction.user.id
        self.channel.may_attach = reply.may_attach
        if reply.channel_id == table.info.channel_id or self.has_live_panel(user_id):
            asked = table.public.asked if table.public else ()
            shared = len(asked) > 1 and table.info.seat_of(user_id) in asked
            self._attention.clicked(user_id, self._delivery.clock.monotonic(), shared)
        source = reply.interaction.message
        if source and not source.flags.ephemeral and reply.channel_id == table.info.channel_id:
            self._sweep_if_stray(source)

    def forget(self, user_id: int) -> None:
        self._attention.forget(user_id)
        if panel := self._panels.pop(user_id, None):
            panel.close()

    def _sweep_if_stray(self, message: discord.Message) -> None:
        """A live-looking board or ping of this table that it has lost track of, as after a long outage.

        It is known by its own buttons, so no result and no other table's message is ever taken for one.
        """
        posts = self.channel.posts
        if message.id in (*posts.standing, *posts.litter):
            return
        live = {control(action, self.table.id) for action in ("hand", "join")}
        looks_live = not live.isdisjoint(_custom_ids(message.components))
        if looks_live and self.board.updater.is_idle and not self.pings.is_sending:
            self.channel.discard(message.id)

    def _is_reachable(self, user_id: int) -> bool:
        return user_id in self._panels and self._panels[user_id].is_reachable

    @property
    def _quiet_time(self) -> float:
        return _QUIET_AFTER if self.table.info.is_open else _ENDED_AFTER

    @property
    def _is_delivered(self) -> bool:
        return self.board.is_idle and self.pings.updater.is_idle and self.channel.is_idle

    async def _mark_shown(self) -> None:
        wait = self._changed_at + self._quiet_time - self._delivery.clock.monotonic()
        if wait > 1 or not self._is_delivered:
            self._marker.schedule(max(wait, self._quiet_time, self.pings.due_in + 1))
        else:
            await self.channel.save(shown=self.table.info.version)


def _custom_ids(components: Iterable[object]) -> Iterator[str]:
    for part in components:
        if isinstance(part, discord.Button) and part.custom_id:
            yield part.custom_id
        yield from _custom_ids(getattr(part, "children", ()))
        if isinstance(part, discord.SectionComponent):
            yield from _custom_ids([part.accessory])


class Presenters:
    """The registry's audience."""

    def __init__(self, delivery: Delivery) -> None:
        self._delivery = delivery
        self._presenters: dict[int, Presenter] = {}

    def of(self, table: Table) -> Presenter:
        return self._presenters[table.id]

    def arrived(self, table: Table, posts: str, redraw: bool) -> None:
        presenter = self._presenters[table.id] = Presenter(self._delivery, table, posts)
        if table.info.is_open:
            self._delivery.painter.warm(table.info.rules)
        if redraw:
            presenter.changed()

    def changed(self, table: Table) -> None:
        self._presenters[table.id].table_changed()

    def forget(self, user_id: int) -> None:
        for presenter in self._presenters.values():
            presenter.forget(user_id)
        self._delivery.painter.forget_names()

    def release(self, table: Table) -> bool:
        if not self._presenters[table.id].is_idle:
            return False
        del self._presenters[table.id]
        return True
