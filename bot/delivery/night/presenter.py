"""Keeps each night's public messages in step with it: its notice, its warnings and its champion."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from pydantic import BaseModel, ValidationError

from bot.delivery.api.budget import BOARD, DELETION, PING
from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.api.message_updater import MessageUpdater
from bot.delivery.api.outgoing import OutgoingMessage
from bot.delivery.painter import AT_LEISURE
from bot.delivery.services import Delivery
from bot.screens.components.builders import Message
from bot.screens.night.notice import notice
from bot.screens.night.posts import champion, warning
from data.naming import table_name
from data.store.nights import NightStore
from engine.clock import Timer
from engine.language import speaking
from engine.night import schedule
from engine.night.runner import Runner
from engine.night.state import Night
from engine.table.time_limits import MINUTE

log = logging.getLogger(__name__)

_GAP = 2  # merge delays between edits: sixty people sign up in a burst, and nobody's move waits on it
_LONG_WAIT = 30  # seconds; a limit on edits that is longer than this is the one on old messages
_LAST_TRIES = 8
_SOONEST_CHECK, _LATEST_CHECK = MINUTE, 30 * MINUTE


class Post(BaseModel):
    id: int | None = None
    version: int = 0  # of the night, as the message shows it
    serial: int = 0  # how many were given up, which makes each one's nonce its own
    tried: bool = False  # whether its nonce may have been used

    def give_up(self) -> None:
        self.id, self.version, self.serial, self.tried = None, 0, self.serial + 1, False


class NightPosts(BaseModel):
    """A field added here needs a default, so that older databases still open."""

    notice: Post = Post()
    champion: Post = Post()
    lowered: bool = False
    sign_up: int | None = None  # the notice's first message, until the one that replaces it is there
    warned: tuple[int, int] = (0, 0)  # the round, and which of its warnings
    litter: list[int] = []


class NightPresenter:
    def __init__(self, delivery: Delivery, store: NightStore, runner: Runner, stored: str) -> None:
        self._delivery, self._store, self._runner = delivery, store, runner
        try:
            self.posts = NightPosts.model_validate_json(stored or "{}")
        except ValidationError:
            self.posts = NightPosts()
        self._saved = stored
        night_id, clock = runner.night.id, delivery.clock
        self._updater = MessageUpdater(clock, night_id, self._deliver, _GAP * delivery.merge_delay)
        self._herald = MessageUpdater(clock, night_id, self._warn)
        self._sent: dict[int, Message] = {}
        self._shut_out_at: tuple[str, int] | None = None
        self._saving = asyncio.Lock()
        self._next_check: Timer | None = None

    @property
    def _night(self) -> Night:
        return self._runner.night

    @property
    def _progress(self) -> tuple[str, int]:
        return self._night.status, len(self._night.rounds)

    @property
    def is_idle(self) -> bool:
        return self._updater.is_idle and self._herald.is_idle

    def changed(self) -> None:
        self._check_later(0)
        self._updater.schedule()
        if self._warning_due():
            self._herald.schedule()

    def clicked(self, message_id: int | None, may_write: bool) -> None:
        """A click may show that a permission is back, or a public message that a kill lost track of."""
        posts = self.posts
        known = (posts.notice.id, posts.champion.id, posts.sign_up, *posts.litter)
        if message_id and message_id not in known and posts.notice.id and self.is_idle:
            posts.litter.append(message_id)
        if may_write:
            self._shut_out_at = None
        self.changed()

    def check(self, quiet_for: float = 0) -> None:
        """Discord does not tell us of a deleted message, so only an edit finds out."""
        self._sent.clear()
        self.posts.notice.version = 0
        self._updater.schedule()
        self._check_later(quiet_for)

    def _check_later(self, quiet_for: float) -> None:
        """The longer nothing has happened, the less often: a sign-up may stand for weeks."""
        if self._next_check:
            self._next_check.cancel()
        wait = min(max(quiet_for / 4, _SOONEST_CHECK), _LATEST_CHECK)
        check = partial(self.check, quiet_for + wait)
        self._next_check = self._delivery.clock.call_later(wait, check) if self._night.is_open else None

    async def _deliver(self) -> None:
        night = self._night
        # Once refused, it tries again only after a click or in the next round: Discord bans those who insist.
        wanted = night.ending != "gone" and self._shut_out_at != self._progress
        if wanted and (night.is_open or self._updater.failures < _LAST_TRIES):
            try:
                await self._show_all()
            except Undelivered as failure:
                if failure.failure_kind is FailureKind.NO_CHANNEL:
                    await self._runner.ledger.change(schedule.note_gone, night.channel_id)
                elif failure.failure_kind in (FailureKind.FORBIDDEN, FailureKind.INVALID):
                    log.warning("Night %s: its message was refused: %s", table_name(night.id), failure)
                    self._shut_out_at = self._progress
                else:
                    raise
        await self._save(0 if night.is_open else night.version)

    async def _show_all(self) -> None:
        night, posts = self._night, self.posts
        is_seated = night.hitch or not any(match.is_waiting for match in night.current)
        if night.rounds and is_seated and not posts.lowered:
            # The sign-up may be days old, and each new thread has put a line of its own beneath it.
            posts.sign_up, posts.lowered = posts.notice.id, True
            posts.notice.give_up()
        try:
            await self._show(posts.notice, "n", notice)
        except Undelivered as failure:
            if failure.failure_kind is not FailureKind.FORBIDDEN or not posts.sign_up:
                raise
            # Editing takes no permission to post, and the night must not be left without a message.
            posts.notice.id, posts.sign_up = posts.sign_up, None
            await self._show(posts.notice, "n", notice)
        if posts.sign_up and posts.notice.id:
            posts.litter.append(posts.sign_up)
            posts.sign_up = None
        if night.status == "finished":
            await self._show(posts.champion, "c", champion)
        while posts.litter and posts.notice.id:
            await self._delete(posts.litter[0])
            del posts.litter[0]

    async def _show(self, post: Post, kind: str, render: Callable[[Night], Message]) -> None:
        delivery = self._delivery
        if post.id and post.version == self._night.version:
            return
        if post.id is None:
            fresh, post.tried = not post.tried, True
            await self._save()
        night = self._night
        with speaking(delivery.languages.of(night.guild_id)):
            message = render(night)
        if post.id and self._sent.get(post.id) == message:
            post.version = night.version
            return
        outgoing = await delivery.painter.pack(message, AT_LEISURE, True)
        await delivery.budget.turn(BOARD if post.id else PING)
        try:
            if post.id:
                self._sent.pop(post.id, None)
                await delivery.api.edit(night.channel_id, post.id, outgoing)
            else:
                post.id = await delivery.api.send(
                    night.channel_id, outgoing, f"{night.id:x}{kind}{post.serial}"
                )
                if not fresh:
                    self.changed()  # that may have been the earlier message, with its earlier words
                    return
        except Undelivered as failure:
            if post.id and (failure.failure_kind is FailureKind.SEALED or failure.retry_after > _LONG_WAIT):
                self.posts.litter.append(post.id)
            elif failure.failure_kind is not FailureKind.MISSING:
                raise
            post.give_up()
            self.changed()
        else:
            self._sent[post.id], post.version = message, night.version

    async def _delete(self, message_id: int) -> None:
        await self._delivery.budget.turn(DELETION)
        try:
            await self._delivery.api.delete(self._night.channel_id, message_id)
        except Undelivered as failure:
            if failure.failure_kind is not FailureKind.MISSING:
                raise

    def _warning_due(self) -> tuple[int, int] | None:
        rounds = self._night.rounds
        due = (len(rounds), rounds[-1].warnings) if rounds and rounds[-1].warned else None
        return None if due == self.posts.warned else due

    async def _warn(self) -> None:
        night, due = self._night, self._warning_due()
        if due is None:
            return
        with speaking(self._delivery.languages.of(night.guild_id)):
            outgoing = OutgoingMessage(warning(night))
        doubt = None
        for match in night.current:
            if match.is_playing and match.channel_id and not match.stalled:
                await self._delivery.budget.turn(PING)
                try:
                    await self._delivery.api.send(match.channel_id, outgoing, f"{match.table_id:x}w{due[1]}")
                except Undelivered as failure:
                    doubt = failure if failure.failure_kind is FailureKind.DOUBTFUL else doubt
        if doubt and self._herald.failures < _LAST_TRIES:
            raise doubt  # the nonces keep the others from being warned twice
        self.posts.warned = due
        await self._save()

    async def _save(self, shown: int = 0) -> None:
        async with self._saving:
            text = self.posts.model_dump_json(exclude_defaults=True)
            if text != self._saved or shown:
                await self._store.save_posts(self._night.id, text, shown)
                self._saved = text


class NightPresenters:
    """The nights' audience."""

    def __init__(self, delivery: Delivery, store: NightStore) -> None:
        self._delivery, self._store = delivery, store
        self._presenters: dict[int, NightPresenter] = {}

    def of(self, runner: Runner) -> NightPresenter:
        return self._presenters[runner.night.id]

    def arrived(self, runner: Runner, posts: str) -> None:
        self._presenters[runner.night.id] = NightPresenter(self._delivery, self._store, runner, posts)

    def changed(self, night_id: int) -> None:
        self._presenters[night_id].changed()

    def release(self, night_id: int) -> bool:
        if not self._presenters[night_id].is_idle:
            return False
        del self._presenters[night_id]
        return True
