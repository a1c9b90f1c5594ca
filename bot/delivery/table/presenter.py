"""Keeps one table's messages in step with it, and all presenters in step with the registry."""

from contextlib import AbstractContextManager, nullcontext

import discord

from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.api.message_updater import MessageUpdater
from bot.delivery.channel import MOST_TRIES
from bot.delivery.clicked_message import button_ids
from bot.delivery.reply import Reply
from bot.delivery.services import Delivery
from bot.delivery.table.attention import Attention
from bot.delivery.table.board import Board
from bot.delivery.table.panel import Panel, PanelsByMessage
from bot.delivery.table.pings import Pings
from bot.delivery.table.posts import Channel
from bot.delivery.throttles.budget import DELETION
from bot.screens.components.ids import control
from engine.table.table import Table

# After this many seconds without a change, a table stores that its messages are up to date. A busier one
# does not bother, and is redrawn after a restart.
_QUIET_AFTER = 60
_ENDED_AFTER = 6
# Buttons are unreliable in an archived thread, so one with a result stays open for a rematch or a review.
_RESULT_STANDS_FOR = 15 * 60


class Presenter:
    """Shows one table in Discord: its board, its pings and each player's panel.

    The registry tells it of each change through `Presenters`, and handlers tell it of each click.
    """

    def __init__(self, delivery: Delivery, table: Table, posts: str, by_message: PanelsByMessage) -> None:
        self.table = table
        self._delivery, self._by_message = delivery, by_message
        self._panels: dict[int, Panel] = {}
        self.channel = Channel(delivery, table, posts)
        self._attention = Attention()
        self.pings = Pings(self.channel, self._attention, self._panels)
        self.board = Board(self.channel, self.pings.changed)
        self._finisher = MessageUpdater(delivery.clock, table.id, self._finish_when_quiet)
        self._changed_at = 0.0
        self._outline: object = None
        self.has_successor = False  # whether a later table has opened in its thread

    @property
    def is_idle(self) -> bool:
        return (
            self._is_delivered
            and self._finisher.is_idle
            and all(panel.is_idle for panel in self._panels.values())
        )

    def panel(self, user_id: int) -> Panel:
        if user_id not in self._panels:
            self._panels[user_id] = Panel(self._delivery, self.table, user_id, self._by_message)
        return self._panels[user_id]

    def has_live_panel(self, user_id: int) -> bool:
        return user_id in self._panels and self._panels[user_id].is_live

    def table_changed(self) -> None:
        """Redraw only if something public has changed. An edit after a pass would tell who has passed."""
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
        self._finisher.schedule(self._quiet_time)

    def show_ending(self) -> None:
        """For a table that ended while the bot was shut out, and whose board still looks live."""
        self.channel.reopen()
        self.changed()

    def heard_from(self, reply: Reply) -> None:
        """Any click or command about this table."""
        table, user_id = self.table, reply.interaction.user.id
        self.channel.may_attach = reply.may_attach
        if reply.channel_id == table.info.channel_id or table.info.private or self.has_live_panel(user_id):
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
        """Delete the clicked message if it is a board or ping of this table whose id a crash has lost.

        It is recognised by its buttons, so a result or another table's message is never taken for one.
        """
        posts = self.channel.posts
        if message.id in (*posts.standing, *posts.to_delete):
            return
        live = {control(action, self.table.id) for action in ("hand", "join")}
        looks_live = not live.isdisjoint(button_ids(message))
        if looks_live and self.board.updater.is_idle and not self.pings.is_sending:
            self.channel.discard(message.id)

    @property
    def _quiet_time(self) -> float:
        info = self.table.info
        if info.is_open:
            return _QUIET_AFTER
        return _RESULT_STANDS_FOR if info.own_thread and info.has_result else _ENDED_AFTER

    @property
    def _is_delivered(self) -> bool:
        return self.board.updater.is_idle and self.pings.updater.is_idle and self.channel.is_idle

    async def _finish_when_quiet(self) -> None:
        wait = self._changed_at + self._quiet_time - self._delivery.clock.monotonic()
        if wait > 1 or not self._is_delivered:
            self._finisher.schedule(max(wait, self._quiet_time, self.pings.due_in + 1))
            return
        info = self.table.info
        if info.own_thread and not info.is_open and not self.has_successor and self.channel.is_writable:
            await self._archive_thread()
        await self.channel.save(shown=info.version)

    async def _archive_thread(self) -> None:
        """If Discord refuses, it archives the thread by itself after a week."""
        delivery, info = self._delivery, self.table.info
        open_tables = await delivery.store.open_in(info.guild_id)
        if any(other.channel_id == info.channel_id and not other.private for other in open_tables):
            return
        try:
            if await delivery.budget.turn(DELETION, lambda: not self.has_successor):
                await delivery.api.archive_thread(info.channel_id)
        except Undelivered as failure:
            if failure.failure_kind is FailureKind.DOUBTFUL and self._finisher.failures < MOST_TRIES:
                raise


class Presenters:
    """The presenters of all loaded tables. The registry tells it when one is loaded, changes or may go."""

    def __init__(self, delivery: Delivery) -> None:
        self._delivery = delivery
        self._presenters: dict[int, Presenter] = {}
        self._by_message = PanelsByMessage()

    def of(self, table: Table) -> Presenter:
        return self._presenters[table.id]

    def holding_panel(self, reply: Reply) -> AbstractContextManager[None]:
        """If a click is on a live panel, keep other edits off that message until the click is answered."""
        panel = self._by_message.get(reply.private_message_id or 0)
        return panel.clicked(reply) if panel and panel.is_on(reply.private_message_id) else nullcontext()

    def arrived(self, table: Table, posts: str, redraw: bool) -> None:
        if table.info.own_thread and table.info.is_open:
            for earlier in self._presenters.values():
                earlier.has_successor |= earlier.table.info.channel_id == table.info.channel_id
        presenter = self._presenters[table.id] = Presenter(self._delivery, table, posts, self._by_message)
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
