"""One player's live panel: answered in place when they click, and edited through their token meanwhile."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.delivery.courier import Courier
from bot.delivery.painter import QUICKLY, SOON
from bot.delivery.reply import Reply
from bot.delivery.services import Delivery
from bot.delivery.wire import Parcel, Trouble, Undelivered
from bot.screens.panel import panel
from bot.screens.parts import Message
from bot.screens.scene import Scene
from bot.screens.steps import START, Step
from engine.core.game import Phase
from engine.table.table import Table

log = logging.getLogger(__name__)

_TOKEN_LIFE = 15 * 60 - 20
_MOST_FAILURES = 4


class _Moment(NamedTuple):
    """What a panel's controls depend on."""

    ticket: str
    turns: int
    phase: Phase
    awaited: bool
    table: object  # pauses, votes and the like, which are worth interrupting a player for


class Panel:
    def __init__(self, delivery: Delivery, table: Table, user_id: int) -> None:
        self._delivery, self._table, self._user_id = delivery, table, user_id
        self._courier = Courier(delivery.clock, table.id, self._push)
        self._clicked_at = 0.0
        self._token: str | None = None
        self._expires_at = 0.0
        self._spare: tuple[str | None, float] | None = None
        self._may_attach = False
        self._step = START
        self._moment: _Moment | None = None
        self._sent: Message | None = None
        self._attached: str | None = None
        self._changed_at: float | None = None  # of the oldest change that is not yet drawn
        self._clicks = 0
        self._flights = 0
        self._crossed = False
        self._queued = False

    @property
    def is_live(self) -> bool:
        return self._token is not None and self._delivery.clock.now() < self._expires_at

    def is_watched(self, since: float) -> bool:
        """Whether its player has clicked since then, and will see an edit."""
        return self._clicked_at >= since and (self.is_live or bool(self._clicks))

    @property
    def is_idle(self) -> bool:
        return self._courier.is_idle and not self._clicks and not self._queued

    def changed(self) -> None:
        if self._changed_at is None:
            self._changed_at = self._delivery.clock.now()
        if not self.is_live or self._clicks:
            return
        if self._table.info.seat_of(self._user_id) in self._table.awaited():
            self._courier.poke()
        elif not self._queued:
            self._queued = True
            self._delivery.backlog.add(self._catch_up)

    def _catch_up(self) -> None:
        self._queued = False
        if self._changed_at is not None:
            self._courier.poke()

    @contextmanager
    def clicked(self) -> Iterator[None]:
        """While a click is being answered, the answer is the only edit."""
        self._clicked_at = self._delivery.clock.now()
        self._clicks += 1
        try:
            yield
        finally:
            self._clicks -= 1
            if self._changed_at is not None:
                self.changed()

    async def answer(self, reply: Reply, step: Step = START, notice: str | None = None) -> None:
        """Make the clicked private message, or else a new one, the live panel."""
        self._may_attach, self._step, self._changed_at = reply.may_attach, step, None
        self._courier.cancel()
        scene = self._scene()
        self._moment = self._moment_of(scene)
        message = panel(scene, step, notice)
        attached = _attached_to(reply)
        if self._flights or (self._sent and attached != self._attached):
            attached = None  # an edit has overtaken the click
        with self._flight():
            parcel = await self._delivery.painter.pack(message, QUICKLY, self._may_attach, attached)
            try:
                editable = await self._answer(reply, parcel, message)
            except Undelivered as failure:
                self._sent = self._attached = self._moment = None
                self._changed_at = reply.received_at
                # Even if this answer is lost, the move is made, and the panel should come to show it.
                if failure.trouble in (Trouble.DOUBTFUL, Trouble.ANSWERED) and reply.on_private_message:
                    self._adopt(reply, in_doubt=True)
                raise
            if editable:
                self._adopt(reply)
                self._landed(scene, parcel)

    async def _answer(self, reply: Reply, parcel: Parcel, message: Message) -> bool:
        try:
            return await reply.deliver(parcel, in_place=True)
        except Undelivered as failure:
            if failure.trouble not in (Trouble.INVALID, Trouble.FORBIDDEN) or parcel.message.upload is None:
                raise
        self._crossed = True
        return await reply.deliver(Parcel(message.without_upload()), in_place=True)

    def _adopt(self, reply: Reply, in_doubt: bool = False) -> None:
        """If a doubtful answer never landed, its token is dead and the one before it still serves."""
        self._spare = (self._spare or (self._token, self._expires_at)) if in_doubt else None
        self._token, self._expires_at = reply.interaction.token, reply.received_at + _TOKEN_LIFE

    async def _push(self) -> None:
        token, changed_at = self._token, self._changed_at
        if token is None or not self.is_live or self._clicks or changed_at is None:
            return
        scene, before = self._scene(), self._moment
        moment, self._changed_at = self._moment_of(scene), None
        if moment and moment == before and (moment.awaited or self._step != START):
            return  # an edit would close the menu that they have open
        if not (moment and before and _keeps_step(self._step, before, moment)):
            self._step = START
        message = panel(scene, self._step)
        with self._flight():
            parcel = await self._delivery.painter.pack(message, SOON, self._may_attach, self._attached)
            if self._clicks or token != self._token:
                # Not every click is answered with this panel.
                self._changed_at = changed_at
                self.changed()
                return
            try:
                if parcel.message != self._sent:
                    await self._delivery.wire.edit_original(token, parcel)
                    self._delivery.metrics.delivered("panel", self._delivery.clock.now() - changed_at)
            except Undelivered as failure:
                self._sent = self._attached = None
                self._changed_at = changed_at
                self._recover(failure, parcel, token)
                return
            if token == self._token:
                self._moment = moment
                self._landed(scene, parcel)

    def _recover(self, failure: Undelivered, parcel: Parcel, token: str) -> None:
        self._delivery.metrics.error("panel")
        refused = failure.trouble in (Trouble.INVALID, Trouble.FORBIDDEN)
        if refused and parcel.message.upload:
            # A picture that was only referred to is uploaded next; an uploaded one is left out.
            self._may_attach = parcel.content is None
            raise failure
        if failure.trouble is Trouble.DOUBTFUL and self._courier.failures < _MOST_FAILURES:
            raise failure
        if failure.trouble is Trouble.INVALID:
            log.error("Table %s: Discord refused a panel: %s", self._table.id, failure)
        elif token == self._token:
            (self._token, self._expires_at), self._spare = self._spare or (None, 0.0), None
            self.changed()

    def _landed(self, scene: Scene, parcel: Parcel) -> None:
        upload = parcel.message.upload
        self._sent, self._attached = parcel.message, upload.name if upload else None
        if scene.dealt and scene.reader is not None:
            self._table.reached(scene.reader, scene.view.question)

    @contextmanager
    def _flight(self) -> Iterator[None]:
        """Two requests under way at once may land in either order, so the latest is then sent again."""
        self._crossed |= bool(self._flights)
        self._flights += 1
        try:
            yield
        finally:
            self._flights -= 1
            if self._crossed and not self._flights:
                self._crossed = False
                self._sent = self._attached = None
                self._moment = self._moment and self._moment._replace(table=None)
                self.changed()

    def _scene(self) -> Scene:
        return Scene.of(self._table, self._table.info.seat_of(self._user_id))

    @staticmethod
    def _moment_of(scene: Scene) -> _Moment | None:
        if scene.dealt is None or scene.reader is None:
            return None
        view, info = scene.view, scene.info
        seats = [(seat.holder == "away", seat.wants_end) for seat in info.seats]
        table = (info.status, info.paused, scene.deadline, seats, view.awaited or view.question)
        return _Moment(view.ticket, view.turns, view.phase, view.awaited, table)


def _keeps_step(step: Step, before: _Moment, now: _Moment) -> bool:
    """A half-made move outlasts what others do, until its player is asked something new."""
    if now.ticket == before.ticket:
        return True
    return bool(step.verb) and (not now.awaited or (now.phase == "turn" and now.turns == before.turns))


def _attached_to(reply: Reply) -> str | None:
    """The picture that the clicked message has, as Discord reports it with the click."""
    source = reply.interaction.message
    if source is None or not reply.on_private_message:
        return None
    for container in source.components:
        for child in getattr(container, "children", ()):
            for item in getattr(child, "items", ()):
                return str(item.media.url).partition("?")[0].rpartition("/")[2]
    return None
