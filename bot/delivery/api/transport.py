"""Sends one request to Discord. This is the only module that uses names which discord.py does not document.

discord.py's public methods take view objects and return message objects. Building and parsing those makes
a request cost more (`python -m benchmarks.request_cost`), and our screens are plain data already. Its
request layer does not suit us either: it forgets long rate limits, and it sleeps before it returns the
answer that emptied a bucket. So requests go out through aiohttp.
"""

import asyncio
import io
import json
import secrets
import time
from collections.abc import Mapping
from itertools import count
from typing import NamedTuple, Protocol

import aiohttp
import discord
from discord.http import HTTPClient
from discord.http import Route as Route
from pydantic_core import PydanticSerializationError, to_json
from yarl import URL

from bot.delivery.api.failures import FailureKind, Undelivered, failure_of
from bot.delivery.api.rate_limits import RateLimits, Target
from engine.runtime.retry import retry_delay

_MOST_TRIES = 3
_TIMEOUT = 10  # seconds for Discord to answer
# Requests that waited out a longer global limit together would break it again as it ends.
_LONGEST_GLOBAL_WAIT = 1.5


class File(NamedTuple):
    name: str
    content: bytes


class Request(NamedTuple):
    """`patience` is for how many seconds it may be held back by rate limits, or retried."""

    route: Route
    body: object = None
    file: File | None = None
    query: Mapping[str, str] | None = None
    patience: float = 30
    may_repeat: bool = True  # after a 429 or a server error
    wants_answer: bool = True  # an edit is answered with the whole message, which is costly to parse


class Transport(Protocol):
    """How `DiscordApi` reaches Discord."""

    is_imitated: bool

    async def send(self, request: Request) -> object:
        """Returns the JSON of the answer, or raises `Undelivered`."""

    async def close(self) -> None: ...


def transport_for(client: discord.Client, limits: RateLimits) -> Transport:
    """simcord, on which the demo and tests run, imitates Discord by replacing the client's HTTP layer."""
    if type(client.http) is HTTPClient:
        return HttpTransport(client.http, limits)
    return ImitatedTransport(client.http)


class HttpTransport:
    """Waits before a request and never after it. Short rate limits and server errors are tried again."""

    is_imitated = False

    def __init__(self, http: HTTPClient, limits: RateLimits) -> None:
        self._limits, self._authorization = limits, f"Bot {http.token}"
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": http.user_agent},
        )

    async def close(self) -> None:
        await self._session.close()

    async def send(self, request: Request) -> object:
        route, limits = request.route, self._limits
        target = Target(route.key, route.major_parameters, by_token=route.webhook_token is not None)
        give_up_at = time.monotonic() + request.patience
        async with limits.lock(target):
            for tries in count(1):
                await self._wait_for_limits(target, give_up_at)
                status, headers, answer = await self._exchange(request, target)
                limits.note_headers(target, headers)
                if status < 300:
                    break
                body = answer if isinstance(answer, dict) else {}
                failure = failure_of(status, body)
                # The cap on edits of an old message is a 429 too, but it concerns that message alone.
                if failure.failure_kind is not FailureKind.DOUBTFUL:
                    raise failure
                pause = 0 if status == 429 else retry_delay(tries)
                if status == 429:
                    limits.note_429(target, headers, body)
                    failure.retry_after = max(limits.global_wait(target), limits.bucket_wait(target))
                if (
                    tries == _MOST_TRIES
                    or not request.may_repeat
                    or (pause and time.monotonic() + pause > give_up_at)
                ):
                    raise failure
                await asyncio.sleep(pause)
        return answer

    async def _wait_for_limits(self, target: Target, give_up_at: float) -> None:
        while True:
            global_wait = self._limits.global_wait(target)
            wait = max(global_wait, self._limits.bucket_wait(target))
            if wait <= 0:
                return
            if global_wait > _LONGEST_GLOBAL_WAIT or time.monotonic() + wait > give_up_at:
                reason = f"rate limited for {wait:.0f} s"
                raise Undelivered(FailureKind.DOUBTFUL, reason=reason, retry_after=wait)
            await asyncio.sleep(wait)

    async def _exchange(self, request: Request, target: Target) -> tuple[int, Mapping[str, str], object]:
        if self._session.closed:
            raise Undelivered(FailureKind.DOUBTFUL, reason="the bot is stopping")
        headers = {} if target.by_token else {"Authorization": self._authorization}
        data = None if request.body is None else _encoded(request.body, request.file)
        timeout = aiohttp.ClientTimeout(total=min(request.patience, _TIMEOUT))
        try:
            async with self._session.request(
                request.route.method,
                URL(request.route.url, encoded=True),
                params=request.query,
                data=data,
                headers=headers,
                timeout=timeout,
            ) as response:
                raw = await response.read()
            is_wanted = raw and (request.wants_answer or not response.ok)
            is_json = is_wanted and response.headers.get("Content-Type", "").startswith("application/json")
            return response.status, response.headers, json.loads(raw) if is_json else None
        except (aiohttp.ClientError, OSError, TimeoutError, json.JSONDecodeError) as error:
            raise Undelivered(FailureKind.DOUBTFUL, reason=f"no answer: {type(error).__name__}") from None


def _encoded(body: object, file: File | None) -> aiohttp.BytesPayload:
    """A body in one piece. aiohttp's own forms go out in many small writes, which cost more."""
    try:
        payload = to_json(body)  # several times as fast as the standard library
    except PydanticSerializationError:
        raise Undelivered(FailureKind.INVALID, reason="it cannot be written as JSON in UTF-8") from None
    if file is None:
        return aiohttp.BytesPayload(payload, content_type="application/json")
    boundary = secrets.token_hex(16)
    head = (
        f"--{boundary}\r\n"
        'Content-Disposition: form-data; name="payload_json"\r\n'
        "Content-Type: application/json\r\n\r\n"
    )
    between = (
        f"\r\n--{boundary}\r\n"
        f'Content-Disposition: form-data; name="files[0]"; filename="{file.name}"\r\n'
        "Content-Type: application/octet-stream\r\n\r\n"
    )
    tail = f"\r\n--{boundary}--\r\n"
    form = head.encode() + payload + between.encode() + file.content + tail.encode()
    return aiohttp.BytesPayload(form, content_type=f"multipart/form-data; boundary={boundary}")


class ImitatedTransport:
    """Hands requests to an imitation of Discord, which has no rate limits."""

    is_imitated = True

    def __init__(self, http: HTTPClient) -> None:
        self._http = http

    async def close(self) -> None:
        pass

    async def send(self, request: Request) -> object:
        route, body, file, query, *_ = request
        try:
            if file is None:
                return await self._http.request(route, json=body, params=query)
            upload = discord.File(io.BytesIO(file.content), file.name)
            form = [
                {"name": "payload_json", "value": json.dumps(body)},
                {"name": "files[0]", "value": upload.fp, "filename": file.name},
            ]
            return await self._http.request(route, form=form, files=[upload], params=query)  # type: ignore[arg-type]
        except discord.HTTPException as error:
            errors = getattr(error, "_errors", None)
            answer = {"code": error.code, "message": error.text, "errors": errors}
            raise failure_of(error.status, answer) from None
