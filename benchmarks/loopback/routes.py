"""What each REST route does, once its request has passed authentication and the rate limits."""

import re
import time
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from . import payloads
from .bodies import integer, mapping, string
from .commands import Commands
from .errors import ApiError, invalid
from .interactions import Interactions
from .limits import Expiring
from .messages import Files, Messages, Slot, current
from .model import Channel, Json, Permission, dumps
from .world import World

RouteName = Literal[
    "login",
    "commands",
    "sync",
    "callback",
    "followup",
    "token_get",
    "token_edit",
    "token_delete",
    "send",
    "get",
    "edit",
    "delete",
    "thread",
    "channel",
    "member",
    "emojis",
    "emoji_upload",
]
# What authenticates a route and limits its rate.
Scope = Literal["bot", "channel", "thread", "emoji", "callback", "token"]


class Call(NamedTuple):
    """One request, as its handler gets it."""

    path: tuple[str, ...]  # the variable parts; the first splits a route's rate limit
    query: str
    json: Any
    files: Files

    @property
    def body(self) -> Json:
        return mapping({} if self.json is None and self.files else self.json, "body")


class Route(NamedTuple):
    name: RouteName
    scope: Scope
    pattern: re.Pattern[str]
    handle: Callable[[Call], str | None]  # the answer's JSON, or None for a 204


