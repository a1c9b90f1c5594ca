"""Keeps each night's public messages in step with it: its notice, its announcements and its champion."""

import logging
from collections.abc import Callable, Iterator
from functools import partial

from pydantic import BaseModel

from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.api.message_updater import MessageUpdater
from bot.delivery.channel import MOST_TRIES, PublicChannel, StoredPosts
from bot.delivery.live_message import LiveMessage
from bot.delivery.services import Delivery
from bot.screens.announcement import Announcement
from bot.screens.components.builders import Message
from bot.screens.night.news import announcements
from bot.screens.night.notice import notice
from bot.screens.night.posts import champion, warning
from data.naming import table_name
from data.store.nights import NightStore
from engine.night import schedule
from engine.night.runner import Runner
from engine.night.state import Night
from engine.runtime.clock import Timer
from engine.table.time_limits import DAY, MINUTE

log = logging.getLogger(__name__)

_GAP = 2  # merge delays between edits: sixty people sign up in a burst, and nobody's move waits on it
_SOONEST_CHECK, _LATEST_CHECK = MINUTE, 30 * MINUTE


class Post(BaseModel):
    """The stored place of one `LiveMessage`."""

    id: int | None = None
    serial: int = 0
    version: int = 0  # of the night, as the message shows it


class NightPosts(StoredPosts):
    """The public messages of one night."""

    notice: Post = Post()
    champion: Post = Post()
    lowered: bool = False  # whether the notice was posted again beneath the first round's threads
    sign_up: int | None = None  # the notice's first message, until the one that replaces it is there

    @property
    def standing(self) -> tuple[int | None, ...]:
        return self.notice.id, self.champion.id, self.sign_up


class NightChannel(PublicChannel[NightPosts]):
    """Where a night's notice goes. Once refused, it waits for a click, the next round or a check."""

    def __init__(self, delivery: Delivery, store: NightStore, runner: Runner, stored: str) -> None:
        super().__init__(delivery, runner.night.id, runner.night.guild_id, NightPosts, stored)
        self._night_store, self._runner = store, runner
        self._shut_out_at: tuple[str, int] | None = None

    @property
    def id(self) -> int:
        return self._runner.night.channel_id

    @property
    def is_writable(self) -> bool:
        return self._runner.night.ending != "gone" and self._shut_out_at != self._stage

    def reopen(self) -> None:
        self._shut_out_at = None

    @property
    def _stage(self) -> tuple[str, int]:
        return self._runner.night.status, len(self._runner.night.rounds)

    async def _store(self, posts: str, shown: int | None) -> None:
        await self._night_store.save_posts(self.owner_id, posts, shown or 0)

    async def _refused(self, failure: Undelivered) -> None:
        if failure.failure_kind is FailureKind.NO_CHANNEL:
            await self._runner.change(schedule.note_gone, self.id)
        else:
            log.warning("Night %s: its message was refused: %s", table_name(self.owner_id), failure)
            self._shut_out_at = self._stage


