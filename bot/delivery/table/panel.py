"""One player's live panel: answered in place when they click, and edited through their token meanwhile."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.api.message_updater import MessageUpdater
from bot.delivery.api.outgoing import Kept, OutgoingMessage, Receipt
from bot.delivery.painter import QUICKLY, SOON
from bot.delivery.reply import Reply
from bot.delivery.services import Delivery
from bot.screens.components.builders import Message, note
from bot.screens.play.panel import bystanders_outline, page_of_panel, panel
from bot.screens.play.steps import START, Step
from bot.screens.scene import Scene
from data.naming import table_name
from engine.core.game import Phase
from engine.language import speaking, tr
from engine.table.table import Table

log = logging.getLogger(__name__)

_TOKEN_LIFE = 15 * 60 - 20
_MOST_FAILURES = 4


@dataclass(frozen=True, slots=True)
class _Link:
    """How the panel can be edited until its player clicks again."""

    token: str
    expires_at: float
    language: str
    may_attach: bool
    message_id: int | None  # of a new message, Discord tells it only with an upload's answer
    # If this link's answer was doubtful and never landed, its token is dead and the one before serves.
    spare: "_Link | None" = None


class _Showing(NamedTuple):
    """What Discord is known to have."""

    message: Message
    kept: Kept | None


class _Moment(NamedTuple):
    """The facts about a game that decide whether a half-made move, a tip or an open page is kept."""

    ticket: str
    turns: int
    phase: Phase
    awaited: bool
    paused: bool
    table: object  # votes, absences and the like, which are worth interrupting a player for
    progress: object  # changes whenever the game has gone on in a way that this player should see


@dataclass(frozen=True, slots=True)
class _Place:
    """Where the player is on their panel, and what it is telling them."""

    moment: _Moment | None = None  # None in a lobby
    step: Step = START
    tip: str | None = None
    page: Message | None = None  # Options, Log, Pile or Rules, open in place of the panel
    untold: str | None = None  # a refusal whose answer was lost

    def holds_at(self, now: _Moment | None) -> bool:
        """Whether nothing has changed that is worth an edit."""
        before = self.moment
        return (
            now is not None
            and before is not None
            and (now.table, now.progress) == (before.table, before.progress)
        )

    def at(self, now: _Moment | None) -> "_Place":
        """The place after a change to the table. A half-made move lasts until its player is asked anew."""
        before = self.moment
        if now is None or before is None:
            return _Place(now, page=None if now else self.page)
        if now.paused != before.paused:
            return _Place(now, tip=None if now.paused else "▶️ " + tr("The pause is over."))
        if now.ticket == before.ticket:
            return _Place(now, self.step, self.tip, self.page)
        is_still_theirs = not now.awaited or (now.phase == "turn" and now.turns == before.turns)
        return _Place(now, self.step if self.step.verb and is_still_theirs else START, page=self.page)

    def draw(self, scene: Scene, notice: str | None) -> Message:
        return page_of_panel(scene, self.page) if self.page else panel(scene, self.step, notice, self.tip)


class _Buttons(NamedTuple):
    """The buttons that a panel shows, and when they were first and last sent, by the monotonic clock."""

    ids: tuple[str, ...] = ()
    first_sent: float = 0
    last_sent: float = 0


class _Traffic:
    """The clicks being answered, and the requests under way."""

    def __init__(self, on_crossing: Callable[[], None]) -> None:
        self.clicks = self.flights = 0
        self.needs: Kept | None = None  # a file that one of those requests lists
        self._crossed, self._on_crossing = False, on_crossing

    @contextmanager
    def flight(self) -> Iterator[None]:
        """Two requests under way at once may land in either order."""
        self._crossed |= bool(self.flights)
        self.flights += 1
        try:
            yield
        finally:
            self.flights -= 1
            if not self.flights:
                crossed, self._crossed, self.needs = self._crossed, False, None
                if crossed:
                    self._on_crossing()


class Panel:
    def __init__(self, delivery: Delivery, table: Table, user_id: int) -> None:
        self._delivery, self._table, self._user_id = delivery, table, user_id
        self._updater = MessageUpdater(delivery.clock, table.id, self._push)
        self._traffic = _Traffic(self._redraw)
        self._place = _Place()
        self._buttons = _Buttons()
        self._link: _Link | None = None  # None while it is out of reach
        self._showing: _Showing | None = None  # None while in doubt
        self._stale_since: float | None = None  # None while up to date

    @property
    def is_live(self) -> bool:
        return self._link is not None and self._delivery.clock.monotonic() < self._link.expires_at

    @property
    def is_reachable(self) -> bool:
        """Whether its player will see a change, by an edit or in the answer to their click."""
        return self.is_live or bool(self._traffic.clicks)

    @property
    def is_idle(self) -> bool:
        queued = self._updater.schedule in self._delivery.backlog
        return self._updater.is_idle and not self._traffic.clicks and not queued

    def changed(self) -> None:
        if self._stale_since is None:
            self._stale_since = self._delivery.clock.monotonic()
        if not self.is_live or self._traffic.clicks:
            return
        if self._is_urgent:
            self._updater.schedule()
        else:
            self._delivery.backlog.add(self._updater.schedule)

    @contextmanager
    def making_way(self, message_id: int) -> Iterator[Kept | None]:
        """While another answer replaces that message. Gives the file that it must not drop."""
        if self._showing and self._showing.kept and self._showing.kept.message_id == message_id:
            self._showing = None
        with self._traffic.flight():
            yield self._needed_on(message_id)

    def close(self) -> None:
        """Take the hand off the screen, and let go of the token."""
        self._updater.cancel()
        if self._link and self.is_live:
            self._delivery.clock.run(self._blank(self._link))
        self._link = self._showing = None

    @property
    def step(self) -> Step:
        return self._place.step

    def is_on(self, message_id: int | None) -> bool:
        return self._link is not None and message_id is not None and self._link.message_id == message_id

    def buttons_age(self, reply: Reply) -> float:
        """For how many seconds the clicked buttons had been on the screen."""
        if not self.is_on(reply.private_message_id):
            return reply.message_age
        # Discord dates only the latest edit, which may have left the buttons as they were. Our own clock
        # overstates their age, so it is only a bound, for an edit that Discord has not dated.
        _, first_sent, last_sent = self._buttons
        return max(0, min(reply.message_age + last_sent - first_sent, reply.received_at - first_sent))

    @contextmanager
    def clicked(self, reply: Reply) -> Iterator[None]:
        """While a click is being answered, the answer is the only edit."""
        self._traffic.clicks += 1
        link = self._link
        try:
            yield
        finally:
            self._traffic.clicks -= 1
            if link is self._link and reply.has_replaced_message and self.is_on(reply.private_message_id):
                self._link = self._showing = None  # another screen has taken the panel's message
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
        self._updater.cancel()
        scene = self._fresh_scene()
        moment = _moment_of(scene)
        self._place = _Place(moment, step, tip or self._place.at(moment).tip, page)
        message = self._place.draw(scene, notice)
        if not self.is_on(reply.private_message_id):
            self._buttons = _Buttons()
        kept = self._kept_on(reply.private_message_id)
        with self._traffic.flight():
            outgoing = await self._pack(message, QUICKLY, reply.may_attach, kept)
            outgoing = outgoing._replace(spared=self._needed_on(reply.private_message_id))
            try:
                receipt = await reply.deliver(outgoing, in_place=True, sender=self)
            except Undelivered as failure:
                self._showing, self._place = None, _Place(untold=notice)
                self._stale_since = reply.received_at
                # Even if this answer is lost, the move is made, and the panel should come to show it.
                if (
                    failure.failure_kind in (FailureKind.DOUBTFUL, FailureKind.ANSWERED)
                    and reply.on_private_message
                ):
                    self._link = _link_of(reply, spare=self._link and (self._link.spare or self._link))
                raise
            if receipt.is_original:
                self._move_to(_link_of(reply), is_new_message=not reply.on_private_message)
                self._landed(scene, outgoing, receipt)

    def _move_to(self, link: _Link, is_new_message: bool) -> None:
        """If the panel is now on another message, the old copy goes, or it would say "Your turn" for ever."""
        old = self._link if self.is_live else None
        self._link = link
        if old and (is_new_message or old.message_id not in (None, link.message_id)):
            self._delivery.clock.run(self._delete(old))

    async def _delete(self, link: _Link) -> None:
        with suppress(Undelivered):
            await self._delivery.api.delete_original(link.token)

    def _kept_on(self, message_id: int | None) -> Kept | None:
        """A file that the message will still have, in whatever order the requests under way land."""
        if self._traffic.flights:
            return self._needed_on(message_id)
        kept = self._showing and self._showing.kept
        return kept if kept and kept.message_id == message_id and self._delivery.api.keeps_files else None

    def _needed_on(self, message_id: int | None) -> Kept | None:
        needed = self._traffic.needs
        return needed if needed and needed.message_id == message_id else None

    @property
    def _is_urgent(self) -> bool:
        """Only an onlooker's panel can wait: it offers no move that has gone, and lacks none."""
        table, shown = self._table, self._place.moment
        if table.public is None:
            return False
        if shown is None or shown.awaited or not table.info.is_open:
            return True
        return table.info.seat_of(self._user_id) in table.awaited()

    async def _push(self) -> None:
        link, since = self._link, self._stale_since
        if link is None or not self.is_live or self._traffic.clicks or since is None:
            return
        with speaking(link.language):
            scene = self._fresh_scene()
            moment = _moment_of(scene)
            if not self._place.holds_at(moment):
                await self._edit(link, scene, self._place.at(moment), since)

    async def _edit(self, link: _Link, scene: Scene, place: _Place, since: float) -> None:
        delivery, before = self._delivery, self._place
        message, kept = place.draw(scene, before.untold), self._kept_on(link.message_id)
        with self._traffic.flight():
            outgoing = await self._pack(message, SOON, link.may_attach, kept)
            if self._traffic.clicks or link is not self._link:
                # Not every click is answered with this panel.
                self._stale_since = since
                self.changed()
                return
            if self._showing and outgoing.message == self._showing.message:
                receipt = Receipt(self._showing.kept, as_sent=True)
            else:
                try:
                    receipt = await delivery.api.edit_original(link.token, outgoing)
                except Undelivered as failure:
                    self._showing, self._stale_since = None, since
                    self._recover(failure, link)
                    return
                delivery.metrics.delivered("panel", delivery.clock.monotonic() - since)
            if self._place is before:  # or a click has overtaken it
                self._place = place
                self._landed(scene, outgoing, receipt)

    async def _pack(
        self, message: Message, patience: float, may_attach: bool, kept: Kept | None
    ) -> OutgoingMessage:
        outgoing = await self._delivery.painter.pack(message, patience, may_attach, kept)
        self._traffic.needs = outgoing.kept or self._traffic.needs
        ids, now = message.button_ids, self._delivery.clock.monotonic()
        self._buttons = _Buttons(ids, self._buttons.first_sent if ids == self._buttons.ids else now, now)
        return outgoing

    async def _blank(self, link: _Link) -> None:
        with speaking(link.language), suppress(Undelivered):
            await self._delivery.api.edit_original(
                link.token, OutgoingMessage(note(tr("This panel is closed.")))
            )

    def _recover(self, failure: Undelivered, link: _Link) -> None:
        self._delivery.metrics.error("panel")
        if failure.failure_kind is FailureKind.DOUBTFUL and self._updater.failures < _MOST_FAILURES:
            raise failure
        if failure.failure_kind is FailureKind.INVALID:
            log.error("Table %s: Discord refused a panel: %s", table_name(self._table.id), failure)
        elif link is self._link:
            self._link = link.spare
            self.changed()

    def _landed(self, scene: Scene, outgoing: OutgoingMessage, receipt: Receipt) -> None:
        self._showing = _Showing(outgoing.message, receipt.kept)
        if receipt.kept:
            self._delivery.keepers[receipt.kept.message_id] = self
            self._link = self._link and replace(self._link, message_id=receipt.kept.message_id)
        if outgoing.kept and not receipt.as_sent:
            self._traffic.needs = None
            self._redraw()  # with the picture uploaded again
        elif self._link and outgoing.content and not receipt.as_sent:
            self._link = replace(self._link, may_attach=False)
        if scene.dealt and scene.reader is not None:
            self._table.reached(scene.reader, scene.view.question)

    def _redraw(self) -> None:
        """Send the latest again, even over an open menu."""
        moment = self._place.moment
        self._showing, self._place = None, replace(self._place, moment=moment and moment._replace(table=None))
        self.changed()

    def _fresh_scene(self) -> Scene:
        """The table as it stands, which leaves nothing to catch up on."""
        self._stale_since = None
        self._delivery.backlog.discard(self._updater.schedule)
        return Scene.of_panel(self._table, self._table.info.seat_of(self._user_id))


def _link_of(reply: Reply, spare: _Link | None = None) -> _Link:
    token, expires_at = reply.interaction.token, reply.received_at + _TOKEN_LIFE
    return _Link(token, expires_at, reply.language, reply.may_attach, reply.private_message_id, spare)


def _moment_of(scene: Scene) -> _Moment | None:
    if scene.dealt is None or scene.reader is None:
        return None
    view, info = scene.view, scene.info
    table = (info.status, info.paused, info.motion, [(seat.holder, seat.vote) for seat in info.seats])
    progress = (
        bystanders_outline(scene)
        if scene.is_bystander
        else (view.question, view.ticket, view.awaited, view.hand_sizes, scene.deadline, scene.closes_at)
    )
    return _Moment(view.ticket, view.turns, view.phase, view.awaited, bool(info.paused), table, progress)
