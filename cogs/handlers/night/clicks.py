"""Clicks on a game night's messages: signing up, the standings, and the director's controls."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Concatenate, ParamSpec

from bot.app import App
from bot.delivery.night.presenter import NightPresenter
from bot.delivery.permissions import require_permissions
from bot.delivery.reply import Reply, explain
from bot.limits import Limit
from bot.screens.night import desk, posts, words
from bot.screens.night.notice import standings_page
from bot.screens.night.personal import personal
from bot.screens.play.steps import BadControl
from cogs.context import Context, Handler
from data.errors import Refusal
from data.store.nights import NightStore
from data.store.referee import Ruling
from engine.language import marked, tr
from engine.night import actions
from engine.night.runner import Runner
from engine.night.state import Night
from engine.table.info import User
from engine.table.table import Table
from engine.table.time_limits import HOUR

Arguments = ParamSpec("Arguments")

# Each of these leads to a post that pings players. Moderators are not limited.
MOVES = Limit(6, HOUR, marked("You have moved the start several times in a short time."))
PAUSES = Limit(4, HOUR, marked("You have paused several times in a short time."))
RULINGS = Limit(15, HOUR, marked("You have dropped players or corrected results many times in a short time."))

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

    def arrive(self, is_announcement: bool = False) -> None:
        """A click shows which permissions the bot has now, so try again whatever Discord refused."""
        # The presenter deletes a public message of the night that it does not know, as a stray copy.
        source = None if self.reply.on_private_message or is_announcement else self.reply.interaction.message
        may_write = self._missing_permission() is None
        self.presenter.clicked(source.id if source else None, may_write or self._may_post())
        if may_write and self.night.hitch == "permission":
            self.runner.allocator.try_again()
            self.runner.schedule()

    async def direct(
        self,
        limit: Limit | None,
        action: Callable[Concatenate[Night, float, User, Arguments], Ruling | None],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Change the night as its director or a moderator, and count that against a director's limit."""
        user = self.reply.user

        def counted(draft: Night, now: float) -> Ruling | None:
            ruling = action(draft, now, user, *args, **kwargs)
            if limit and not user.moderator and draft != self.night:  # a double tap counts once
                self.app.limits.spend(limit, user.id)
            return ruling

        await self.runner.change(counted)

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
            require_night_permissions(self.reply)
        except Refusal as refusal:
            return explain(refusal)
        return None


async def find_night(context: Context, night_id: str) -> Runner:
    if not _is_number(night_id):
        raise BadControl
    runner = await context.app.nights.get(int(night_id), context.reply.guild_id)
    if runner is None:
        raise Refusal(tr("That night is gone. The night command opens a new one."))
    return runner


async def own_night_table(context: Context) -> Table | None:
    """The table at which this person is playing, in the night of the channel where they typed."""
    app, reply = context.app, context.reply
    runner = await app.nights.in_channel(reply.guild_id, reply.channel_id)
    match = runner and runner.night.game_of(runner.night.number_of(reply.user.id))
    return await app.registry.get(match.table_id, reply.guild_id) if match else None


async def show_night(context: Context) -> bool:
    """Tell this person where they stand in the channel's night. False if the channel has none."""
    app, reply = context.app, context.reply
    if runner := await app.nights.in_channel(reply.guild_id, reply.channel_id):
        await Click(app, reply, runner).show_personal()
    return runner is not None


def _is_number(part: str) -> bool:
    return part.isascii() and part.isdigit() and len(part) <= _MOST_DIGITS


def require_night_permissions(reply: Reply) -> None:
    require_permissions(reply.interaction)
    require_permissions(reply.interaction, thread=True, creating=True)


async def _join(click: Click) -> None:
    await click.app.require_welcome(click.reply.guild_id, click.reply.user.id)
    await click.runner.change(actions.sign_up, click.reply.user)
    await click.show_personal()


async def _drop(click: Click) -> None:
    await click.runner.change(actions.drop_out, click.reply.user)
    await click.show_personal()


