"""A request's way through the server: latency, faults, authentication, rate limits, counting."""

import asyncio
import time
from typing import TextIO

from aiohttp import web

from .bodies import REQUEST_LIMIT, parse
from .errors import ApiError
from .faults import Fault, Faults
from .limits import Limiter
from .model import dumps
from .routes import Call, Route, Routes
from .world import World

_AS_BOT = ("bot", "channel", "thread", "emoji")


class Rest:
    """The HTTP side of the server. It passes each request that survives its checks to `Routes`."""

    def __init__(self, world: World, routes: Routes, faults: Faults) -> None:
        self.log: TextIO | None = None
        self._world, self._routes, self._faults = world, routes, faults
        self._stats, config = world.stats, world.config
        self._global = Limiter(lambda: config.global_rate)
        self._buckets = {
            "channel": Limiter(lambda: config.channel_rate),
            "thread": Limiter(lambda: config.thread_rate),
            "emoji": Limiter(lambda: config.emoji_rate),
            "token": Limiter(lambda: config.token_rate),
        }

    async def serve(self, request: web.BaseRequest) -> web.StreamResponse:
        try:
            if request.path == "/gateway":
                return await self._world.gateway.serve(request)
            if request.path.startswith("/attachments/"):
                data = self._world.downloads.get(request.path.split("/")[2])
                return web.Response(status=404 if data is None else 200, body=data)
            return await self._api(request)
        except ConnectionError:
            return web.Response(status=400)  # the bot died in mid-request, and nobody reads this
        except web.HTTPException:
            raise
        except Exception as error:
            self._world.crashed(error)
            raise

    async def _api(self, request: web.BaseRequest) -> web.Response:
        raw = await _read(request)
        if delay := self._faults.one_way():
            await asyncio.sleep(delay)
        if (ban := self._faults.banned_until - time.monotonic()) > 0:
            self._stats.sent_while_banned += 1
            return web.Response(
                status=429, text="error code: 1015", headers={"Retry-After": str(int(ban) + 1)}
            )
        fault = None
        headers: dict[str, str] = {}
        try:
            route, call = self._recognise(request, raw)
            as_bot = route.scope in _AS_BOT
            if as_bot and request.headers.get("Authorization") != f"Bot {self._world.config.token}":
                raise ApiError(0, status=401)
            fault = self._faults.strike(route.name, has_global_limit=as_bot)
            if fault and fault.status == 429:
                limit = None if fault.kind == "global 429" else (route.name, "".join(call.path[:1]))
                self._faults.limited_until[limit] = time.monotonic() + fault.wait
            if fault and not fault.applied:
                response = web.Response()
            else:
                refusal = self._limit(route, call, headers)
                response = _answer(200, self._handle(route, call), headers) if refusal is None else refusal
        except ApiError as error:
            response = self._refuse(request, error, headers)
        if fault:
            response = await _spoil(request, fault)
        if delay := self._faults.one_way():
            await asyncio.sleep(delay)
        return response

    def _handle(self, route: Route, call: Call) -> str | None:
        try:
            self._faults.judge(route.name, call)
            return route.handle(call)
        except ApiError as error:
            if route.scope == "callback" and error.status == 400:
                self._faults.response_refused(call.path[1])
            raise

    def _recognise(self, request: web.BaseRequest, raw: bytes | None) -> tuple[Route, Call]:
        found = self._routes.find(request.method, request.path)
        self._stats.requests[found[0].name if found else "unknown"] += 1
        if raw is None:
            raise ApiError(40005, problem=f"The request is over {REQUEST_LIMIT} bytes.")
        body, files = parse(request.headers.get("Content-Type", ""), raw)
        if self.log:
            self.log.write(dumps({"method": request.method, "path": request.path, "json": body}) + "\n")
        if found is None:
            raise ApiError(0, status=404, problem="The loopback Discord has no such route.")
        return found[0], Call(found[1], request.query_string, body, files)

    def _limit(self, route: Route, call: Call, headers: dict[str, str]) -> web.Response | None:
        """A 429 if one is due. Adds the route's rate limit to `headers`."""
        for limit in [(route.name, "".join(call.path[:1])), *[None] * (route.scope in _AS_BOT)]:
            if (wait := self._faults.limited_until.get(limit, 0) - time.monotonic()) > 0:
                self._stats.sent_too_early += 1
                return _too_many(wait, "shared" if limit else "global", {})
        if route.scope in _AS_BOT and not (verdict := self._global.take(None)).allowed:
            self._stats.global_rate_limited += 1
            self._stats.invalid_requests += 1
            return _too_many(verdict.reset_after, "global", {})
        if limiter := self._buckets.get(route.scope):
            # All of a token's routes share a bucket. A channel has one for each route.
            bucket = "token" if route.scope == "token" else route.name
            verdict = limiter.take((bucket, call.path[0]))
            headers.update(verdict.headers(bucket))
            if not verdict.allowed:
                self._stats.rate_limited += 1
                self._stats.invalid_requests += 1
                return _too_many(verdict.reset_after, "user", headers)
        return None

    def _refuse(self, request: web.BaseRequest, error: ApiError, headers: dict[str, str]) -> web.Response:
        stats = self._stats
        if error.forced:
            return _answer(error.status, dumps(error.body), headers)
        stats.errors[error.code] += 1
        stats.invalid_requests += error.status in (401, 403, 429)
        stats.rate_limited += error.status == 429
        if error.problem:
            stats.invalid_bodies += error.status != 404
            stats.problems.append(f"{request.method} {request.path}: {error.problem}")
        return _answer(error.status, dumps(error.body), headers)


async def _read(request: web.BaseRequest) -> bytes | None:
    """None if the body is too large."""
    chunks, size = [], 0
    while chunk := await request.content.readany():
        size += len(chunk)
        if size <= REQUEST_LIMIT:
            chunks.append(chunk)
    return b"".join(chunks) if size <= REQUEST_LIMIT else None


async def _spoil(request: web.BaseRequest, fault: Fault) -> web.Response:
    if fault.status == 429:
        return _too_many(fault.wait, "global" if fault.kind == "global 429" else "shared", {})
    if fault.status:
        return web.Response(status=fault.status, text="upstream connect error")
    until = time.monotonic() + fault.wait
    while request.transport and time.monotonic() < until:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    if request.transport:
        request.transport.abort()
    return web.Response()


def _answer(status: int, body: str | None, headers: dict[str, str]) -> web.Response:
    # discord.py takes a 429 without Via for a ban, and a content type with a charset for text.
    headers["Via"] = "1.1 loopback"
    if body is None:
        return web.Response(status=204, headers=headers)
    headers["Content-Type"] = "application/json"
    return web.Response(status=status, body=body.encode(), headers=headers)


def _too_many(retry_after: float, scope: str, headers: dict[str, str]) -> web.Response:
    headers |= {"Retry-After": str(int(retry_after) + 1), "X-RateLimit-Scope": scope}
    if scope == "global":
        headers["X-RateLimit-Global"] = "true"
    body = {"message": "You are being rate limited.", "retry_after": retry_after, "global": scope == "global"}
    return _answer(429, dumps(body), headers)
