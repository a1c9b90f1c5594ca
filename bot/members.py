"""Who is still in a server, and under what name."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from cachetools import TTLCache

from bot.delivery.api.failures import Undelivered
from bot.delivery.services import Delivery
from bot.delivery.throttles.budget import COMMAND
from data.store.rankings import Entry
from engine.table.time_limits import HOUR

_MOST_REMEMBERED = 50_000
_AT_ONCE = 10
_MOST_BATCHES = 4  # for one ranking
_PATIENCE = 2  # seconds for one ranking. Discord does not publish its limit on these look-ups


class Members:
    """Brings a ranking up to date before it is shown.

    Discord tells a bot of departures only with a privileged intent, so members are looked up one by one when
    a ranking shows them. Each answer is remembered for an hour.
    """

    def __init__(self, delivery: Delivery) -> None:
        self._delivery = delivery
        # By server and user. None stands for someone who has left.
        self._names: TTLCache[tuple[int, int], str | None] = TTLCache(
            _MOST_REMEMBERED, HOUR, delivery.clock.monotonic
        )

    def note(self, guild_id: int, user_id: int, name: str) -> None:
        """Someone who uses the bot in a server is in it, and needs no look-up."""
        self._names[guild_id, user_id] = name

    def forget(self, user_id: int) -> None:
        for key in [key for key in self._names if key[1] == user_id]:
            self._names.pop(key, None)

    async def current(
        self, guild_id: int, ranking: Sequence[Entry], shown: slice, reader_id: int | None = None
    ) -> list[Entry]:
        """The ranking without those who have left, and under today's names.

        The places in `shown` are checked first, and then those above them and above the reader. Anyone whom
        Discord does not answer for in time stays as they were stored, and is checked for the next reader.
        """
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                for _ in range(_MOST_BATCHES):
                    batch = self._unchecked(guild_id, ranking, shown, reader_id)[:_AT_ONCE]
                    answered = await asyncio.gather(*(self._look_up(guild_id, one) for one in batch))
                    if not (answered and all(answered)):
                        break
        return self._as_known(guild_id, ranking)

    def _unchecked(
        self, guild_id: int, ranking: Sequence[Entry], shown: slice, reader_id: int | None
    ) -> list[int]:
        ids = [entry.user_id for entry in self._as_known(guild_id, ranking)]
        last = max(shown.stop, ids.index(reader_id) + 1 if reader_id in ids else 0)
        wanted = dict.fromkeys([*ids[shown], *ids[:last]])
        return [user_id for user_id in wanted if (guild_id, user_id) not in self._names]

    def _as_known(self, guild_id: int, ranking: Sequence[Entry]) -> list[Entry]:
        named = ((entry, self._names.get((guild_id, entry.user_id), entry.name)) for entry in ranking)
        return [entry._replace(name=name) for entry, name in named if name is not None]

    async def _look_up(self, guild_id: int, user_id: int) -> bool:
        await self._delivery.budget.turn(COMMAND)
        try:
            self._names[guild_id, user_id] = await self._delivery.api.member_name(guild_id, user_id)
        except Undelivered:
            return False
        return True
