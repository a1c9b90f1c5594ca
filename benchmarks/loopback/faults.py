"""Everything that can be made to go wrong."""

import math
import random
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Literal, TypedDict, Unpack, get_args

from . import payloads
from .errors import ApiError, invalid
from .interactions import Interactions
from .messages import Messages
from .model import Channel, Guild, Message, Permission, User, dumps
from .routes import Call, RouteName
from .world import World

_Kind = Literal["429", "global 429", "5xx", "hang", "reset"]
_ROUTES = frozenset(get_args(RouteName))
_AT_START = {"login", "commands", "sync", "emojis", "emoji_upload"}


class Burst(TypedDict, total=False):
    """Which requests a fault strikes. With neither `count` nor `seconds`, it strikes one."""

    count: int
    seconds: float
    chance: float  # for each request; 1 by default
    routes: Collection[RouteName]  # by default, all but those of start-up


@dataclass(slots=True)
class Fault:
    """One armed burst of failures."""

    kind: _Kind
    routes: frozenset[str]
    left: float
    until: float
    chance: float
    applied: bool
    status: int
    wait: float


@dataclass(frozen=True, slots=True)
class Quirk:
    """A rule that we did not know Discord to have."""

    routes: frozenset[str]
    when: Callable[[str], object]
    code: int
    field: str


