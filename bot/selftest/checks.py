"""Tries, in a real channel, each thing that a game asks of Discord, and notes what Discord says."""

import platform
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version

import discord

from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.api.outgoing import Attachment, OutgoingMessage, Receipt
from bot.delivery.kept_picture import uploaded
from bot.delivery.painter import AT_LEISURE
from bot.delivery.permissions import missing_permissions, needed_permissions, require_membership
from bot.delivery.reply import Reply
from bot.delivery.threads import NoThread, holds_threads, open_thread
from bot.delivery.throttles.budget import COMMAND
from bot.icons import all_icons
from bot.screens.components.builders import Message
from bot.screens.play.board import board
from bot.screens.play.panel import panel
from bot.selftest import screens as screens
from bot.selftest.screens import Check, Finding
from data.errors import Refusal
from engine.games import GAMES
from engine.language import marked, tr

_IN_TIME = 2.5  # of Discord's three seconds; the click has travelled for some of them
_NO_PICTURE = marked("No picture to try it with")
_UNSEEN = marked("Discord took it, but you did not see it")
_ONLY_ON_DISCORD = marked("The demo’s imitation of Discord cannot do this")
_NOT_IMITATED = (Check.NONCE, Check.USED_NONCE, Check.REFUSAL)

_Send = Callable[[OutgoingMessage], Awaitable[Receipt]]


