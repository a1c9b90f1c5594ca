"""Which permissions a table needs, by the names that Discord's settings give them."""

from contextlib import suppress

import discord

from bot.delivery.api.failures import Undelivered
from bot.delivery.reply import Reply
from bot.delivery.throttles.budget import PING
from data.errors import Refusal
from engine.language import listed, marked, tr, trn

PERMISSION_NAMES = {
    "view_channel": marked("View Channel"),
    "send_messages": marked("Send Messages"),
    "send_messages_in_threads": marked("Send Messages in Threads"),
    "create_public_threads": marked("Create Public Threads"),
    "attach_files": marked("Attach Files"),
}


def missing_permissions(interaction: discord.Interaction, *needed: str) -> list[str]:
    """Their names are in English, and marked for translation."""
    granted = interaction.app_permissions
    return [
        PERMISSION_NAMES[name] for name in needed if not (granted.administrator or getattr(granted, name))
    ]


def needed_permissions(interaction: discord.Interaction, thread: bool = False) -> list[str]:
    in_thread = thread or isinstance(interaction.channel, discord.Thread)
    return ["view_channel", "send_messages_in_threads" if in_thread else "send_messages"]


def require_permissions(
    interaction: discord.Interaction, *, thread: bool = False, creating: bool = False
) -> None:
    """`thread` is for a table in a thread beneath the channel that the interaction came from."""
    needed = needed_permissions(interaction, thread)
    if missing := missing_permissions(interaction, *needed, *["create_public_threads"] * creating):
        raise Refusal(
            trn(
                "I am missing the {permissions} permission here. "
                "Ask a moderator to allow that in this channel’s settings, then try again.",
                "I am missing the {permissions} permissions here. "
                "Ask a moderator to allow that in this channel’s settings, then try again.",
                len(missing),
                permissions=listed(tr(name) for name in missing),
            )
        )


async def require_membership(reply: Reply) -> None:
    """In a private thread the bot seems to have every permission, yet cannot post until it is a member."""
    channel, granted = reply.interaction.channel, reply.interaction.app_permissions
    if channel is None or channel.type is not discord.ChannelType.private_thread:
        return
    if granted.manage_threads or granted.administrator:
        return
    await reply.delivery.budget.turn(PING)
    with suppress(Undelivered):  # with no answer, the first post will tell
        if not await reply.delivery.api.is_in_thread(reply.channel_id):
            raise Refusal(
                tr("I cannot post in this private thread yet. Mention me in a message here, then try again.")
            )
