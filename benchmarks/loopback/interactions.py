"""Interactions: their deadline, their first response and their token."""

import asyncio
import math
import time
from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Any

from . import payloads
from .bodies import integer, mapping, string
from .commands import check_choices
from .components import Layout
from .errors import ApiError, invalid
from .limits import Expiring
from .messages import Files, Messages, Slot, current
from .model import FILE_LIMIT, Ack, Channel, Json, Message, Modal, User, dumps
from .world import World

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
_RESPONSES = {
    COMMAND: (4, 5, 9),
    COMPONENT: (4, 5, 6, 7, 9),
    AUTOCOMPLETE: (8,),
    MODAL_SUBMIT: (4, 5, 6, 7),
}
_MISSED = Ack(None, math.inf)


@dataclass(slots=True, eq=False)
class Token:
    """The little that must be kept of an interaction for as long as its token lives."""

    id: int
    type: int
    user: User
    channel: Channel
    waiting: "Interaction | None" = None
    acknowledged: bool = False
    original: Slot | None = None
    followups: tuple[tuple[int, Slot], ...] = ()
    late_answer: asyncio.Future[Message] | None = None  # kept only after a deferral

    def wrote(self, message: Message) -> Message:
        if self.late_answer:
            self.late_answer.set_result(message)
            self.late_answer = None
        return message


@dataclass(slots=True, eq=False)
class Interaction:
    """Something that a person did. Await it for its `Ack`, which comes by the deadline at the latest."""

    id: int
    user: User
    channel: Channel
    at: float
    delivered: bool
    clicked: Message | None = field(repr=False)
    event: str = field(repr=False)
    _token: Token = field(repr=False)
    _ack: asyncio.Future[Ack] = field(repr=False)
    _timer: asyncio.TimerHandle | None = field(default=None, repr=False)
    # After a deferral: the first message that its token edits or sends. That may never come.
    late_answer: asyncio.Future[Message] | None = field(default=None, repr=False)

    def __await__(self) -> Generator[Any, None, Ack]:
        return asyncio.shield(self._ack).__await__()

    @property
    def original(self) -> Message | None:
        """What `@original` means for this interaction, as it stands now."""
        return self._token.original.message if self._token.original else None

    @property
    def followups(self) -> list[Message]:
        return [slot.message for _, slot in self._token.followups if slot.message]

    def _settle(self, ack: Ack) -> None:
        self._token.waiting = None
        if self._timer:
            self._timer.cancel()
        self._ack.set_result(ack)