class Routes:
    """The REST routes that the bot uses, each with its handler."""

    def __init__(self, world: World, messages: Messages, interactions: Interactions, commands: Commands):
        self._world, self._messages = world, messages
        self._interactions, self._commands = interactions, commands
        self._nonces: Expiring[Slot] = Expiring(lambda: world.config.nonce_lifetime)
        self._routes: dict[str, list[Route]] = {}
        webhook = f"/webhooks/{payloads.APPLICATION_ID}/([^/]+)"
        hooked = rf"{webhook}/messages/(@original|\d+)"
        channel = r"/channels/(\d{1,20})"
        message = rf"{channel}/messages/(\d{{1,20}})"
        listed = f"/applications/{payloads.APPLICATION_ID}/commands"
        emojis = f"/applications/({payloads.APPLICATION_ID})/emojis"
        add = self._add
        add("POST", r"/interactions/(\d+)/([^/]+)/callback", "callback", "callback", self._callback)
        add("POST", webhook, "followup", "token", self._follow_up)
        add("GET", hooked, "token_get", "token", lambda call: current(interactions.slot(*call.path)).json)
        add("PATCH", hooked, "token_edit", "token", self._token_edit)
        add("DELETE", hooked, "token_delete", "token", lambda c: messages.delete(interactions.slot(*c.path)))
        add("POST", f"{channel}/messages", "send", "channel", self._send)
        add("GET", message, "get", "channel", self._get)
        add("PATCH", message, "edit", "channel", self._edit)
        add("DELETE", message, "delete", "channel", lambda call: messages.delete(self._public(call)))
        add("POST", f"{channel}/threads", "thread", "thread", self._open_thread)
        add("POST", f"{message}/threads", "thread", "thread", self._open_thread)
        add("GET", channel, "channel", "channel", lambda c: dumps(payloads.channel(world.reach(c.path[0]))))
        add("PATCH", channel, "channel", "channel", self._edit_thread)
        add("DELETE", channel, "channel", "channel", self._delete_thread)
        add("GET", rf"{channel}/thread-members/(\d+)", "channel", "channel", self._thread_member)
        add("GET", r"/guilds/(\d{1,20})/members/(\d{1,20})", "member", "channel", self._member)
        add("GET", emojis, "emojis", "bot", lambda _: dumps({"items": world.emojis.listed()}))
        add("POST", emojis, "emoji_upload", "emoji", lambda call: dumps(world.emojis.create(call.body)))
        add("GET", listed, "commands", "bot", self._list_commands)
        add("PUT", listed, "sync", "bot", self._sync)
        add("GET", "/users/@me", "login", "bot", lambda _: dumps(payloads.user(payloads.BOT)))
        add("GET", "(?:/oauth2)?/applications/@me", "login", "bot", self._application)
        add("GET", "/gateway/bot", "login", "bot", self._gateway)

    def _add(
        self,
        method: str,
        path: str,
        name: RouteName,
        scope: Scope,
        handle: Callable[[Call], str | None],
    ) -> None:
        self._routes.setdefault(method, []).append(Route(name, scope, re.compile(f"/api/v10{path}"), handle))

    def find(self, method: str, path: str) -> tuple[Route, tuple[str, ...]] | None:
        for route in self._routes.get(method, ()):
            if found := route.pattern.fullmatch(path):
                return route, found.groups()
        return None

    def _application(self, _: Call) -> str:
        return dumps(payloads.application() | self._world.config.application)

    def _gateway(self, _: Call) -> str:
        limit = {"total": 1000, "remaining": 1000, "reset_after": 86_400_000, "max_concurrency": 1}
        return dumps({"url": self._world.gateway.url, "shards": 1, "session_start_limit": limit})

    def _list_commands(self, _: Call) -> str:
        return dumps(list(self._commands.synced.values()))

    def _sync(self, call: Call) -> str:
        self._commands.replace(call.json)
        return self._list_commands(call)

    def _callback(self, call: Call) -> str | None:
        receipt = self._interactions.respond(call.path[0], call.path[1], call.body, call.files)
        return receipt if re.search("with_response=(1|[Tt]rue)", call.query) else None

    def _follow_up(self, call: Call) -> str:
        return self._interactions.follow_up(call.path[0], call.body, call.files).json

    def _token_edit(self, call: Call) -> str:
        message = self._messages.edit(self._interactions.slot(*call.path), call.body, call.files)
        return self._interactions.live(call.path[0]).wrote(message).json

    def _send(self, call: Call) -> str:
        channel, body = self._world.reach(call.path[0]), call.body
        _need(channel, Permission.SEND_MESSAGES_IN_THREADS if channel.parent else Permission.SEND_MESSAGES)
        if call.files:
            _need(channel, Permission.ATTACH_FILES)
        nonce = str(body["nonce"]) if type(body.get("nonce")) is int else string(body, "nonce", 0, 25)
        # A nonce belongs to the author, not the channel, and outlives the message that it made.
        if nonce and body.get("enforce_nonce") and (first := self._nonces.get(nonce)):
            return current(first).json
        slot, message = self._messages.create(channel, body, call.files, {"nonce": nonce} if nonce else {})
        if nonce:
            self._nonces.put(nonce, slot)
        return message.json

    def _public(self, call: Call) -> Slot:
        channel, slot = self._world.reach(call.path[0]), self._messages.slots.get(int(call.path[1]))
        if slot is None or current(slot).viewer or current(slot).channel is not channel:
            raise ApiError(10008)
        return slot

    def _get(self, call: Call) -> str:
        _need(self._world.reach(call.path[0]), Permission.READ_MESSAGE_HISTORY)
        return current(self._public(call)).json

    def _edit(self, call: Call) -> str:
        slot, config = self._public(call), self._world.config
        if call.files:
            _need(current(slot).channel, Permission.ATTACH_FILES)
        old = time.monotonic() - slot.created > config.old_message_age
        if old and slot.old_edits >= config.old_message_edits:
            raise ApiError(30046)
        message = self._messages.edit(slot, call.body, call.files)
        slot.old_edits += old
        return message.json

    def _open_thread(self, call: Call) -> str:
        parent, body = self._world.reach(call.path[0]), call.body
        if parent.parent:
            raise ApiError(50024)
        _need(parent, Permission.CREATE_PUBLIC_THREADS)
        name = string(body, "name", 1, 100)
        if body.get("auto_archive_duration") not in (None, 60, 1440, 4320, 10080):
            raise invalid("auto_archive_duration", "Must be 60, 1440, 4320 or 10080.")
        active = sum(bool(place.parent) and not place.archived for place in parent.guild.channels.values())
        if active >= self._world.config.most_threads:
            raise ApiError(160006)
        if len(call.path) > 1:
            number = current(self._public(call)).id
            if number in self._world.channels:
                raise ApiError(160004)
        elif integer(body, "type", 11, 12, 12) == 12:
            raise ApiError(50013)  # the bot is never given Create Private Threads
        else:
            number = self._world.ids.next()
        return dumps(payloads.channel(self._world.add_channel(Channel(number, name, parent.guild, parent))))

    def _delete_thread(self, call: Call) -> str:
        thread = self._world.reach(call.path[0])
        if not thread.parent:
            raise ApiError(50013)
        _need(thread, Permission.MANAGE_THREADS)
        self._messages.clear(thread)
        self._world.remove_channel(thread)
        self._world.announce(thread, "DELETE")
        return dumps(payloads.channel(thread))

    def _member(self, call: Call) -> str:
        guild, user = self._world.guilds.get(int(call.path[0])), self._world.users.get(int(call.path[1]))
        if guild is None or not guild.has_bot:
            raise ApiError(10004)
        if user is None:
            raise ApiError(10013)
        if user.id in guild.departed:
            raise ApiError(10007)
        return dumps(payloads.member(user))

    def _thread_member(self, call: Call) -> str:
        thread = self._world.reach(call.path[0])
        if not thread.has_bot or int(call.path[1]) != payloads.BOT.id:
            raise ApiError(10007)
        joined = payloads.timestamp(thread.id)
        return dumps({"id": str(thread.id), "user_id": call.path[1], "join_timestamp": joined, "flags": 0})

    def _edit_thread(self, call: Call) -> str:
        thread, body = self._world.reach(call.path[0]), call.body
        if not thread.parent or thread.locked or body.get("locked"):
            raise ApiError(50013)  # renaming a channel and locking a thread are never allowed
        archived = bool(body.get("archived", thread.archived))
        if "name" in body:
            if archived and thread.archived:
                raise ApiError(50083)
            thread.name = string(body, "name", 1, 100)
        thread.archived = archived
        self._world.announce(thread, "UPDATE")
        return dumps(payloads.channel(thread))


def _need(channel: Channel, permission: Permission) -> None:
    if not channel.permissions & permission.value:
        raise ApiError(50013)
