"""Every request that the bot makes of Discord.

Screens are plain data, so they go straight to discord.py's request layer, which keeps its retries. That
skips building and parsing view objects, and with it the view store's leaks. Only this module and
`buckets` lean on discord.py's internals.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.delivery.api.buckets import keep_limits, limits_seen
from bot.delivery.api.failures import FailureKind, Undelivered, refusal_of
from bot.delivery.api.outgoing import EPHEMERAL, Json, OutgoingMessage, Receipt

log = logging.getLogger(__name__)

_NEW, _UPDATE = 4, 7
_PATIENCE = 10  # seconds for one request
_FIRST_RESPONSE_PATIENCE = 4  # by then it has landed or never will, and its panel is waiting
_ORIGINAL = "/messages/@original"
_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013
_WEEK = 10080  # minutes
_MOST_REFUSED_FILES = 5  # different ones, in a row


class DiscordApi:
    """Its methods raise `Undelivered`. A message that Discord finds invalid goes once more, plainer."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._refused_files: set[int] = set()
        keep_limits(client)

    @property
    def keeps_files(self) -> bool:
        """Whether an edit may list an earlier upload. If Discord will not have that, files go again."""
        return len(self._refused_files) < _MOST_REFUSED_FILES

    def limits_seen(self, channel_id: int) -> dict[str, str]:
        return limits_seen(self._client, channel_id)

    async def acknowledge(self, interaction: discord.Interaction, body: Json) -> None:
        """A first response that is no message."""
        await self._by_token(_callback_route(interaction), body, patience=_FIRST_RESPONSE_PATIENCE)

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
            # The answer holds the new file's id.
            query = {"with_response": "true"} if sent.content is not None else None
            try:
                return await self._by_token(
                    _callback_route(interaction), body, sent, _FIRST_RESPONSE_PATIENCE, query
                )
            except Undelivered as failure:
                if sent is outgoing or failure.failure_kind is not FailureKind.ANSWERED:
                    raise
            # Discord does not say whether a refused response counts as the one that is allowed.
            is_original = in_place
            if in_place:
                return await self._edit_original(interaction.token, sent)
            return await self._follow_up(interaction.token, sent, flags)

        answer, sent = await self._offer(outgoing, send)
        return Receipt(sent.kept_in(answer), sent is outgoing, is_original)

    async def edit_original(self, token: str, outgoing: OutgoingMessage) -> Receipt:
        answer, sent = await self._offer(outgoing, lambda sent: self._edit_original(token, sent))
        return Receipt(sent.kept_in(answer), sent is outgoing)

    async def delete_original(self, token: str) -> None:
        await self._by_token(self._token_route("DELETE", token, _ORIGINAL), None)

    async def follow_up(self, token: str, outgoing: OutgoingMessage, flags: int = EPHEMERAL) -> int:
        answer, _ = await self._offer(outgoing, lambda sent: self._follow_up(token, sent, flags))
        return _id_in(answer)

    async def delete_follow_up(self, token: str, message_id: int) -> None:
        await self._by_token(self._token_route("DELETE", token, f"/messages/{message_id}"), None)

    async def send(self, channel_id: int, outgoing: OutgoingMessage, nonce: str) -> int:
        """Sent again with the same nonce within a few minutes, it returns the first message.

        If that one has been deleted meanwhile, the trouble is MISSING: it existed, and is gone.
        """
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel_id)
        once: Json = {"nonce": nonce, "enforce_nonce": True}
        answer, _ = await self._offer(outgoing, lambda sent: self._by_bot(route, sent.body() | once, sent))
        return _id_in(answer)

    async def edit(self, channel_id: int, message_id: int, outgoing: OutgoingMessage) -> None:
        route = _message_route("PATCH", channel_id, message_id)
        await self._offer(outgoing, lambda sent: self._by_bot(route, sent.body(), sent))

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self._by_bot(_message_route("DELETE", channel_id, message_id))

    async def open_thread(self, channel_id: int, name: str) -> int:
        route = Route("POST", "/channels/{channel_id}/threads", channel_id=channel_id)
        body = {"name": name, "type": discord.ChannelType.public_thread.value, "auto_archive_duration": _WEEK}
        return _id_in(await self._by_bot(route, body))

    async def look_up_channel(self, channel_id: int) -> None:
        """The trouble is NO_CHANNEL if it has been deleted."""
        await self._by_bot(Route("GET", "/channels/{channel_id}", channel_id=channel_id))

    async def archive_thread(self, thread_id: int) -> None:
        await self._by_bot(Route("PATCH", "/channels/{channel_id}", channel_id=thread_id), {"archived": True})

    async def delete_thread(self, thread_id: int) -> None:
        await self._by_bot(Route("DELETE", "/channels/{channel_id}", channel_id=thread_id))

    async def is_in_thread(self, thread_id: int) -> bool:
        assert self._client.user
        path = "/channels/{channel_id}/thread-members/{user_id}"
        try:
            await self._by_bot(Route("GET", path, channel_id=thread_id, user_id=self._client.user.id))
        except Undelivered as failure:
            if failure.failure_kind in (FailureKind.MISSING, FailureKind.FORBIDDEN, FailureKind.NO_CHANNEL):
                return False
            raise
        return True

    async def member_name(self, guild_id: int, user_id: int) -> str | None:
        """What a server shows someone as, or None if they have left. This needs no privileged intent."""
        route = Route("GET", "/guilds/{guild_id}/members/{user_id}", guild_id=guild_id, user_id=user_id)
        try:
            member = await self._by_bot(route)
        except Undelivered as failure:
            if failure.code in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
                return None
            raise
        assert isinstance(member, dict)
        return str(member.get("nick") or member["user"].get("global_name") or member["user"]["username"])

    async def commands(self) -> list[Json]:
        listed = await self._by_bot(self._commands_route("GET"), query={"with_localizations": "true"})
        assert isinstance(listed, list)
        return listed

    async def replace_commands(self, commands: Sequence[Json]) -> None:
        await self._by_bot(self._commands_route("PUT"), commands)

    async def _offer(
        self, outgoing: OutgoingMessage, send: Callable[[OutgoingMessage], Awaitable[object]]
    ) -> tuple[object, OutgoingMessage]:
        """Discord's answer, and what it took. So a wrong guess about its rules cannot stop a game."""
        try:
            answer = await send(outgoing)
        except Undelivered as failure:
            if outgoing.exact:
                raise
            if failure.failure_kind is FailureKind.FORBIDDEN and outgoing.content is not None:
                plainer = outgoing.without_upload()
            elif failure.failure_kind is FailureKind.INVALID:
                plainer = outgoing.plainest()
                if outgoing.kept:
                    self._refused_files.add(outgoing.kept.id)
                # Another edit may have taken a listed file away, and the panel then uploads it again.
                level = logging.WARNING if outgoing.kept or outgoing.spared else logging.ERROR
                words = "Discord refused a message, which goes again in its plainest form: %s"
                log.log(level, words, failure.reason, extra={"kind": "refused"})
            else:
                raise
        else:
            if outgoing.kept:
                self._refused_files.clear()
            return answer, outgoing
        return await send(plainer), plainer

    async def _edit_original(self, token: str, outgoing: OutgoingMessage) -> object:
        return await self._by_token(self._token_route("PATCH", token, _ORIGINAL), outgoing.body(), outgoing)

    async def _follow_up(self, token: str, outgoing: OutgoingMessage, flags: int) -> object:
        return await self._by_token(self._token_route("POST", token, ""), outgoing.body(flags), outgoing)

    def _token_route(self, method: str, token: str, tail: str) -> Route:
        path = "/webhooks/{webhook_id}/{webhook_token}" + tail
        return Route(method, path, webhook_id=self._client.application_id, webhook_token=token)

    def _commands_route(self, method: str) -> Route:
        path = "/applications/{application_id}/commands"
        return Route(method, path, application_id=self._client.application_id)

    async def _by_token(
        self,
        route: Route,
        body: Json | None,
        outgoing: OutgoingMessage | None = None,
        patience: float = _PATIENCE,
        query: Mapping[str, str] | None = None,
    ) -> object:
        form, files = (outgoing and body and outgoing.form(body)) or (None, None)
        session: aiohttp.ClientSession = self._client.http._HTTPClient__session  # type: ignore[attr-defined]
        request = async_context.get().request(
            route,
            session,
            payload=None if form else body,
            multipart=form,
            files=files,
            params=dict(query) if query else None,
        )
        return await self._classified(_within(patience, request))

    async def _by_bot(
        self,
        route: Route,
        body: Json | Sequence[Json] | None = None,
        outgoing: OutgoingMessage | None = None,
        query: Mapping[str, str] | None = None,
    ) -> object:
        form, files = (outgoing and isinstance(body, dict) and outgoing.form(body)) or (None, None)
        # aiohttp's own timeout: cancelling discord.py during a global 429 would hold every later request.
        options: Json = {"timeout": aiohttp.ClientTimeout(total=_PATIENCE), "params": query}
        if body is not None and not form:
            options["json"] = body
        return await self._classified(self._client.http.request(route, form=form, files=files, **options))

    async def _classified(self, request: Awaitable[object]) -> object:
        try:
            return await request
        except discord.HTTPException as error:
            raise refusal_of(error) from None
        except discord.RateLimited as limit:
            reason = f"rate limited for {limit.retry_after:.0f} s"
            raise Undelivered(FailureKind.DOUBTFUL, reason=reason, retry_after=limit.retry_after) from None
        except (aiohttp.ClientError, OSError, TimeoutError) as error:
            raise Undelivered(FailureKind.DOUBTFUL, reason=f"no answer: {type(error).__name__}") from None
        except RuntimeError:
            # How aiohttp refuses the answer to a click that came as the bot was stopping.
            if self._client.is_closed():
                raise Undelivered(FailureKind.DOUBTFUL, reason="the bot is stopping") from None
            raise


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


async def _within(seconds: float, request: Awaitable[object]) -> object:
    async with asyncio.timeout(seconds):
        return await request
