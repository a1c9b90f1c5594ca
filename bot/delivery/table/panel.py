"""Keeps one player's private panel up to date."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.api.message_updater import MessageUpdater
from bot.delivery.api.outgoing import OutgoingMessage, Receipt
from bot.delivery.kept_picture import KeptPicture
from bot.delivery.painter import QUICKLY, SOON
from bot.delivery.reply import Reply
from bot.delivery.services import Delivery
from bot.delivery.table.panel_place import Place, moment_of
from bot.screens.components.builders import Message, note
from bot.screens.play.steps import START, Step
from bot.screens.scene import Scene
from data.naming import table_name
from engine.coach.next_level import next_level
from engine.language import speaking, tr
from engine.table.table import Table

log = logging.getLogger(__name__)

_TOKEN_LIFE = 15 * 60 - 20  # seconds
_MOST_FAILURES = 4


@dataclass(frozen=True, slots=True)
class _Token:
    """The token of the player's latest click, which is the only means of editing a private message."""

    value: str
    expires_at: float
    language: str
    may_attach: bool
    message_id: int | None  # None until Discord has told us the id of a new message
    # Used if Discord never received our answer to the latest click, which makes that click's token invalid.
    previous: "_Token | None" = None

    @classmethod
    def of(cls, reply: Reply, previous: "_Token | None" = None) -> "_Token":
        value, expires_at = reply.interaction.token, reply.received_at + _TOKEN_LIFE
        return cls(value, expires_at, reply.language, reply.may_attach, reply.private_message_id, previous)


class _Buttons(NamedTuple):
    """The buttons that a panel shows, and when they were first and last sent, by the monotonic clock."""

    ids: tuple[str, ...] = ()
    first_sent: float = 0
    last_sent: float = 0


