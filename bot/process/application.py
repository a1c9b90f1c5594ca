"""What Discord says of a token and its application, for `setup` and `check --discord`. It only reads."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import discord
from discord.app_commands import CommandTree

from bot.process.login import PERMISSIONS, REJECTED_TOKEN, SCOPES, UNREACHABLE, why_unreachable
from engine.games import GAMES

_TIMEOUT_SECONDS = 30
_INSTALL_SETTINGS = "In the Developer Portal, under Installation → Default Install Settings → Guild Install,"


class Finding(NamedTuple):
    passed: bool
    text: str


class Inspection(NamedTuple):
    """What was found. Without an `application_id` the token could not be used, and a finding says why."""

    application_id: int | None
    findings: list[Finding]


async def inspect_application(token: str, *, has_run: bool = True) -> Inspection:
    """The commands are looked for only if the bot `has_run`, since running is what registers them."""
    application_id = None
    findings: list[Finding] = []
    try:
        async with (
            discord.Client(intents=discord.Intents.none()) as client,
            asyncio.timeout(_TIMEOUT_SECONDS),
        ):
            await client.login(token)
            assert client.user
            assert client.application
            findings.append(Finding(True, f"The token is good: it is that of {client.user.name}."))
            findings += [_endpoint(client.application), *_install(client.application)]
            application_id = client.application.id
            if has_run:
                registered = await CommandTree(client).fetch_commands()
                findings.append(_commands([command.name for command in registered]))
    except discord.LoginFailure:
        findings.append(Finding(False, REJECTED_TOKEN))
    except UNREACHABLE as error:
        findings.append(Finding(False, f"{why_unreachable(error)}. Check the network, and try again."))
    except discord.HTTPException as error:
        refusal = f"Discord refused a request (HTTP {error.status}, code {error.code})"
        findings.append(Finding(False, f"{refusal}. Try again in a few minutes."))
    return Inspection(application_id, findings)


def _endpoint(application: discord.AppInfo) -> Finding:
    if application.interactions_endpoint_url:
        return Finding(
            False,
            "An Interactions Endpoint URL is set, so Discord sends every command and click there, and none "
            "to this bot. In the Developer Portal, under General Information, empty it and save.",
        )
    return Finding(True, "No Interactions Endpoint URL is set, so clicks come to this bot.")


def _install(application: discord.AppInfo) -> Iterator[Finding]:
    if application.bot_require_code_grant:
        yield Finding(
            False,
            "Requires OAuth2 Code Grant is on, so no invite link adds the bot. In the Developer Portal, "
            "under Bot, switch it off.",
        )
    in_servers = application.guild_integration_config
    if in_servers is None and application.user_integration_config:
        yield Finding(
            False,
            "The application cannot be added to servers. In the Developer Portal, under Installation, "
            "tick Guild Install.",
        )
        return
    params = (in_servers.oauth2_install_params if in_servers else None) or application.install_params
    if params is None or application.custom_install_url:
        yield Finding(True, "There are no default install settings. Use the link that `run` prints.")
    elif scopes := [scope for scope in SCOPES if scope not in params.scopes]:
        yield Finding(
            False,
            f"The install settings lack the scope {' and '.join(scopes)}, so Discord's own Add App link "
            f"gives a bot that cannot play. {_INSTALL_SETTINGS} add it, and then the permissions "
            f"{_named(PERMISSIONS)}.",
        )
    elif not params.permissions.administrator and (lacking := PERMISSIONS & ~params.permissions):
        yield Finding(
            False, f"The install settings lack permissions. {_INSTALL_SETTINGS} add {_named(lacking)}."
        )
    else:
        yield Finding(True, "The install settings hold the scopes and the permissions.")


def _named(permissions: discord.Permissions) -> str:
    names = ("view_channels" if name == "read_messages" else name for name, is_set in permissions if is_set)
    return ", ".join(name.replace("_", " ").title() for name in names)


def _commands(registered: Sequence[str]) -> Finding:
    wanted = [*GAMES, "referee"]
    if missing := [f"/{name}" for name in wanted if name not in registered]:
        return Finding(
            False,
            f"These commands are not registered: {', '.join(missing)}. `cyclemental run` registers them, in "
            "the process that has shard 0; if it has run, its log says why Discord refused.",
        )
    return Finding(True, f"The commands are registered: {', '.join(f'/{name}' for name in wanted)}.")
