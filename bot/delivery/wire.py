"""Every message request that the bot makes, and what each failure means.

Screens are plain data, so they go straight to discord.py's request layer, which keeps its retries and
rate limits. That skips building and parsing view objects, and with it the view store's leaks. It is the
only module that leans on discord.py's internals.
"""

import asyncio
import io
import json
from collections.abc import Awaitable
from enum import Enum, auto
from typing import Any, NamedTuple

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.screens.parts import Message

EPHEMERAL = 1 << 6
_COMPONENTS_V2 = 1 << 15
_PATIENCE = 10  # seconds for one request
_FIRST_RESPONSE_PATIENCE = 4  # by then it has landed or never will, and its panel is waiting


class Trouble(Enum):
    DOUBTFUL = auto()  # it may or may not have been applied; send the latest again
    MISSING = auto()  # the message is gone
    SEALED = auto()  # too old to edit, or its thread is archived
    FORBIDDEN = auto()
    NO_CHANNEL = auto()
    EXPIRED = auto()  # the token
    ANSWERED = auto()  # the interaction
    INVALID = auto()  # never send it again unchanged


_TROUBLES = {
    10008: Trouble.MISSING,
    **dict.fromkeys((30046, 50083), Trouble.SEALED),
    **dict.fromkeys((50001, 50013, 160005), Trouble.FORBIDDEN),
    **dict.fromkeys((10003, 10004), Trouble.NO_CHANNEL),
    **dict.fromkeys((10015, 10062, 50027), Trouble.EXPIRED),
    40060: Trouble.ANSWERED,
}
_STATUSES = {401: Trouble.EXPIRED, 403: Trouble.FORBIDDEN, 404: Trouble.MISSING, 429: Trouble.DOUBTFUL}


class Undelivered(Exception):
    def __init__(self, trouble: Trouble, code: int = 0) -> None:
        super().__init__(f"{trouble.name.lower()} (code {code})")
        self.trouble = trouble


class Parcel(NamedTuple):
    """A message, and its upload's bytes. With an upload and no bytes, the file is already attached."""

    message: Message
    content: bytes | None = None

    def body(self, flags: int = 0) -> dict[str, Any]:
        message = self.message
        mentions = {"parse": [], "users": [str(user_id) for user_id in message.pinged]}
        body = {
            "components": message.components,
            "flags": flags | _COMPONENTS_V2,
            "allowed_mentions": mentions,
        }
        if message.upload is None:
            body["attachments"] = []
        elif self.content is not None:
            body["attachments"] = [{"id": 0, "filename": message.upload.name}]
        return body


class Wire:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def respond(
        self, interaction: discord.Interaction, body: dict[str, Any], parcel: Parcel | None = None
    ) -> None:
        route = Route(
            "POST",
            "/interactions/{webhook_id}/{webhook_token}/callback",
            webhook_id=interaction.id,
            webhook_token=interaction.token,
        )
        await self._by_token(route, body, parcel, _FIRST_RESPONSE_PATIENCE)

    async def edit_original(self, token: str, parcel: Parcel) -> None:
        await self._by_token(self._token_route("PATCH", token, "/messages/@original"), parcel.body(), parcel)

    async def follow_up(self, token: str, parcel: Parcel) -> None:
        await self._by_token(self._token_route("POST", token, ""), parcel.body(EPHEMERAL), parcel)

    async def send(self, channel_id: int, parcel: Parcel, nonce: str) -> int:
        """Sent again with the same nonce within a few minutes, it returns the first message."""
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel_id)
        sent = await self._by_bot(route, parcel.body() | {"nonce": nonce, "enforce_nonce": True}, parcel)
        return int(sent["id"])

    async def edit(self, channel_id: int, message_id: int, parcel: Parcel) -> None:
        await self._by_bot(_message_route("PATCH", channel_id, message_id), parcel.body(), parcel)

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self._by_bot(_message_route("DELETE", channel_id, message_id), None, None)

    async def open_thread(self, channel_id: int, name: str) -> int:
        route = Route("POST", "/channels/{channel_id}/threads", channel_id=channel_id)
        body = {"name": name, "type": discord.ChannelType.public_thread.value, "auto_archive_duration": 10080}
        return int((await self._by_bot(route, body, None))["id"])

    def _token_route(self, method: str, token: str, tail: str) -> Route:
        path = "/webhooks/{webhook_id}/{webhook_token}" + tail
        return Route(method, path, webhook_id=self._client.application_id, webhook_token=token)

    @property
    def _session(self) -> aiohttp.ClientSession:
        session: aiohttp.ClientSession = self._client.http._HTTPClient__session  # type: ignore[attr-defined]
        return session

    async def _by_token(
        self, route: Route, body: dict[str, Any], parcel: Parcel | None, patience: float = _PATIENCE
    ) -> None:
        form, files = _multipart(body, parcel)
        request = async_context.get().request(
            route, self._session, payload=None if form else body, multipart=form, files=files
        )
        await self._classified(_within(patience, request))

    async def _by_bot(self, route: Route, body: dict[str, Any] | None, parcel: Parcel | None) -> Any:
        form, files = _multipart(body, parcel)
        # aiohttp's own timeout: cancelling discord.py during a global 429 would hold every later request.
        options: dict[str, Any] = {"timeout": aiohttp.ClientTimeout(total=_PATIENCE)}
        if body is not None and not form:
            options["json"] = body
        return await self._classified(self._client.http.request(route, form=form, files=files, **options))

    async def _classified(self, request: Awaitable[Any]) -> Any:
        try:
            return await request
        except discord.HTTPException as error:
            unknown = (
                Trouble.DOUBTFUL if error.status >= 500 else _STATUSES.get(error.status, Trouble.INVALID)
            )
            raise Undelivered(_TROUBLES.get(error.code, unknown), error.code) from None
        except (discord.RateLimited, aiohttp.ClientError, OSError, TimeoutError):
            raise Undelivered(Trouble.DOUBTFUL) from None
        except RuntimeError:
            # How aiohttp refuses the answer to a click that came as the bot was stopping.
            if self._client.is_closed():
                raise Undelivered(Trouble.DOUBTFUL) from None
            raise


def _message_route(method: str, channel_id: int, message_id: int) -> Route:
    return Route(
        method, "/channels/{channel_id}/messages/{message_id}", channel_id=channel_id, message_id=message_id
    )


def _multipart(
    body: dict[str, Any] | None, parcel: Parcel | None
) -> tuple[list[dict[str, Any]] | None, list[discord.File] | None]:
    if parcel is None or parcel.content is None or parcel.message.upload is None:
        return None, None
    file = discord.File(io.BytesIO(parcel.content), parcel.message.upload.name)
    upload = {
        "name": "files[0]",
        "value": file.fp,
        "filename": file.filename,
        "content_type": "application/octet-stream",
    }
    return [{"name": "payload_json", "value": json.dumps(body, separators=(",", ":"))}, upload], [file]


async def _within(seconds: float, request: Awaitable[Any]) -> Any:
    async with asyncio.timeout(seconds):
        return await request
