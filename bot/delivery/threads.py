"""Opening a thread, and why Discord would not, in words for whoever asked."""

import logging
import math

import discord

from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.services import Delivery
from bot.delivery.throttles.budget import PING
from bot.screens.components.builders import clip
from data.errors import Refusal
from engine.language import tr, trn

log = logging.getLogger(__name__)

_LONGEST_NAME = 100


class NoThread(Refusal):
    """Discord would not open a thread. After a rate limit, `retry_after` says for how long."""

    def __init__(self, failure: Undelivered) -> None:
        super().__init__(_why(failure))
        self.failure_kind, self.retry_after, self.reason = (
            failure.failure_kind,
            failure.retry_after,
            failure.reason,
        )


def holds_threads(interaction: discord.Interaction) -> bool:
    return interaction.channel is not None and interaction.channel.type is discord.ChannelType.text


def is_own_thread(interaction: discord.Interaction) -> bool:
    """Whether it came from a thread that the bot opened."""
    channel, bot_user = interaction.channel, interaction.client.user
    return isinstance(channel, discord.Thread) and bot_user is not None and channel.owner_id == bot_user.id


def home_for_threads(interaction: discord.Interaction) -> int | None:
    """The channel that a new thread would go under: this one, or a public thread's own parent."""
    channel = interaction.channel
    if isinstance(channel, discord.Thread) and not channel.is_private():
        channel = channel.parent
    return channel.id if channel and channel.type is discord.ChannelType.text else None


async def open_thread(delivery: Delivery, channel_id: int, name: str, *other_names: str) -> int:
    """A channel's threads open one after another. A server's AutoMod may refuse a name: the next is tried."""
    await delivery.budget.turn(PING)
    try:
        return await delivery.api.open_thread(channel_id, clip(name, _LONGEST_NAME))
    except Undelivered as failure:
        log.warning("Discord would not open a thread: %s", failure)
        delivery.metrics.error("thread")
        if failure.failure_kind is not FailureKind.INVALID or not other_names:
            raise NoThread(failure) from None
    return await open_thread(delivery, channel_id, *other_names)


def _why(failure: Undelivered) -> str:
    if failure.retry_after:
        return trn(
            "Discord lets me open no thread here for {n} minute. Try again then, or use another channel.",
            "Discord lets me open no thread here for {n} minutes. Try again then, or use another channel.",
            math.ceil(failure.retry_after / 60),
        )
    if failure.failure_kind is FailureKind.FULL:
        return tr(
            "This server has as many active threads as Discord allows. "
            "A moderator can close some, or you can play in a channel."
        )
    if failure.failure_kind is FailureKind.FORBIDDEN:
        return tr("I may not open threads here. Ask a moderator to allow me Create Public Threads.")
    return tr("Discord would not open a thread here. Try again, or use another channel.")