class Faults:
    """`Loopback.faults`: tests arm failures here, and the server asks it what each request meets."""

    def __init__(self, world: World, messages: Messages, interactions: Interactions) -> None:
        self._world, self._messages, self._interactions = world, messages, interactions
        # Two streams, so that turning latency on does not change which requests are struck.
        self._dice = random.Random(f"faults {world.config.seed}")
        self._noise = random.Random(f"jitter {world.config.seed}")
        self._fixed = self._jitter = 0.0
        self.banned_until = 0.0
        # When each forced 429 ends, by route and resource. The global limit's key is None.
        self.limited_until: dict[tuple[str, str] | None, float] = {}
        self._armed: list[Fault] = []
        self._quirks: list[Quirk] = []

    def latency(self, fixed: float, jitter: float = 0.0) -> None:
        """A round trip takes `fixed` plus up to `jitter` seconds. A gateway event takes half of one."""
        self._fixed, self._jitter = fixed, jitter

    def rate_limit(
        self, retry_after: float = 0.5, *, is_global: bool = False, **burst: Unpack[Burst]
    ) -> None:
        """Answers 429, and refuses what comes before `retry_after`. A global one spares token routes."""
        self._arm("global 429" if is_global else "429", burst, False, 429, retry_after)

    def ban(self, seconds: float) -> None:
        """Cloudflare answers every request with a page of HTML, whose wait is only in `Retry-After`."""
        self.banned_until = time.monotonic() + seconds

    def server_error(self, status: int = 500, *, applied: bool = False, **burst: Unpack[Burst]) -> None:
        """Answers 5xx, after carrying out the request if `applied`."""
        self._arm("5xx", burst, applied, status, 0)

    def reset(self, *, applied: bool = True, **burst: Unpack[Burst]) -> None:
        """Carries out the request, then cuts the connection."""
        self._arm("reset", burst, applied, 0, 0)

    def hang(self, limit: float = 60.0, *, applied: bool = True, **burst: Unpack[Burst]) -> None:
        """Carries out the request, then says nothing until the bot gives up or `limit` seconds pass."""
        self._arm("hang", burst, applied, 0, limit)

    def refuse(
        self,
        when: Callable[[str], object] = lambda body: True,
        *,
        code: int = 50035,
        field: str = "components.0",
        routes: Collection[RouteName] | None = None,
    ) -> None:
        """Answers with this code to every request whose JSON `when` accepts. A 50035 quotes the body."""
        self._quirks.append(Quirk(frozenset(routes or _ROUTES - _AT_START), when, code, field))

    def calm(self) -> None:
        """Ends every burst, refusal and ban."""
        self.banned_until = 0.0
        self.limited_until.clear()
        self._armed.clear()
        self._quirks.clear()

    def drop_gateway(self, *, resume: bool = True, seconds: float = 0.0, shard: int | None = None) -> None:
        """Cuts connections and greets no new one for `seconds`. Only `resume` replays what is missed."""
        self._world.gateway.drop(resume=resume, shard=shard, seconds=seconds)

    def expire_tokens(self, user: User | None = None) -> None:
        """Ages the tokens of all acknowledged interactions, or of one user's, past their lifetime."""
        self._interactions.tokens.discard(lambda token: token.acknowledged and user in (None, token.user))

    def delete_message(self, message: Message) -> None:
        if slot := self._messages.slots.get(message.id):
            self._messages.delete(slot)

    def age_message(self, message: Message) -> None:
        """Makes it old and uses up its edits: channel edits of it get 30046 from now on."""
        if slot := self._messages.slots.get(message.id):
            slot.created, slot.old_edits = -math.inf, self._world.config.old_message_edits

    def delete_channel(self, channel: Channel) -> None:
        """Its threads go too, with no event of their own. This also frees the server's memory of it."""
        if channel.deleted:
            return
        for place in [c for c in channel.guild.channels.values() if channel in (c, c.parent)]:
            self._messages.clear(place)
            self._world.remove_channel(place)
        self._world.announce(channel, "DELETE")

    def archive(self, thread: Channel, *, locked: bool = False) -> None:
        self._world.set_thread(thread, archived=True, locked=locked)

    def lock(self, thread: Channel) -> None:
        self._world.set_thread(thread, archived=thread.archived, locked=True)

    def reopen(self, thread: Channel) -> None:
        self._world.set_thread(thread, archived=False, locked=False)

    def revoke(self, channel: Channel, permissions: Permission) -> None:
        """Takes permissions from the bot in a channel, or in a thread's parent."""
        self._deny(channel, (channel.parent or channel).denied | permissions.value)

    def restore(self, channel: Channel) -> None:
        self._deny(channel, 0)

    def remove_bot(self, guild: Guild) -> None:
        self._world.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)})
        guild.has_bot = False

    def add_bot(self, guild: Guild) -> None:
        if not guild.has_bot:
            guild.has_bot = True
            self._world.gateway.dispatch(guild, "GUILD_CREATE", payloads.guild(guild))

    def leave(self, guild: Guild, user: User) -> None:
        """Without the members intent, the bot is not told."""
        guild.departed.add(user.id)

    def delete_emoji(self, name: str) -> None:
        """As the app's owner can in the Developer Portal. The bot is not told."""
        self._world.emojis.delete(name)

    def guild_outage(self, guild: Guild) -> None:
        """Tells the bot that the guild is unavailable, which is no removal, and then that it is back."""
        self._world.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id), "unavailable": True})
        self._world.gateway.dispatch(guild, "GUILD_CREATE", payloads.guild(guild) | {"unavailable": False})

    def one_way(self) -> float:
        """For the server: the time that the next frame, request or answer spends on its way."""
        return (self._fixed + self._jitter * self._noise.random()) / 2

    def strike(self, route: str, *, has_global_limit: bool) -> Fault | None:
        """For the server: the fault, if any, that this request meets."""
        if not self._armed:
            return None
        now = time.monotonic()
        self._armed = [fault for fault in self._armed if fault.left > 0 and fault.until > now]
        for fault in self._armed:
            exposed = route in fault.routes and (has_global_limit or fault.kind != "global 429")
            if exposed and self._dice.random() < fault.chance:
                fault.left -= 1
                self._world.stats.faults[fault.kind] += 1
                return fault
        return None

    def judge(self, route: str, call: Call) -> None:
        """For the server: raises what `refuse` has asked for."""
        for quirk in self._quirks:
            if route in quirk.routes and quirk.when(body := dumps(call.json)):
                error = (
                    invalid(quirk.field, body) if quirk.code == 50035 else ApiError(quirk.code, status=400)
                )
                error.forced = True
                self._world.stats.faults["refusal"] += 1
                raise error

    def response_refused(self, token: str) -> None:
        """For the server."""
        self._interactions.refused(token)

    def _deny(self, channel: Channel, denied: int) -> None:
        channel = channel.parent or channel
        channel.denied = denied
        if not channel.deleted:
            self._world.announce(channel, "UPDATE")

    def _arm(self, kind: _Kind, burst: Burst, applied: bool, status: int, wait: float) -> None:
        routes = frozenset(burst.get("routes", _ROUTES - _AT_START))
        if unknown := (routes - _ROUTES) | (burst.keys() - Burst.__optional_keys__):
            raise ValueError(f"Neither a route nor a part of a burst: {sorted(unknown)}")
        left = burst.get("count", math.inf if "seconds" in burst else 1)
        until = time.monotonic() + burst.get("seconds", math.inf)
        self._armed.append(Fault(kind, routes, left, until, burst.get("chance", 1.0), applied, status, wait))
