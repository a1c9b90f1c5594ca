"""Every request that the bot makes of Discord."""

import base64
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Any

import discord

from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.api.outgoing import EPHEMERAL, Json, OutgoingMessage, Receipt
from bot.delivery.api.rate_limits import RateLimits
from bot.delivery.api.transport import File, Request, Route, transport_for
from bot.icons import icons_on_controls, with_unicode
from bot.screens.components.builders import Message

log = logging.getLogger(__name__)

_NEW, _UPDATE = 4, 7
_PATIENCE = 30  # seconds for which a request may wait for a rate limit
_FIRST_RESPONSE_PATIENCE = 4  # by then it has landed or never will, and its panel is waiting
_ORIGINAL = "/messages/@original"
_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013
_WEEK = 10080  # minutes


class DiscordApi:
    """Discord's REST API, as far as the bot uses it. Presenters and replies send everything through it.

    Its methods raise `Undelivered`. A message that Discord finds invalid is sent again in a plainer form,
    so that a wrong guess about Discord's rules cannot stop a game.
    """

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.limits = RateLimits(on_ban=lambda seconds: client.dispatch("ban", seconds))
        self._transport = transport_for(client, self.limits)
        # Called with a message that Discord refused with the bot's own emojis, and took without them.
        self.on_emoji_refused: Callable[[Message], None] = lambda message: None

    @property
    def is_imitated(self) -> bool:
        """Whether requests go to simcord's imitation of Discord, as they do in the demo."""
        return self._transport.is_imitated

    async def close(self) -> None:
        await self._transport.close()

    async def acknowledge(self, interaction: discord.Interaction, body: Json) -> None:
        """A first response that is no message."""
        await self._request(_callback_route(interaction), body, patience=_FIRST_RESPONSE_PATIENCE)

    async def respond(
        self,
        interaction: discord.Interaction,
        outgoing: OutgoingMessage,
        in_place: bool,
        flags: int = EPHEMERAL,
    ) -> Receipt:
        """A first response that is a message: a new one, or in place of the one that was clicked."""
        is_original = True

        async def send(sent: OutgoingMessage) -> object:
            nonlocal is_original
            body: Json = {"type": _UPDATE if in_place else _NEW, "data": sent.body(0 if in_place else flags)}
            # The answer holds the id of a new message, and of a new file.
            query = {"with_response": "true"} if not in_place or sent.content is not None else None
            try:
                return await self._request(
                    _callback_route(interaction), body, sent, query, _FIRST_RESPONSE_PATIENCE
                )
            except Undelivered as failure:
                if sent is outgoing or failure.failure_kind is not FailureKind.ANSWERED:
                    raise
            # Discord does not say whether a refused response counts as the one that is allowed.
            is_original = in_place
            if in_place:
                return await self._edit_original(interaction.token, sent)
            return await self._follow_up(interaction.token, sent, flags)

        try:
            answer, sent = await self._offer(outgoing, send)
        except Undelivered as failure:
            if outgoing.exact or not outgoing.attachments or failure.failure_kind is not FailureKind.DOUBTFUL:
                raise
            # Without the earlier upload it can be repeated. The panel then uploads its picture again.
            sent = outgoing.without_upload()
            answer = await send(sent)
        return Receipt(answer, sent is outgoing, is_original)

    async def edit_original(
        self, token: str, outgoing: OutgoingMessage, wants_answer: bool = True
    ) -> Receipt:
        answer, sent = await self._offer(
            outgoing, partial(self._edit_original, token, wants_answer=wants_answer)
        )
        return Receipt(answer, sent is outgoing)

    async def delete_original(self, token: str) -> None:
        await self._request(self._token_route("DELETE", token, _ORIGINAL))

    async def follow_up(self, token: str, outgoing: OutgoingMessage, flags: int = EPHEMERAL) -> int:
        answer, _ = await self._offer(outgoing, lambda sent: self._follow_up(token, sent, flags))
        return _id_in(answer)

    async def delete_follow_up(self, token: str, message_id: int) -> None:
        await self._request(
            self._token_route("DELETE", token, "/messages/{message_id}", message_id=message_id)
        )

    async def send(self, channel_id: int, outgoing: OutgoingMessage, nonce: str) -> int:
        """Sent again with the same nonce within a few minutes, it returns the first message.

        If that one has been deleted meanwhile, this fails as MISSING.
        """
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel_id)
        once: Json = {"nonce": nonce, "enforce_nonce": True}
        answer, _ = await self._offer(outgoing, lambda sent: self._request(route, sent.body() | once, sent))
        return _id_in(answer)

    async def edit(self, channel_id: int, message_id: int, outgoing: OutgoingMessage) -> None:
        route = _message_route("PATCH", channel_id, message_id)
        await self._offer(outgoing, lambda sent: self._request(route, sent.body(), sent, wants_answer=False))

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self._request(_message_route("DELETE", channel_id, message_id))

    async def open_thread(self, channel_id: int, name: str) -> int:
        route = Route("POST", "/channels/{channel_id}/threads", channel_id=channel_id)
        body = {"name": name, "type": discord.ChannelType.public_thread.value, "auto_archive_duration": _WEEK}
        return _id_in(await self._request(route, body))

    async def look_up_channel(self, channel_id: int) -> None:
        """Fails as NO_CHANNEL if it has been deleted."""
        await self._request(Route("GET", "/channels/{channel_id}", channel_id=channel_id))

    async def archive_thread(self, thread_id: int) -> None:
        await self._request(
            Route("PATCH", "/channels/{channel_id}", channel_id=thread_id), {"archived": True}
        )

    async def delete_thread(self, thread_id: int) -> None:
        await self._request(Route("DELETE", "/channels/{channel_id}", channel_id=thread_id))

    async def is_in_thread(self, thread_id: int) -> bool:
        assert self._client.user
        path = "/channels/{channel_id}/thread-members/{user_id}"
        try:
            await self._request(Route("GET", path, channel_id=thread_id, user_id=self._client.user.id))
        except Undelivered as failure:
            if failure.failure_kind in (FailureKind.MISSING, FailureKind.FORBIDDEN, FailureKind.NO_CHANNEL):
                return False
            raise
        return True

    async def member_name(self, guild_id: int, user_id: int) -> str | None:
        """What a server shows someone as, or None if they have left. This needs no privileged intent."""
        route = Route("GET", "/guilds/{guild_id}/members/{user_id}", guild_id=guild_id, user_id=user_id)
        try:
            member = await self._request(route)
        except Undelivered as failure:
            if failure.code in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
                return None
            raise
        assert isinstance(member, dict)
        return str(member.get("nick") or member["user"].get("global_name") or member["user"]["username"])

    async def commands(self) -> list[Json]:
        listed = await self._request(
            self._application_route("GET", "commands"), query={"with_localizations": "true"}
        )
        assert isinstance(listed, list)
        return listed

    async def replace_commands(self, commands: Sequence[Json]) -> None:
        await self._request(self._application_route("PUT", "commands"), commands)

    async def emojis(self) -> dict[str, int]:
        """The ids of the application's usable emojis, by name."""
        listed = await self._request(self._application_route("GET", "emojis"))
        assert isinstance(listed, dict)
        return {emoji["name"]: int(emoji["id"]) for emoji in listed["items"] if emoji.get("available", True)}

    async def create_emoji(self, name: str, png: bytes) -> int:
        body = {"name": name, "image": "data:image/png;base64," + base64.b64encode(png).decode()}
        return _id_in(await self._request(self._application_route("POST", "emojis"), body))

    async def _offer(
        self, outgoing: OutgoingMessage, send: Callable[[OutgoingMessage], Awaitable[object]]
    ) -> tuple[object, OutgoingMessage]:
        """Send a message, and if it is refused a plainer one. Returns the answer and what Discord took."""
        try:
            answer = await self._with_usable_emojis(outgoing, send)
        except Undelivered as failure:
            if outgoing.exact:
                raise
            if failure.failure_kind is FailureKind.FORBIDDEN and outgoing.content is not None:
                plainer = outgoing.without_upload()
            elif failure.failure_kind is FailureKind.INVALID:
                plainer = outgoing.plainest()
                # Another edit may have taken a listed file away, and the panel then uploads it again.
                level = logging.WARNING if outgoing.attachments else logging.ERROR
                words = "Discord refused a message, which goes again in its plainest form: %s"
                log.log(level, words, failure.reason, extra={"kind": "refused"})
            else:
                raise
        else:
            return answer, outgoing
        return await send(plainer), plainer

    async def _with_usable_emojis(
        self, outgoing: OutgoingMessage, send: Callable[[OutgoingMessage], Awaitable[object]]
    ) -> object:
        """An emoji that somebody has deleted fails the whole message, which then goes with Unicode ones."""
        try:
            return await send(outgoing)
        except Undelivered as failure:
            if outgoing.exact or not failure.may_blame_emoji or not icons_on_controls(outgoing.message):
                raise
        answer = await send(outgoing._replace(message=with_unicode(outgoing.message)))
        self.on_emoji_refused(outgoing.message)
        return answer

    async def _edit_original(
        self, token: str, outgoing: OutgoingMessage, wants_answer: bool = True
    ) -> object:
        route = self._token_route("PATCH", token, _ORIGINAL)
        return await self._request(route, outgoing.body(), outgoing, wants_answer=wants_answer)

    async def _follow_up(self, token: str, outgoing: OutgoingMessage, flags: int) -> object:
        return await self._request(self._token_route("POST", token, ""), outgoing.body(flags), outgoing)

    def _token_route(self, method: str, token: str, tail: str, **ids: Any) -> Route:
        path = "/webhooks/{webhook_id}/{webhook_token}" + tail
        return Route(method, path, webhook_id=self._client.application_id, webhook_token=token, **ids)

    def _application_route(self, method: str, what: str) -> Route:
        path = "/applications/{application_id}/" + what
        return Route(method, path, application_id=self._client.application_id)

    async def _request(
        self,
        route: Route,
        body: object = None,
        outgoing: OutgoingMessage | None = None,
        query: Mapping[str, str] | None = None,
        patience: float = _PATIENCE,
        wants_answer: bool = True,
    ) -> object:
        """`outgoing` is the message that the body describes, whose upload goes with it."""
        file = None
        if outgoing and outgoing.message.upload and outgoing.content is not None:
            file = File(outgoing.message.upload.name, outgoing.content)
        # By the time a request is repeated, a click may have replaced the earlier upload that it lists.
        may_repeat = not (outgoing and outgoing.attachments)
        return await self._transport.send(
            Request(route, body, file, query, patience, may_repeat, wants_answer)
        )


def _callback_route(interaction: discord.Interaction) -> Route:
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    return Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)


def _message_route(method: str, channel_id: int, message_id: int) -> Route:
    return Route(
        method, "/channels/{channel_id}/messages/{message_id}", channel_id=channel_id, message_id=message_id
    )


def _id_in(answer: object) -> int:
    assert isinstance(answer, dict)
    return int(answer["id"])