async def _standings(click: Click) -> None:
    await click.reply.show(standings_page(click.night, click.number(0)))


async def _csv(click: Click) -> None:
    await click.reply.open(posts.results(click.night))


def _directing(
    action: Callable[[Night, float, User], None], limit: Limit | None = None
) -> Callable[[Click], Awaitable[None]]:
    async def direct(click: Click) -> None:
        await click.direct(limit, action)
        await click.show_desk()

    return direct


async def _add_time(click: Click) -> None:
    await click.direct(None if click.night.rounds else MOVES, actions.add_time)
    await click.show_desk()


async def _start(click: Click) -> None:
    """A weekly sign-up stands for days, and a stray tap on its button must not begin the night."""
    starts_at, now = click.night.starts_at, click.app.clock.now()
    if click.reply.on_private_message or click.night.rounds or not starts_at or starts_at < now + HOUR:
        await _directing(actions.start)(click)
    else:
        await click.show_desk(tr("It starts by itself at its time. To begin early, press Start now."))


async def _ask_end(click: Click) -> None:
    await click.reply.show(desk.end_question(click.night))


async def _weekly(click: Click) -> None:
    zone = await NightStore(click.app.store).time_zone(click.night.guild_id)
    await click.direct(None, actions.set_weekly, bool(click.number(0)), zone)
    await click.show_desk()


async def _players(click: Click) -> None:
    await click.reply.show(desk.players(click.night))


async def _remove(click: Click) -> None:
    await click.direct(RULINGS, actions.drop, click.number(-1))
    name = words.names(click.night).get(click.number(-1))
    await click.show_desk(name and tr("{name} is dropped.", name=name))


async def _restore(click: Click) -> None:
    name = words.names(click.night).get(click.number(-1))
    await click.direct(RULINGS, actions.readmit, click.number(-1))
    await click.show_desk(tr("{name} can sign up again.", name=name))


async def _results(click: Click) -> None:
    actions.require_corrector(click.night, click.reply.user)
    await click.reply.show(desk.results(click.night))


async def _result(click: Click) -> None:
    await _show_order(click, click.number(-1), ())


async def _order(click: Click) -> None:
    await _show_order(click, click.number(0), click.numbers[1:])


async def _show_order(click: Click, table_id: int, order: Sequence[int]) -> None:
    match = actions.correctable(click.night, table_id, order)
    await click.reply.show(desk.correction(click.night, match, order))


async def _correct(click: Click) -> None:
    await click.direct(RULINGS, actions.correct, click.number(0), click.numbers[1:])
    await click.show_desk(tr("The result is corrected. Rounds already drawn stay as they are."))


_ON_ANNOUNCEMENTS: dict[str, Callable[[Click], Awaitable[None]]] = {
    "leave": _drop,
    "status": Click.show_personal,
}
_FOR_ANYONE: dict[str, Callable[[Click], Awaitable[None]]] = {
    **_ON_ANNOUNCEMENTS,
    "join": _join,
    "drop": _drop,
    "me": Click.show_personal,
    "standings": _standings,
    "csv": _csv,
}
_FOR_DIRECTORS: dict[str, Callable[[Click], Awaitable[None]]] = {
    "desk": Click.show_desk,
    "start": _start,
    "pause": _directing(actions.pause, PAUSES),
    "resume": _directing(actions.resume),
    "add-time": _add_time,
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
    numbers = [*carried, *context.values]
    handle = _FOR_ANYONE.get(action) or _FOR_DIRECTORS.get(action)
    if not handle or not all(map(_is_number, numbers)):
        raise BadControl
    app, reply = context.app, context.reply
    click = Click(app, reply, await find_night(context, night_id), [int(part) for part in numbers])
    click.arrive(is_announcement=action in _ON_ANNOUNCEMENTS)
    if action in _FOR_DIRECTORS:
        await app.require_welcome(reply.guild_id, reply.user.id)  # a moderator can be barred too
        actions.require_director(click.night, reply.user)
    await handle(click)


HANDLERS: dict[str, Handler] = {"night": _night}
