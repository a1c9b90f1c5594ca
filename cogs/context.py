"""What every handler of a click or a command is given."""

import math
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractContextManager, asynccontextmanager
from dataclasses import dataclass, field

from bot import limits
from bot.app import App
from bot.delivery.permissions import needed_permissions, require_membership, require_permissions
from bot.delivery.reply import Reply, explain
from bot.delivery.table.panel import Panel
from bot.delivery.table.presenter import Presenter
from bot.screens.components.builders import Message
from bot.screens.play.steps import START, BadControl, Step
from bot.screens.scene import RECENT_EVENTS, Scene
from data.errors import Refusal
from engine.language import tr
from engine.table.actions import seating
from engine.table.table import Table


class TooSoon(Refusal):
    """For a move whose click `is_too_soon`."""

    def __init__(self) -> None:
        super().__init__(tr("That was very quick, so nothing was played. Tap again to play it."))


@dataclass
class Context:
    """One click or slash command, as its handler sees it.

    The click router (`cogs/clicks.py`) and the commands (`cogs/games.py`) make one and pass it to a
    function in `cogs/handlers/`, which changes the table and answers through it.
    """

    app: App
    reply: Reply
    found: Table | None = None  # the table that it is about, if there is one
    action: str = ""
    detail: str = ""  # the rest of the control's id
    values: Sequence[str] = ()  # what was picked in a menu
    fields: dict[str, str] = field(default_factory=dict)  # a form's fields
    since_last_click: float = math.inf  # seconds since this user's click before, by Discord's clock

    @property
    def table(self) -> Table:
        if self.found is None:
            raise Refusal(tr("That table is gone. Start a new one with the start command."))
        return self.found

    @property
    def presenter(self) -> Presenter:
        return self.app.presenters.of(self.table)

    @property
    def panel(self) -> Panel:
        """The user's own panel. Someone with no seat is refused."""
        self.require_seat()
        return self.presenter.panel(self.reply.user.id)

    @property
    def seat(self) -> int | None:
        return self.table.info.seat_of(self.reply.user.id)

    @property
    def value(self) -> str:
        if len(self.values) != 1:
            raise BadControl
        return self.values[0]

    @property
    def is_on_panel(self) -> bool:
        """Whether the clicked message is known to be the user's live panel, or a page in its place."""
        user_id = self.reply.user.id
        is_live = self.found is not None and self.presenter.has_live_panel(user_id)
        return is_live and self.presenter.panel(user_id).is_on(self.reply.private_message_id)

    @property
    def is_too_soon(self) -> bool:
        """Whether this click may be the second half of a double tap, or meant for a button that has gone."""
        age = self.panel.buttons_age(self.reply) if self.is_on_panel else self.reply.message_age
        return min(self.since_last_click, age) < self.app.settings.double_tap_seconds

    def scene(self, events: int | None = RECENT_EVENTS) -> Scene:
        return Scene.of(self.table, self.seat, events)

    def slow_read(self) -> AbstractContextManager[None]:
        """Wrap a read whose cost grows with a server or a game. Each user may have one at a time."""
        again = tr("I am still looking up what you last asked for. Try again once it has come.")
        return self.app.slow_reads.place(self.reply.user.id, again)

    def require_may_post(self) -> None:
        """Before the bot posts in public at a member's request. It counts toward their limit."""
        interaction = self.reply.interaction
        if not all(getattr(interaction.permissions, name) for name in needed_permissions(interaction)):
            raise Refusal(tr("You cannot write in this channel, so I cannot post here for you."))
        self.app.limits.spend(limits.POSTS, self.reply.user.id)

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

    async def show_panel(self, step: Step = START, notice: str | None = None, tip: str | None = None) -> None:
        """Answer with the user's panel.

        A `notice` is a warning that is shown once. A `tip` stays for as long as the open question does.
        """
        await self.panel.answer(self.reply, step, notice, tip)

    async def show_page(self, page: Message) -> None:
        """Answer with a screen that takes the panel's place until its reader goes back."""
        await self.panel.answer(self.reply, page=page)

    @asynccontextmanager
    async def answering_with_panel(self) -> AsyncIterator[None]:
        """Run the body, and then answer with the panel. A refusal is drawn into a panel that was clicked."""
        notice = None
        with self.panel.clicked(self.reply):
            try:
                yield
            except Refusal as refusal:
                if not self.reply.on_private_message:
                    raise
                notice = explain(refusal)
            await self.show_panel(notice=notice)


Handler = Callable[[Context], Awaitable[None]]