class Panel:
    """One player's panel at one table. The table's `Presenter` has one for each player who has clicked.

    A click is answered with `answer`. Between clicks, `changed` edits the same message through the latest
    click's token. While that token lasts the panel is "live"; after that the player has to be pinged.
    """

    def __init__(self, delivery: Delivery, table: Table, user_id: int, by_message: "PanelsByMessage") -> None:
        self._delivery, self._table, self._user_id = delivery, table, user_id
        self._by_message = by_message
        self._updater = MessageUpdater(delivery.clock, table.id, self._update)
        self._picture = KeptPicture(delivery.painter)
        self._place = Place()
        self._buttons = _Buttons()
        self._token: _Token | None = None
        self._showing: Message | None = None  # None while we are not sure what Discord has
        self._stale_since: float | None = None  # None while up to date
        self._clicks: list[Reply] = []  # being answered
        self._answering = asyncio.Lock()
        self._requests = 0  # on their way
        self._requests_crossed = False

    @property
    def is_live(self) -> bool:
        return self._token is not None and self._delivery.clock.monotonic() < self._token.expires_at

    @property
    def is_reachable(self) -> bool:
        """Whether its player will see a change, by an edit or in the answer to their click."""
        return self.is_live or bool(self._clicks)

    @property
    def is_idle(self) -> bool:
        queued = self._updater.schedule in self._delivery.backlog
        return self._updater.is_idle and not self._clicks and not queued

    @property
    def step(self) -> Step:
        return self._place.step

    def is_on(self, message_id: int | None) -> bool:
        return self._token is not None and message_id is not None and self._token.message_id == message_id

    def buttons_age(self, reply: Reply) -> float:
        """For how many seconds the buttons had been showing when that click on this panel was made."""
        # Discord dates only the latest edit, which may have left the buttons as they were. Our own clock
        # overstates their age, so it serves only as a bound, in case Discord has not dated an edit.
        _, first_sent, last_sent = self._buttons
        return max(0, min(reply.message_age + last_sent - first_sent, reply.received_at - first_sent))

    def changed(self) -> None:
        if self._stale_since is None:
            self._stale_since = self._delivery.clock.monotonic()
        if not self.is_live or self._clicks:
            return
        if self._is_urgent:
            self._updater.schedule()
        else:
            self._delivery.backlog.add(self._updater.schedule)

    def close(self) -> None:
        """Take the hand off the screen, and let go of the token."""
        self._updater.cancel()
        if self._token and self.is_live:
            self._delivery.clock.run(self._blank(self._token))
        self._token = self._showing = None

    @contextmanager
    def clicked(self, reply: Reply) -> Iterator[None]:
        """While a click is being answered, the answer is the only edit."""
        self._clicks.append(reply)
        try:
            yield
        finally:
            self._clicks.remove(reply)
            if reply.showed_another_screen and self.is_on(reply.private_message_id):
                self._let_go()
            elif reply.showed_refusal:
                self._doubt()
            if self._stale_since is not None:
                self.changed()

    async def answer(
        self,
        reply: Reply,
        step: Step = START,
        notice: str | None = None,
        tip: str | None = None,
        page: Message | None = None,
    ) -> None:
        """Make the clicked private message, or else a new one, the live panel."""
        # One answer at a time, so that each knows what the one before has left on the message.
        async with self._answering:
            await self._answer(reply, step, notice, tip, page)

    async def _answer(
        self, reply: Reply, step: Step, notice: str | None, tip: str | None, page: Message | None
    ) -> None:
        self._updater.cancel()
        scene = await self._fresh_scene()
        moment = moment_of(scene)
        self._place = Place(moment, step, tip or self._place.at(moment).tip, page)
        if not (reply.on_private_message and self.is_on(reply.private_message_id)):
            self._buttons = _Buttons()
            self._doubt()
        elif not self._requests and not self._is_sure_of_picture(reply):
            self._picture.forget()
        with self._request():
            outgoing = await self._pack(self._place.draw(scene, notice), QUICKLY, reply.may_attach)
            try:
                receipt = await reply.deliver(outgoing, in_place=True)
            except Undelivered as failure:
                self._answer_failed(reply, failure, notice)
                raise
            if receipt.is_original:
                self._move_to(_Token.of(reply), is_new_message=not reply.on_private_message)
                self._landed(scene, outgoing, receipt)

    def _is_sure_of_picture(self, reply: Reply) -> bool:
        """The answer to another click on this message may take its picture off, or may have already."""
        is_only_click = all(other is reply for other in self._clicks)
        return is_only_click and self._picture.is_on(reply.interaction.message)

    def _answer_failed(self, reply: Reply, failure: Undelivered, notice: str | None) -> None:
        """The move is made even if its answer is lost, so the panel should still come to show it."""
        self._doubt()
        self._place, self._stale_since = Place(untold=notice), reply.received_at
        may_have_arrived = failure.failure_kind in (FailureKind.DOUBTFUL, FailureKind.ANSWERED)
        if may_have_arrived and reply.on_private_message:
            self._token = _Token.of(reply, previous=self._token and (self._token.previous or self._token))
            self._claim_message()

    def _move_to(self, token: _Token, is_new_message: bool) -> None:
        """If the panel is now on another message, the old copy goes, or it would say "Your turn" for ever."""
        old = self._token if self.is_live else None
        self._token = token
        if old and (is_new_message or old.message_id not in (None, token.message_id)):
            self._delivery.clock.run(self._delete(old))

    @property
    def _is_urgent(self) -> bool:
        """Only an onlooker's panel can wait: it offers no move that has gone, and lacks none."""
        table, shown = self._table, self._place.moment
        if table.public is None:
            return False
        if shown is None or shown.awaited or not table.info.is_open:
            return True
        return table.info.seat_of(self._user_id) in table.awaited()

    async def _update(self) -> None:
        token, since = self._token, self._stale_since
        if token is None or not self.is_live or self._clicks or since is None:
            return
        with speaking(token.language):
            scene = await self._fresh_scene()
            moment = moment_of(scene)
            if self._showing is None or not self._place.is_current(moment):
                await self._edit(token, scene, self._place.at(moment), since)

    async def _edit(self, token: _Token, scene: Scene, place: Place, since: float) -> None:
        delivery, before = self._delivery, self._place
        message = place.draw(scene, before.untold)
        with self._request():
            outgoing = await self._pack(message, SOON, token.may_attach)
            if self._clicks or token is not self._token:
                # A click came while the picture was being drawn, and may not be answered with this panel.
                self._stale_since = since
                self.changed()
                return
            receipt = Receipt(None, as_sent=True)
            if outgoing.message != self._showing:
                lacks_an_id = outgoing.content is not None or token.message_id is None
                try:
                    receipt = await delivery.api.edit_original(
                        token.value, outgoing, wants_answer=lacks_an_id
                    )
                except Undelivered as failure:
                    self._stale_since = since
                    self._edit_failed(token, failure)
                    return
                delivery.metrics.delivered("panel", delivery.clock.monotonic() - since)
            if self._place is before:  # or else a click has overtaken this edit
                self._place = place
                self._landed(scene, outgoing, receipt)

    def _edit_failed(self, token: _Token, failure: Undelivered) -> None:
        self._doubt()
        self._delivery.metrics.error("panel")
        if failure.failure_kind is FailureKind.DOUBTFUL and self._updater.failures < _MOST_FAILURES:
            raise failure  # the updater tries again
        if failure.failure_kind is FailureKind.INVALID:
            log.error("Table %s: Discord refused a panel: %s", table_name(self._table.id), failure)
        elif token is self._token:
            self._token = token.previous
            self.changed()

    @contextmanager
    def _request(self) -> Iterator[None]:
        """Two requests on their way at once may land in either order, so the panel is then sent again."""
        self._requests_crossed |= bool(self._requests)
        self._requests += 1
        try:
            yield
        finally:
            self._requests -= 1
            if self._requests_crossed and not self._requests:
                self._requests_crossed = False
                self._doubt()
                self.changed()

    async def _pack(self, message: Message, patience: float, may_attach: bool) -> OutgoingMessage:
        outgoing = await self._picture.pack(message, patience, may_attach, crosses_another=self._requests > 1)
        ids, now = message.button_ids, self._delivery.clock.monotonic()
        self._buttons = _Buttons(ids, self._buttons.first_sent if ids == self._buttons.ids else now, now)
        return outgoing

    def _landed(self, scene: Scene, outgoing: OutgoingMessage, receipt: Receipt) -> None:
        self._showing = outgoing.message
        if not self._requests_crossed:
            self._picture.landed(outgoing, receipt)
        if self._token and self._token.message_id is None and receipt.message_id:
            self._token = replace(self._token, message_id=receipt.message_id)
        self._claim_message()
        if outgoing.attachments and not receipt.as_sent:
            self._doubt()
            self.changed()  # with the picture uploaded again
        elif self._token and outgoing.content and not receipt.as_sent:
            self._token = replace(self._token, may_attach=False)
        if scene.dealt and scene.reader is not None:
            self._table.reached(scene.reader, scene.view.question)

    def _claim_message(self) -> None:
        """A message shows one panel, so another table's panel that was on it has to let go."""
        if self._token and (message_id := self._token.message_id):
            before = self._by_message.get(message_id)
            if before and before is not self and before.is_on(message_id):
                before._let_go()
            self._by_message[message_id] = self

    def _let_go(self) -> None:
        self._token = None
        self._doubt()

    def _doubt(self) -> None:
        """Stop relying on what the message is believed to show."""
        self._showing = None
        self._picture.forget()

    async def _fresh_scene(self) -> Scene:
        """The table as it stands, which leaves nothing to catch up on."""
        offered_level = await next_level(self._delivery.store, self._table.info)
        self._stale_since = None
        self._delivery.backlog.discard(self._updater.schedule)
        scene = Scene.of_panel(self._table, self._table.info.seat_of(self._user_id))
        scene.next_level = offered_level
        return scene

    async def _blank(self, token: _Token) -> None:
        with speaking(token.language), suppress(Undelivered):
            closed = OutgoingMessage(note(tr("This panel is closed.")))
            await self._delivery.api.edit_original(token.value, closed)

    async def _delete(self, token: _Token) -> None:
        with suppress(Undelivered):
            await self._delivery.api.delete_original(token.value)


# For each private message, the panel of any table that was last on it.
PanelsByMessage = WeakValueDictionary[int, Panel]