class SelfTest:
    """One run of `/referee selftest`, which its handler takes from step to step.

    Where Discord's documentation allows two readings and games work under both, either passes.
    """

    def __init__(self, reply: Reply, uses_icons: bool) -> None:
        self._uses_icons = uses_icons
        self.key, self.user_id = str(reply.interaction.id), reply.user.id
        self._delivery, self._api = reply.delivery, reply.delivery.api
        self._channel_id, self._may_attach = reply.channel_id, reply.may_attach
        self._may_delete_threads = reply.interaction.app_permissions.manage_threads
        self._findings: dict[Check, Finding] = {}
        self._token = reply.interaction.token  # the latest that can edit the test's own message
        self._kept: Attachment | None = None
        self._posted: set[tuple[int, int]] = set()  # each message with its channel
        self._thread_id: int | None = None

    async def begin(self, reply: Reply) -> None:
        await reply.open(screens.working())
        await self._try_permissions(reply)
        await self._try_board()
        await self._delete_posts()
        if holds_threads(reply.interaction):
            await self._try_thread()
        with self._trying(Check.PING):
            await self._post(self._channel_id, screens.mention(self.key, self.user_id), "p")
        await self._try_private_messages()
        await self._try_icons()
        await self._show(Check.PICTURE, screens.working(0), self._edit)
        # Drawn now, so that the next click times the upload alone.
        await self._delivery.painter.pack(screens.working(1), AT_LEISURE, self._may_attach)
        await self._keep(Check.KEPT, screens.first_question(self.key), self._edit)

    async def change_picture(self, reply: Reply, saw_picture: bool, saw_ping: bool) -> None:
        self._witness(Check.KEPT, saw_picture)
        self._witness(Check.PING, saw_ping)
        await self._show(Check.CHANGED, screens.working(1), partial(self._answer, reply))
        seconds = self._delivery.clock.monotonic() - reply.received_at
        if seconds > _IN_TIME or self._passed(Check.CHANGED):
            verdict = Finding("pass" if seconds <= _IN_TIME else "fail", (f"{seconds:.2f} s",))
            self._findings[Check.UPLOAD_TIME] = verdict
        await self._keep(Check.KEPT, screens.second_question(self.key), self._edit)

    async def open_form(self, reply: Reply, saw_change: bool) -> bool:
        self._witness(Check.CHANGED, saw_change)
        with self._trying(Check.FORM):
            await reply.form(screens.form(self.key))
        return self._passed(Check.FORM)

    async def finish(self, reply: Reply, form_came_back: bool, support_url: str | None) -> None:
        # If Discord refused the form, that attempt has used up this click's first response.
        answered = Check.FORM in self._findings and not self._passed(Check.FORM)
        self._witness(Check.FORM, form_came_back)
        probed = not answered and await self._try_refusal(reply)
        await self._keep(Check.KEPT_ON_CLICK, screens.working(1), partial(self._answer, reply))
        if probed:
            self._findings.setdefault(Check.SECOND_RESPONSE, Finding("pass"))
        await self.clear_up()
        if self._api.is_imitated:
            self._findings |= dict.fromkeys(_NOT_IMITATED, Finding("skip", (_ONLY_ON_DISCORD,)))
        await self._edit(OutgoingMessage(screens.verdicts(self._findings)))
        report = screens.bug_report(self._findings, self._facts(reply), support_url)
        await self._api.follow_up(self._token, OutgoingMessage(report))

    async def clear_up(self) -> None:
        await self._delete_posts()
        thread_id, self._thread_id = self._thread_id, None
        if thread_id is None:
            return
        with suppress(Undelivered):  # Discord's own line about the new thread, which may have its id
            await self._delete(self._channel_id, thread_id)
        await self._delivery.budget.turn(COMMAND)
        with self._trying(Check.CLEAR_UP):
            await (self._api.delete_thread if self._may_delete_threads else self._api.archive_thread)(
                thread_id
            )
        if self._passed(Check.CLEAR_UP) and not self._may_delete_threads:
            archived = marked("Its empty thread is archived, as deleting one takes Manage Threads")
            self._findings[Check.CLEAR_UP] = Finding("pass", (archived,))

    async def _try_permissions(self, reply: Reply) -> None:
        interaction = reply.interaction
        needed = [*needed_permissions(interaction), "attach_files"]
        if holds_threads(interaction):
            needed += ["create_public_threads", "send_messages_in_threads"]
        missing = missing_permissions(interaction, *needed)
        try:
            await require_membership(reply)
        except Refusal:
            missing.append(marked("Mention me in this private thread"))
        self._findings[Check.PERMISSIONS] = Finding("fail" if missing else "pass", tuple(missing))

    async def _try_board(self) -> None:
        first, *others = (board(screens.sample(game, None)) for game in GAMES.values())
        channel_id, message_id = self._channel_id, 0
        with self._trying(Check.BOARD_POST):
            message_id = await self._post(channel_id, first, "b")
        if not message_id:
            return
        with self._trying(Check.NONCE):
            if await self._post(channel_id, first, "b") != message_id:
                self._fail(Check.NONCE, marked("Discord posted it twice"))
        with self._trying(Check.BOARD_EDIT):
            for other in others or [first]:
                await self._delivery.budget.turn(COMMAND)
                await self._api.edit(channel_id, message_id, OutgoingMessage(other, exact=True))
        with self._trying(Check.BOARD_DELETE):
            await self._delete(channel_id, message_id)
            self._posted.remove((channel_id, message_id))
        if self._passed(Check.BOARD_DELETE):
            with self._trying(Check.USED_NONCE), _unless(FailureKind.MISSING):
                await self._post(channel_id, first, "b")

    async def _try_thread(self) -> None:
        sample, thread_id, message_id = screens.working(), 0, 0
        with self._trying(Check.THREAD):
            self._thread_id = thread_id = await open_thread(self._delivery, self._channel_id, tr("Self-test"))
            message_id = await self._post(thread_id, sample, "t")
        if not message_id:
            return
        with self._trying(Check.ARCHIVED):
            await self._delivery.budget.turn(COMMAND)
            await self._api.archive_thread(thread_id)
            with _unless(FailureKind.SEALED):
                await self._api.edit(thread_id, message_id, OutgoingMessage(sample, exact=True))
            await self._post(thread_id, sample, "u")

    async def _try_private_messages(self) -> None:
        for game in GAMES.values():
            turn = screens.sample(game, None).view.turn
            await self._flash(
                Check.PANELS, OutgoingMessage(panel(screens.sample(game, turn)).without_upload())
            )
        await self._flash(Check.EMPTY_MENU, OutgoingMessage(screens.empty_menu(self.key)))
        download = screens.sample_file()
        if self._may_attach and download.upload:
            await self._flash(Check.FILE, OutgoingMessage(download, download.upload.make()))

    async def _try_icons(self) -> None:
        """Games go on without icons, so those that are still to be uploaded are no failure."""
        if not self._uses_icons:
            self._findings[Check.ICONS] = Finding("skip", (marked("The host has switched them off"),))
            return
        await self._delivery.budget.turn(COMMAND)
        try:
            listed, wanted = await self._api.emojis(), all_icons()
        except Undelivered as failure:
            self._fail(Check.ICONS, failure.reason)
            return
        uploaded = [name for name in wanted if name in listed]
        if len(uploaded) < len(wanted):
            reasons = marked("Not all are uploaded yet; the log says why"), f"{len(uploaded)}/{len(wanted)}"
            self._findings[Check.ICONS] = Finding("skip", reasons)
        for name in uploaded[:1]:
            await self._flash(Check.ICONS, OutgoingMessage(screens.icon_sample(self.key, name, listed[name])))

    async def _try_refusal(self, reply: Reply) -> bool:
        """Answer wrongly on purpose. Returns whether Discord refused that."""
        try:
            await reply.deliver(OutgoingMessage(screens.invalid(), exact=True), in_place=True)
        except Undelivered as failure:
            named = failure.failure_kind is FailureKind.INVALID and bool(failure.fields)
            self._findings[Check.REFUSAL] = Finding("pass" if named else "fail", (failure.reason,))
            return failure.failure_kind is FailureKind.INVALID
        self._fail(Check.REFUSAL, marked("Discord took a message that it should refuse"))
        self._kept = None
        return False

    async def _show(
        self, check: Check, message: Message, send: _Send, kept: Attachment | None = None
    ) -> None:
        """Whatever becomes of the picture, the words arrive and the test goes on."""
        if kept:
            outgoing = OutgoingMessage(message, attachments=(kept,))
        else:
            outgoing = await self._delivery.painter.pack(message, AT_LEISURE, self._may_attach)
        self._kept = None
        if outgoing.message.upload is None:
            self._findings.setdefault(check, Finding("skip", (_NO_PICTURE,)))
        else:
            try:
                receipt = await send(outgoing._replace(exact=True))
            except Undelivered as failure:
                self._fail(check, failure.reason)
            else:
                self._kept = kept or uploaded(outgoing, receipt)
                if self._kept is None:
                    self._fail(check, marked("Discord did not give the file’s id"))
                self._findings.setdefault(check, Finding("pass"))
                return
        await send(OutgoingMessage(message.without_upload()))

    async def _keep(self, check: Check, message: Message, send: _Send) -> None:
        await self._show(check, message if self._kept else message.without_upload(), send, self._kept)

    async def _edit(self, outgoing: OutgoingMessage) -> Receipt:
        return await self._api.edit_original(self._token, outgoing)

    async def _answer(self, reply: Reply, outgoing: OutgoingMessage) -> Receipt:
        """Show it as the answer to a click or, if that fails, through the previous click's token."""
        try:
            receipt = await reply.deliver(outgoing, in_place=True)
        except Undelivered as failure:
            if Check.REFUSAL in self._findings and failure.failure_kind in (
                FailureKind.ANSWERED,
                FailureKind.EXPIRED,
            ):
                verdict = Finding(
                    "pass" if failure.failure_kind is FailureKind.ANSWERED else "fail", (failure.reason,)
                )
                self._findings[Check.SECOND_RESPONSE] = verdict
            if failure.failure_kind is FailureKind.ANSWERED:  # so its token can edit
                receipt = await reply.deliver(outgoing, in_place=True)
            elif outgoing.exact:
                raise
            else:
                return await self._edit(outgoing)
        if receipt.is_original:
            self._token = reply.interaction.token
        return receipt

    async def _post(self, channel_id: int, message: Message, what: str) -> int:
        await self._delivery.budget.turn(COMMAND)
        message_id = await self._api.send(channel_id, OutgoingMessage(message, exact=True), self.key + what)
        self._posted.add((channel_id, message_id))
        return message_id

    async def _delete(self, channel_id: int, message_id: int) -> None:
        await self._delivery.budget.turn(COMMAND)
        await self._api.delete(channel_id, message_id)

    async def _delete_posts(self) -> None:
        while self._posted:
            with self._trying(Check.CLEAR_UP), _unless(FailureKind.MISSING):
                await self._delete(*self._posted.pop())

    async def _flash(self, check: Check, outgoing: OutgoingMessage) -> None:
        """Send a private sample, and delete it at once."""
        with self._trying(check):
            message_id = await self._api.follow_up(self._token, outgoing._replace(exact=True))
            with self._trying(Check.CLEAR_UP):
                await self._api.delete_follow_up(self._token, message_id)

    @contextmanager
    def _trying(self, check: Check) -> Iterator[None]:
        try:
            yield
        except (Undelivered, NoThread) as failure:
            self._fail(check, failure.reason)
        else:
            self._findings.setdefault(check, Finding("pass"))

    def _fail(self, check: Check, reason: str) -> None:
        if check not in self._findings or self._findings[check].verdict != "fail":
            self._findings[check] = Finding("fail", (reason,))

    def _passed(self, check: Check) -> bool:
        return check in self._findings and self._findings[check].verdict == "pass"

    def _witness(self, check: Check, seen: bool) -> None:
        """Only a person can tell whether what Discord took is also shown."""
        if self._passed(check) and not seen:
            self._fail(check, _UNSEEN)

    def _facts(self, reply: Reply) -> dict[str, str]:
        channel = reply.interaction.channel
        versions = f"{version('cyclemental')}, discord.py {discord.__version__}"
        return {
            **({"Discord": "the demo's imitation"} if self._api.is_imitated else {}),
            "cyclemental": f"{versions}, Python {platform.python_version()} on {platform.system()}",
            "Channel": channel.type.name if channel else "unknown",
            **self._api.limits.seen,
        }


@contextmanager
def _unless(harmless: FailureKind) -> Iterator[None]:
    try:
        yield
    except Undelivered as failure:
        if failure.failure_kind is not harmless:
            raise
