"""One person's interaction with one table: the steps that commands and clicks have in common."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from bot.app import App
from bot.delivery.permissions import require_membership, require_permissions
from bot.delivery.reply import Reply, explain
from bot.delivery.table.presenter import Presenter
from bot.screens.play.controls import resting
from bot.screens.play.steps import START, BadControl, Step
from bot.screens.scene import RECENT_EVENTS, Scene
from data.errors import Refusal
from engine.language import tr
from engine.table.actions import seating
from engine.table.table import Table


@dataclass
class Context:
    app: App
    reply: Reply
    found: Table | None = None
    action: str = ""
    detail: str = ""
    values: Sequence[str] = ()
    fields: dict[str, str] = field(default_factory=dict)  # a form's fields

    @property
    def table(self) -> Table:
        if self.found is None:
            raise Refusal(tr("That table is gone. Start a new one with the start command."))
        return self.found

    @property
    def presenter(self) -> Presenter:
        return self.app.presenters.of(self.table)

    @property
    def seat(self) -> int | None:
        return self.table.info.seat_of(self.reply.user.id)

    @property
    def value(self) -> str:
        if len(self.values) != 1:
            raise BadControl
        return self.values[0]

    def scene(self, events: int | None = RECENT_EVENTS) -> Scene:
        return Scene.of(self.table, self.seat, events)

    def slow_read(self) -> AbstractContextManager[None]:
        """Around a read that grows with a server or a game. Each user waits for one at a time."""
        again = tr("I am still looking up what you last asked for. Try again once it has come.")
        return self.app.slow_reads.place(self.reply.user.id, again)

    def require_seat(self) -> int:
        seat, info = self.seat, self.table.info
        if seat is not None:
            return seat
        if info.status == "lobby":
            raise Refusal(tr("You have no seat at this table yet. Press Join on the board."))
        if info.knows(self.reply.user.id):
            raise Refusal(tr("You have left this game. You can follow it on the board."))
        raise Refusal(
            tr("You are not playing at this table, so you have no hand. You can follow it on the board.")
        )

    async def arrive(self) -> None:
        """A player's click resumes a table that a fault has paused, or learns what is still wrong."""
        table, reply, presenter = self.table, self.reply, self.presenter
        reply.table_id = table.id
        presenter.heard_from(reply)
        if not table.info.is_open or self.action in ("end", "leave", "agree"):
            return
        if not presenter.channel.is_writable:
            require_permissions(reply.interaction, thread=reply.channel_id != table.info.channel_id)
            if reply.channel_id == table.info.channel_id:
                await require_membership(reply)
            presenter.channel.reopen()
            presenter.changed()
        if table.info.paused in ("error", "permission") and self.seat is not None:
            await table.change(seating.resume, reply.user)

    async def on_panel(self, work: Callable[[], Awaitable[Step | None]] | None = None) -> None:
        """Do something, and answer with the panel. On a panel, a refusal is drawn into it."""
        had_seat = self.seat is not None
        if not had_seat and work:
            await work()  # it gives them a seat, or refuses
            work = None
        self.require_seat()
        panel, notice = self.presenter.panel(self.reply.user.id), None
        step = resting(self.action, self.detail) if self.reply.on_private_message else START
        with panel.clicked():
            try:
                step = (await work() if work else None) or step
            except Refusal as refusal:
                if not self.reply.on_private_message:
                    raise
                notice = explain(refusal)
            await panel.answer(self.reply, step, notice)

    async def on_board_or_panel(self, work: Callable[[], Awaitable[None]]) -> None:
        """For a button that both have. On the board it opens no second panel."""
        user_id = self.reply.user.id
        if self.reply.on_private_message or not self.presenter.has_live_panel(user_id):
            await self.on_panel(work)
            return
        with self.presenter.panel(user_id).clicked():
            await work()
        await self.reply.done()


Handler = Callable[[Context], Awaitable[None]]
