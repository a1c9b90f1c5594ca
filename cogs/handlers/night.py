"""Game night: opening one, signing up, and the director's desk."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

import discord

from bot.app import App
from bot.delivery.night.presenter import NightPresenter
from bot.delivery.permissions import require_permissions
from bot.delivery.reply import Reply, explain
from bot.screens.night import desk, posts, words
from bot.screens.night.personal import personal
from bot.screens.play.steps import BadControl
from cogs.context import Context, Handler
from data.errors import Refusal
from data.store import ChannelTaken
from engine.language import tr
from engine.night import actions
from engine.night.runner import Runner
from engine.night.state import Night, Plan
from engine.night.times import read_start
from engine.table.info import User
from engine.table.time_limits import HOUR

_MOST_DIGITS = 18


@dataclass(frozen=True)
class Click:
    """One person's interaction with one night."""

    app: App
    reply: Reply
    runner: Runner
    numbers: Sequence[int] = ()  # what the control carried, and then what was picked from a menu

    @property
    def night(self) -> Night:
        return self.runner.night

    @property
    def presenter(self) -> NightPresenter:
        return self.app.night_presenters.of(self.runner)

    def number(self, index: int) -> int:
        if not self.numbers:
            raise BadControl
        return self.numbers[index]

    def arrive(self) -> None:
        """Any click is a reason to try again what Discord refused."""
        source = None if self.reply.on_private_message else self.reply.interaction.message
        may_write = self._missing_permission() is None
        self.presenter.clicked(source.id if source else None, may_write or self._may_post())
        if may_write and self.night.hitch == "permission":
            self.runner.allocator.try_again()
            self.runner.schedule()

    async def show_personal(self, remark: str | None = None) -> None:
        notice_id = self.presenter.posts.notice.id
        await self.reply.show(personal(self.night, self.reply.user, notice_id, remark, self._warning()))

    async def show_desk(self, remark: str | None = None) -> None:
        await self.reply.show(desk.desk(self.night, self.reply.user, remark, self._warning()))

    def _may_post(self) -> bool:
        granted = self.reply.interaction.app_permissions
        return granted.view_channel and granted.send_messages

    def _warning(self) -> str | None:
        missing = self._missing_permission() if self.night.is_open else None
        return missing and f"⚠️ {missing}"

    def _missing_permission(self) -> str | None:
        try:
            _require_permissions(self.reply)
        except Refusal as refusal:
            return explain(refusal)
        return None


async def open_night(context: Context, plan: Plan, start: str | None, weekly: bool) -> None:
    """Where a night already stands, this shows that one, and brings its message back if it was deleted."""
    app, reply = context.app, context.reply
    runner = await app.nights.in_channel(reply.guild_id, reply.channel_id)
    if runner is None:
        channel, now = reply.interaction.channel, app.clock.now()
        if channel is None or channel.type is not discord.ChannelType.text:
            raise Refusal(tr("A night opens its tables in threads, so it needs an ordinary text channel."))
        _require_permissions(reply)
        await app.require_welcome(reply.guild_id, reply.user.id)
        app.registry.check_capacity()
        starts = read_start(start, now) if start else None
        night = actions.new_night(reply.user, reply.guild_id, reply.channel_id, plan, starts, weekly, now)
        try:
            runner = await app.nights.open(night, reply.user)
        except ChannelTaken:
            raise Refusal(tr("A night is already open here.")) from None
        opened = tr(
            "Sign-up is open, and you direct the night. To play as well, press Sign up on its message."
        )
        await Click(app, reply, runner).show_desk(opened)
        return
    click = Click(app, reply, runner)
    click.arrive()
    click.presenter.check()
    await click.show_personal(tr("A night is already open here."))


def _require_permissions(reply: Reply) -> None:
    require_permissions(reply.interaction)
    require_permissions(reply.interaction, thread=True, creating=True)


async def _join(click: Click) -> None:
    await click.app.require_welcome(click.reply.guild_id, click.reply.user.id)
    await click.runner.ledger.change(actions.sign_up, click.reply.user)
    await click.show_personal()


async def _drop(click: Click) -> None:
    await click.runner.ledger.change(actions.drop_out, click.reply.user)
    await click.show_personal()


