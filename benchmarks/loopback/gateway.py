"""The gateway: sessions, shards, and resuming with a replay of what was missed."""

import asyncio
import contextlib
import json
import time
from collections import deque
from collections.abc import Callable, Mapping
from itertools import count

from aiohttp import WSMsgType, web

from . import payloads
from .model import Config, Guild, Json, Stats, dumps

_HEARTBEAT, _IDENTIFY, _PRESENCE, _RESUME, _INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 1, 2, 3, 6, 9, 10, 11
_GUILDS = 1
_PRIVILEGED = 1 << 1 | 1 << 8 | 1 << 15


class _CloseWith(Exception):
    def __init__(self, code: int) -> None:
        self.code = code


class _Link:
    """One connection. Its frames leave in order, each after the network's delay."""

    def __init__(self, request: web.BaseRequest, delay: Callable[[], float]) -> None:
        self.socket = web.WebSocketResponse(compress=False, timeout=1)
        self.session: _Session | None = None
        self._transport = request.transport
        self._delay = delay
        self._frames: asyncio.Queue[tuple[float, str]] = asyncio.Queue()

    def send(self, frame: str) -> None:
        self._frames.put_nowait((time.monotonic() + self._delay(), frame))

    def cut(self) -> None:
        if self._transport:
            self._transport.abort()

    async def write(self) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                due, frame = await self._frames.get()
                if (wait := due - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                await self.socket.send_str(frame)


class _Session:
    def __init__(self, name: str, shard: tuple[int, int], intents: int, buffer: int) -> None:
        self.name = name
        self.shard = shard
        self.intents = intents
        self.sequence = 0
        self.sent: deque[str] = deque(maxlen=buffer)
        self.link: _Link | None = None
        self.lost_at = 0.0

    def serves(self, guild: Guild) -> bool:
        return payloads.shard_of(guild.id, self.shard[1]) == self.shard[0]

    def dispatch(self, event: str, data: str) -> None:
        self.sequence += 1
        frame = f'{{"op":0,"t":"{event}","s":{self.sequence},"d":{data}}}'
        self.sent.append(frame)
        if self.link:
            self.link.send(frame)

    def detach(self) -> None:
        if self.link:
            self.link.session = None
            self.link = None
            self.lost_at = time.monotonic()


class Gateway:
    """The WebSocket side of the server: it identifies and resumes sessions, and sends them events."""

    def __init__(self, config: Config, stats: Stats, guilds: Mapping[int, Guild]) -> None:
        self.url = ""
        self.delay: Callable[[], float] = lambda: 0.0
        self._config, self._stats, self._guilds = config, stats, guilds
        self._sessions: dict[str, _Session] = {}
        self._links: set[_Link] = set()
        self._names = count(1)
        self._closed_until = 0.0

    @property
    def shards(self) -> list[tuple[int, int]]:
        return sorted(session.shard for session in self._sessions.values() if session.link)

    def dispatch(self, guild: Guild, event: str, data: Json | str) -> bool:
        """Whether a session took the event, to pass on now or when it resumes."""
        self._forget_lapsed()
        takers = [
            session
            for session in self._sessions.values()
            if session.serves(guild) and (session.intents & _GUILDS or event == "INTERACTION_CREATE")
        ]
        if not takers or not guild.has_bot:
            return False
        for session in takers:
            session.dispatch(event, data if isinstance(data, str) else dumps(data))
        return True

    def drop(self, *, resume: bool, shard: int | None, seconds: float) -> None:
        self._closed_until = time.monotonic() + seconds
        for session in list(self._sessions.values()):
            if shard in (None, session.shard[0]):
                if session.link:
                    session.link.cut()
                session.detach()
                if not resume:
                    del self._sessions[session.name]

    def close(self) -> None:
        self._closed_until = 0.0
        for link in self._links:
            link.cut()

    async def serve(self, request: web.BaseRequest) -> web.StreamResponse:
        link = _Link(request, self.delay)
        await link.socket.prepare(request)
        self._links.add(link)
        writer = asyncio.create_task(link.write())
        try:
            # An outage withholds the greeting. Refusing would leave its length to the client's backoff.
            while (wait := self._closed_until - time.monotonic()) > 0:  # noqa: ASYNC110
                await asyncio.sleep(min(wait, 0.05))
            interval = round(self._config.heartbeat_interval * 1000)
            link.send(dumps({"op": _HELLO, "d": {"heartbeat_interval": interval}}))
            while (frame := await link.socket.receive()).type is WSMsgType.TEXT:
                self._receive(link, frame.data)
            if frame.type is WSMsgType.CLOSE and frame.data in (1000, 1001) and link.session:
                del self._sessions[link.session.name]
        except _CloseWith as refusal:
            await link.socket.close(code=refusal.code)
        finally:
            writer.cancel()
            self._links.discard(link)
            if link.session:
                link.session.detach()
        return link.socket

    def _receive(self, link: _Link, text: str) -> None:
        try:
            frame = json.loads(text)
            op, data = frame["op"], frame.get("d")
            if op == _HEARTBEAT:
                link.send(dumps({"op": _HEARTBEAT_ACK}))
            elif op in (_IDENTIFY, _RESUME):
                if link.session:
                    raise _CloseWith(4005)
                if data["token"] != self._config.token:
                    raise _CloseWith(4004)
                (self._identify if op == _IDENTIFY else self._resume)(link, data)
            elif op != _PRESENCE:
                raise _CloseWith(4001)
        except (ValueError, KeyError, TypeError):
            raise _CloseWith(4002) from None

    def _identify(self, link: _Link, data: Json) -> None:
        shard_id, shard_count = data.get("shard", (0, 1))
        if not 0 <= shard_id < shard_count:
            raise _CloseWith(4010)
        if data["intents"] & _PRIVILEGED:
            raise _CloseWith(4014)
        self._stats.identifies += 1
        shard = (shard_id, shard_count)
        # A killed process never comes back for its session. A live rival keeps its own, as on Discord.
        self._sessions = {name: s for name, s in self._sessions.items() if s.link or s.shard != shard}
        session = _Session(f"session-{next(self._names)}", shard, data["intents"], self._config.resume_buffer)
        self._sessions[session.name] = session
        session.link, link.session = link, session
        guilds = [guild for guild in self._guilds.values() if guild.has_bot and session.serves(guild)]
        ready = {
            "v": 10,
            "user": payloads.user(payloads.BOT),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.name,
            "resume_gateway_url": self.url,
            "shard": shard,
            "application": {"id": str(payloads.APPLICATION_ID), "flags": 0},
        }
        session.dispatch("READY", dumps(ready))
        for guild in guilds if session.intents & _GUILDS else ():
            session.dispatch("GUILD_CREATE", dumps(payloads.guild(guild) | {"unavailable": False}))

    def _resume(self, link: _Link, data: Json) -> None:
        self._forget_lapsed()
        session = self._sessions.get(data["session_id"])
        missed = session.sequence - (data["seq"] or 0) if session else 0
        if session is None or not 0 <= missed <= len(session.sent):
            self._sessions.pop(data["session_id"], None)
            if session:
                session.detach()
            link.send(dumps({"op": _INVALID_SESSION, "d": False}))
            return
        self._stats.resumes += 1
        if session.link:
            session.link.cut()
            session.detach()
        session.link, link.session = link, session
        for frame in list(session.sent)[len(session.sent) - missed :]:
            link.send(frame)
        session.dispatch("RESUMED", "{}")

    def _forget_lapsed(self) -> None:
        oldest = time.monotonic() - self._config.resume_window
        for session in [s for s in self._sessions.values() if not s.link and s.lost_at < oldest]:
            del self._sessions[session.name]