class Interactions:
    """Sends interactions to the bot, and holds its responses to Discord's rules and deadline."""

    def __init__(self, world: World, messages: Messages) -> None:
        self.tokens: Expiring[Token] = Expiring(lambda: world.config.token_lifetime)
        self._world, self._messages = world, messages

    def begin(self, kind: int, user: User, channel: Channel, data: Json, on: Message | None) -> Interaction:
        world, loop = self._world, asyncio.get_running_loop()
        token = Token(world.ids.next(), kind, user, channel)
        secret, guild_id = f"token-{token.id}", str(channel.guild.id)
        event = dumps(
            {
                "id": str(token.id),
                "application_id": str(payloads.APPLICATION_ID),
                "type": kind,
                "token": secret,
                "version": 1,
                "data": data,
                "guild_id": guild_id,
                "guild": {"id": guild_id, "locale": channel.guild.locale, "features": ()},
                "channel_id": str(channel.id),
                "channel": payloads.channel(channel),
                "member": payloads.member(user),
                "app_permissions": str(channel.permissions),
                "locale": user.locale,
                "guild_locale": channel.guild.locale,
                "entitlements": (),
                "authorizing_integration_owners": {"0": guild_id},
                "context": 0,
                "attachment_size_limit": FILE_LIMIT,
            }
        )
        if on:
            event = f'{event[:-1]},"message":{on.json}}}'
        dead = channel.deleted or channel.locked or (channel.archived and kind in (COMMAND, AUTOCOMPLETE))
        delivered = not dead and world.gateway.dispatch(channel.guild, "INTERACTION_CREATE", event)
        interaction = token.waiting = Interaction(
            token.id, user, channel, time.monotonic(), delivered, on, event, token, loop.create_future()
        )
        world.stats.interactions += 1
        world.stats.undelivered += not delivered
        # Even a click that went nowhere takes the whole deadline to fail, so that no player can spin.
        interaction._timer = loop.call_later(world.config.ack_deadline, self._miss_deadline, interaction)
        if delivered:
            token.original = self._messages.slots.get(on.id) if on else None
            self.tokens.put(secret, token)
        return interaction

    def _miss_deadline(self, interaction: Interaction) -> None:
        self._world.stats.unanswered += interaction.delivered
        interaction._token.original = None
        interaction._settle(_MISSED)

    def respond(self, number: str, secret: str, body: Json, files: Files) -> str:
        """Takes the first response, and returns what `with_response` asks for."""
        token = self.tokens.get(secret)
        if token and token.acknowledged:
            raise ApiError(40060)
        if token is None or token.waiting is None or str(token.id) != number:
            raise ApiError(10062)
        interaction = token.waiting
        latency = time.monotonic() - interaction.at
        if latency > self._world.config.ack_deadline:
            raise ApiError(10062)
        kind, data = integer(body, "type", 1, 12), mapping(body.get("data") or {}, "data")
        if kind not in _RESPONSES[token.type] or (kind in (6, 7) and not interaction.clicked):
            raise invalid("type", f"A response of type {kind} cannot answer this interaction.")
        if kind in (4, 5):
            content = data if kind == 4 else {"flags": data.get("flags")}
            token.original, message = self._create(token, content, files, loading=kind == 5)
            ack = Ack(kind, latency, message)
        elif kind == 6:
            ack = Ack(kind, latency, interaction.original)
        elif kind == 7:
            ack = Ack(kind, latency, self._messages.edit(token.original, data, files))
        elif kind == 8:
            ack = Ack(kind, latency, choices=tuple(check_choices(data)))
        else:
            ack = Ack(kind, latency, modal=_modal(interaction, data, Layout(self._world.emojis.names)))
            token.original = None
        if kind in (5, 6):
            interaction.late_answer = token.late_answer = asyncio.get_running_loop().create_future()
        token.acknowledged = True
        interaction._settle(ack)
        return _receipt(token, ack)

    def refused(self, secret: str) -> None:
        """A first response has had a 400."""
        token = self.tokens.get(secret)
        if token and token.waiting and self._world.config.refusal_uses_response:
            token.acknowledged = True
            token.waiting._settle(Ack(6, time.monotonic() - token.waiting.at, token.waiting.original))

    def live(self, secret: str) -> Token:
        token = self.tokens.get(secret)
        if token is None:
            raise ApiError(50027)
        if not token.acknowledged or token.channel.deleted:
            raise ApiError(10015)
        return token

    def slot(self, secret: str, name: str) -> Slot | None:
        token = self.live(secret)
        original = token.original.message if token.original else None
        if name == "@original" or (original and name == str(original.id)):
            return token.original
        return next((slot for number, slot in token.followups if str(number) == name), None)

    def follow_up(self, secret: str, body: Json, files: Files) -> Message:
        token = self.live(secret)
        if token.original and token.original.message and current(token.original).loading:
            return token.wrote(self._messages.edit(token.original, body, files))
        slot, message = self._create(token, body, files)
        token.followups += ((message.id, slot),)
        return token.wrote(message)

    def _create(self, token: Token, body: Json, files: Files, loading: bool = False) -> tuple[Slot, Message]:
        origin = {
            "type": 20 if token.type == COMMAND else 19,
            "application_id": str(payloads.APPLICATION_ID),
            "webhook_id": str(payloads.APPLICATION_ID),
            "interaction_metadata": {
                "id": str(token.id),
                "type": token.type,
                "user": payloads.user(token.user),
                "authorizing_integration_owners": {"0": str(token.channel.guild.id)},
            },
        }
        return self._messages.create(token.channel, body, files, origin, user=token.user, loading=loading)


def _modal(interaction: Interaction, data: Json, layout: Layout) -> Modal:
    custom_id, title = string(data, "custom_id", 1, 100), string(data, "title", 1, 45)
    components = layout.modal(data)
    fields = tuple(layout.controls.values())
    return Modal(
        custom_id, title, fields, interaction.user, interaction.channel, interaction.clicked, components
    )


def _receipt(token: Token, ack: Ack) -> str:
    about: Json = {"id": str(token.id), "type": token.type}
    resource = f'"type":{ack.type}'
    if message := ack.message:
        about["response_message_id"] = str(message.id)
        about["response_message_loading"] = message.loading
        about["response_message_ephemeral"] = message.viewer is not None
        if ack.type in (4, 7):
            resource += f',"message":{message.json}'
    return f'{{"interaction":{dumps(about)},"resource":{{{resource}}}}}'