async def _csv(click: Click) -> None:
    if not click.reply.may_attach:
        raise Refusal(tr("I need the Attach Files permission here to hand over the results."))
    await click.reply.open(posts.results(click.night))


def _directing(action: Callable[[Night, float, User], None]) -> Callable[[Click], Awaitable[None]]:
    async def direct(click: Click) -> None:
        await click.runner.ledger.change(action, click.reply.user)
        await click.show_desk()

    return direct


async def _start(click: Click) -> None:
    """A weekly sign-up stands for days, and a brush of its button must not begin the night."""
    starts_at, now = click.night.starts_at, click.app.clock.now()
    if click.reply.on_private_message or click.night.rounds or not starts_at or starts_at < now + HOUR:
        await _directing(actions.start)(click)
    else:
        await click.show_desk(tr("It starts by itself at its time. To begin early, press Start now."))


async def _ask_end(click: Click) -> None:
    await click.reply.show(desk.end_question(click.night, click.reply.user))


async def _weekly(click: Click) -> None:
    await click.runner.ledger.change(actions.set_weekly, click.reply.user, bool(click.number(0)))
    await click.show_desk()


async def _players(click: Click) -> None:
    await click.reply.show(desk.players(click.night))


async def _remove(click: Click) -> None:
    await click.runner.drop(click.reply.user, click.number(-1))
    name = words.names(click.night).get(click.number(-1))
    await click.show_desk(name and tr("{name} is dropped.", name=name))


async def _restore(click: Click) -> None:
    name = words.names(click.night).get(click.number(-1))
    await click.runner.ledger.change(actions.set_removed, click.reply.user, click.number(-1), False)
    await click.show_desk(tr("{name} can sign up again.", name=name))


async def _results(click: Click) -> None:
    await click.reply.show(desk.results(click.night))


async def _result(click: Click) -> None:
    await _show_order(click, click.number(-1), ())


async def _order(click: Click) -> None:
    await _show_order(click, click.number(0), click.numbers[1:])


async def _show_order(click: Click, table_id: int, order: Sequence[int]) -> None:
    match = actions.correctable(click.night, table_id, order)
    await click.reply.show(desk.correction(click.night, match, order))


async def _correct(click: Click) -> None:
    await click.runner.ledger.change(actions.correct, click.reply.user, click.number(0), click.numbers[1:])
    await click.show_desk(tr("The result is corrected. Ratings, and rounds already drawn, stay as they are."))


_FOR_ANYONE: dict[str, Callable[[Click], Awaitable[None]]] = {
    "join": _join,
    "drop": _drop,
    "me": Click.show_personal,
    "csv": _csv,
}
_FOR_DIRECTORS: dict[str, Callable[[Click], Awaitable[None]]] = {
    "desk": Click.show_desk,
    "start": _start,
    "pause": _directing(actions.pause),
    "resume": _directing(actions.resume),
    "add-time": _directing(actions.add_time),
    "next": _directing(actions.skip_break),
    "ask-end": _ask_end,
    "end": _directing(actions.end),
    "weekly": _weekly,
    "players": _players,
    "remove": _remove,
    "restore": _restore,
    "results": _results,
    "result": _result,
    "order": _order,
    "correct": _correct,
}


async def _night(context: Context) -> None:
    night_id, _, rest = context.detail.partition(":")
    action, *carried = rest.split(":")
    digits = [night_id, *carried, *context.values]
    handle = _FOR_ANYONE.get(action) or _FOR_DIRECTORS.get(action)
    if not handle or not all(
        part.isascii() and part.isdigit() and len(part) <= _MOST_DIGITS for part in digits
    ):
        raise BadControl
    runner = await context.app.nights.get(int(night_id), context.reply.guild_id)
    if runner is None:
        raise Refusal(tr("That night is gone. The night command opens a new one."))
    click = Click(context.app, context.reply, runner, [int(part) for part in digits[1:]])
    click.arrive()
    if action in _FOR_DIRECTORS:
        actions.require_director(click.night, click.reply.user)
    await handle(click)


HANDLERS: dict[str, Handler] = {"night": _night}
