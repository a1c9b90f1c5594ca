"""Keeps the bot's icons on Discord, as application emojis."""

import asyncio
import logging

from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.services import Delivery
from bot.delivery.throttles.budget import DELETION
from bot.icons import all_icons, icons_on_controls
from bot.screens.components.builders import Message
from engine.icons import use_icons
from engine.runtime.retry import retry_delay

log = logging.getLogger(__name__)

_FIRST_RETRY, _LONGEST_RETRY = 10, 3600
_CHECK_EVERY = 6 * 3600
_MOST_REFUSED_UPLOADS = 3  # in a row; after that the cause is not the picture, and insisting risks a ban


class IconUploader:
    """Finds the icons that Discord has, uploads the others in the background, and puts them to use.

    The bot starts it once. Nothing waits for it: an icon is a Unicode emoji until its upload exists.
    """

    def __init__(self, delivery: Delivery) -> None:
        self._delivery, self._icons = delivery, all_icons()
        self._ids: dict[str, int] = {}  # of the uploads in use, by name
        self._refused: set[int] = set()  # uploads that Discord lists and yet refuses in messages
        self._suspects: list[dict[str, int]] = []  # the icons of each message refused since the last listing
        self._is_working = False
        self._failures = 0

    def start(self) -> None:
        self._delivery.api.on_emoji_refused = self._message_refused
        self._check_regularly()

    def _check_regularly(self) -> None:
        """A deleted emoji in a message's text fails nothing, and only shows as its name."""
        self._check()
        self._delivery.clock.call_later(_CHECK_EVERY, self._check_regularly)

    def _message_refused(self, message: Message) -> None:
        """Discord does not say that an emoji was deleted, so this is how the bot finds out."""
        suspects = icons_on_controls(message)
        # If one of them is out of use already, that one explains the refusal.
        if suspects and suspects.items() <= self._ids.items():
            self._suspects.append(suspects)
            self._use({name: number for name, number in self._ids.items() if name not in suspects})
            self._check()

    def _check(self) -> None:
        if not self._is_working:
            self._is_working = True
            self._delivery.clock.run(self._work())

    async def _work(self) -> None:
        try:
            if await self._upload(await self._find()):
                await self._find()  # another process of this bot may have been uploading them too
        except Undelivered as failure:
            self._failures += 1
            wait = max(retry_delay(self._failures, _FIRST_RETRY, _LONGEST_RETRY), failure.retry_after)
            log.info("Some icons stay Unicode emoji for at least %.0f s: %s", wait, failure)
            self._delivery.clock.run_later(wait, self._work)
            return
        self._is_working, self._failures = False, 0
        if self._suspects:
            self._check()

    async def _find(self) -> list[str]:
        """Use the icons that Discord has. Returns the names of the others."""
        judged = len(self._suspects)
        await self._delivery.budget.turn(DELETION)
        listed = await self._delivery.api.emojis()
        for suspects in self._suspects[:judged]:
            if suspects.items() <= listed.items():
                log.warning("Discord refuses an icon that it has, among: %s", ", ".join(suspects))
                self._refused.update(suspects.values())
        del self._suspects[:judged]
        usable = {name: number for name, number in listed.items() if number not in self._refused}
        self._use({name: usable[name] for name in self._icons if name in usable})
        return [name for name in self._icons if name not in listed]

    async def _upload(self, names: list[str]) -> bool:
        """Returns whether Discord refused any."""
        was_refused, in_a_row = False, 0
        for name in names:
            png = await asyncio.to_thread(self._icons[name].draw)
            await self._delivery.budget.turn(DELETION)
            try:
                number = await self._delivery.api.create_emoji(name, png)
            except Undelivered as failure:
                if failure.failure_kind is FailureKind.DOUBTFUL:
                    raise
                log.warning("Discord refused the icon %s, so it stays a Unicode emoji: %s", name, failure)
                was_refused, in_a_row = True, in_a_row + 1
                if in_a_row == _MOST_REFUSED_UPLOADS:
                    break
            else:
                in_a_row = 0
                self._use(self._ids | {name: number})
        return was_refused

    def _use(self, ids: dict[str, int]) -> None:
        self._ids = ids
        use_icons({self._icons[name].icon: f"<:{name}:{number}>" for name, number in ids.items()})
