"""Which permissions a table needs, by the names that Discord's settings give them."""

import discord

from data.errors import Refusal
from engine.core.voice import listed


def require_permissions(
    interaction: discord.Interaction, *, thread: bool = False, creating: bool = False
) -> None:
    """`thread` is for a table in a thread beneath the channel that the interaction came from."""
    granted = interaction.app_permissions
    needed = {"View Channel": granted.view_channel}
    if thread or isinstance(interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = granted.send_messages_in_threads
    else:
        needed["Send Messages"] = granted.send_messages
    if creating:
        needed["Create Public Threads"] = granted.create_public_threads
    missing = [name for name, held in needed.items() if not held]
    if missing and not granted.administrator:
        raise Refusal(
            f"I am missing the {listed(missing)} permission{'s' * (len(missing) > 1)} here. "
            "Ask a moderator to allow that in this channel’s settings, then try again."
        )
