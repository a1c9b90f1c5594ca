"""The invite link, and what to tell the host when logging in fails."""

import ssl

import aiohttp
import discord

from bot.settings import HOW_TO_GET_A_TOKEN

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)
SCOPES = ("bot", "applications.commands")
UNREACHABLE = (OSError, aiohttp.ClientError, discord.DiscordServerError, discord.GatewayNotFound)
REJECTED_TOKEN = f"Discord rejected DISCORD_TOKEN: it is mistyped, or has been reset. {HOW_TO_GET_A_TOKEN}"


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS, scopes=SCOPES)


def why_unreachable(error: BaseException) -> str:
    if not isinstance(error, ssl.CertificateError):
        return f"Discord cannot be reached ({type(error).__name__})"
    reason = getattr(getattr(error, "certificate_error", error), "verify_message", "no reason given")
    return (
        f"Discord's certificate cannot be verified ({reason}). Check this machine's clock and its root "
        "certificates: on macOS run `Install Certificates.command` in Python's folder under Applications, "
        "on Linux install the ca-certificates package, and behind a proxy or an antivirus that inspects "
        "HTTPS set the environment variable SSL_CERT_FILE to its certificate"
    )