class NightPresenter:
    """Shows one night in Discord. The nights' registry tells it of changes, and handlers of clicks."""

    def __init__(self, delivery: Delivery, store: NightStore, runner: Runner, stored: str) -> None:
        self._clock, self._runner = delivery.clock, runner
        self._channel = channel = NightChannel(delivery, store, runner, stored)
        self.posts, night = channel.posts, runner.night
        self._notice = LiveMessage(channel, self.posts.notice, "n", is_new=night.version == 1)
        self._champion = LiveMessage(channel, self.posts.champion, "c", is_new=night.is_open)
        self._updater = MessageUpdater(self._clock, night.id, self._deliver, _GAP * delivery.merge_delay)
        self._next_check: Timer | None = None
        self._quiet_for = 0.0  # seconds from the latest change to the latest check

    @property
    def _night(self) -> Night:
        return self._runner.night

    @property
    def is_idle(self) -> bool:
        return self._updater.is_idle and self._channel.is_idle

    @property
    def is_done(self) -> bool:
        """Whether the night has ended, and that has been shown or has been given up."""
        night, posts = self._night, self.posts
        last_post = posts.champion if night.status == "finished" else posts.notice
        is_shown = posts.notice.version == last_post.version == night.version
        return not night.is_open and (is_shown or night.ending == "gone" or self._quiet_for > DAY)

    def changed(self) -> None:
        self._quiet_for = 0
        self._check_later()
        self._updater.schedule()
        self._channel.drop_announcements()
        self._channel.announce([*announcements(self._night), *_warnings(self._night)])

    def clicked(self, message_id: int | None, may_write: bool) -> None:
        """A click may show that a permission is back, or come from a message that a crash lost track of."""
        posts = self.posts
        if may_write:
            self._channel.reopen()
        if message_id not in (*posts.standing, *posts.to_delete) and posts.notice.id and self.is_idle:
            self._channel.discard(message_id)
        self.changed()

    def check(self) -> None:
        """Edit the notice although it has not changed.

        Nothing else tells the bot that it was deleted, or that a missing permission is back.
        """
        self._notice.shown, self.posts.notice.version = None, 0
        self._channel.reopen()
        self._updater.schedule()
        self._check_later()

    def _check_later(self) -> None:
        """The longer nothing has happened, the less often: a sign-up may stand for weeks."""
        if self._next_check:
            self._next_check.cancel()
        wait = min(max(self._quiet_for / 4, _SOONEST_CHECK), _LATEST_CHECK)
        self._next_check = self._clock.call_later(wait, partial(self._check_unless_done, wait))

    def _check_unless_done(self, waited: float) -> None:
        if not self.is_done:
            self._quiet_for += waited
            self.check()

    async def _deliver(self) -> None:
        channel = self._channel
        if channel.is_writable and (self._night.is_open or self._updater.failures < MOST_TRIES):
            await channel.guarded(self._show_all())
        await channel.save(self._night.version if self.is_done else None)

    async def _show_all(self) -> None:
        night, posts = self._night, self.posts
        is_seated = night.hitch or not any(match.is_waiting for match in night.current)
        if night.rounds and is_seated and not posts.lowered:
            # The sign-up may be days old, and each new thread has put a line of its own beneath it.
            posts.sign_up, posts.lowered = posts.notice.id, True
            self._notice.abandon()
        try:
            await self._show(self._notice, posts.notice, notice)
        except Undelivered as failure:
            if failure.failure_kind is not FailureKind.FORBIDDEN or not posts.sign_up:
                raise
            # Editing takes no permission to post, and the night must not be left without a message.
            posts.notice.id, posts.notice.version, posts.sign_up = posts.sign_up, 0, None
            await self._show(self._notice, posts.notice, notice)
        if posts.notice.id:
            replaced, posts.sign_up = posts.sign_up, None
            self._channel.discard(replaced)
        if night.status == "finished":
            await self._show(self._champion, posts.champion, champion)

    async def _show(self, message: LiveMessage, post: Post, screen: Callable[[Night], Message]) -> None:
        version = self._night.version
        if post.id and post.version == version:
            return
        post.version = 0
        if await message.show(lambda: screen(self._night)):
            post.version = version
        else:
            self._updater.schedule()


def _warnings(night: Night) -> Iterator[Announcement]:
    """That time is about to be called, for each table that is still playing."""
    if night.rounds and night.rounds[-1].warned:
        for match in night.current:
            if match.is_playing and match.channel_id and not match.stalled:
                key = f"warning:{match.table_id}:{night.rounds[-1].warnings}"
                yield Announcement(key, match.channel_id, partial(warning, night))


class NightPresenters:
    """The presenters of all loaded nights."""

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
        """Let go of a night, unless something about it is still to be delivered."""
        presenter = self._presenters[night_id]
        if not (presenter.is_idle and presenter.is_done):
            return False
        del self._presenters[night_id]
        return True
