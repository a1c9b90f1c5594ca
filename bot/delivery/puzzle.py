"""Announcing each day's puzzle in the channels that moderators have chosen."""

import logging
from collections.abc import Callable

from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.api.message_updater import MessageUpdater
from bot.delivery.api.outgoing import OutgoingMessage
from bot.delivery.services import Delivery
from bot.delivery.throttles.budget import DELETION
from bot.screens.puzzle import announcement
from data.store.puzzles import PuzzleStore
from engine.language import speaking
from engine.puzzles.daily import begins_at, day_at

log = logging.getLogger(__name__)


class PuzzleAnnouncer:
    """Posts the day's puzzle wherever it has not been posted, and then waits for midnight UTC.

    It is scheduled when a shard has its servers, and when a moderator chooses a channel. `is_ours` says
    whether this process serves a server.
    """

    def __init__(self, delivery: Delivery, store: PuzzleStore, is_ours: Callable[[int], bool]) -> None:
        self._delivery, self._store, self._is_ours = delivery, store, is_ours
        self._updater = MessageUpdater(delivery.clock, 0, self._announce_all)

    def schedule(self) -> None:
        self._updater.schedule()

    async def _announce_all(self) -> None:
        clock = self._delivery.clock
        today, doubt = day_at(clock.now()), None
        for guild_id, channel_id in (await self._store.unannounced(today)).items():
            if self._is_ours(guild_id):
                try:
                    await self._announce(guild_id, channel_id, today)
                except Undelivered as failure:
                    doubt = failure  # One channel's trouble must not hold up the others.
        if doubt:
            raise doubt
        self._updater.schedule(begins_at(today + 1) - clock.now())

    async def _announce(self, guild_id: int, channel_id: int, today: int) -> None:
        """Raises Undelivered only if another try may work."""
        solvers = await self._store.solvers(guild_id, today - 1)
        await self._delivery.budget.turn(DELETION)  # the lowest priority, so that games go first
        with speaking(self._delivery.languages.of(guild_id)):
            message = OutgoingMessage(announcement(today, solvers))
        try:
            await self._delivery.api.send(channel_id, message, f"{channel_id:x}p{today}")
        except Undelivered as failure:
            if failure.failure_kind is FailureKind.DOUBTFUL:
                raise
            log.info("The puzzle was not announced in one channel: %s", failure)
            if failure.failure_kind is FailureKind.NO_CHANNEL:
                await self._store.announce_in(guild_id, None)
        await self._store.note_announced(guild_id, today)
