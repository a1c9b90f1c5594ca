"""What Discord says of a token and its application, for `setup` and `check --discord`. It only reads."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import discord
from discord.http import HTTPClient, Route
from pydantic import BaseModel

from bot.process.login import PERMISSIONS, REJECTED_TOKEN, SCOPES, UNREACHABLE, why_unreachable
from engine.games import GAMES

_TIMEOUT_SECONDS = 30
_GUILD_INSTALL = "0"
_INSTALL_SETTINGS = "In the Developer Portal, under Installation → Default Install Settings → Guild Install,"


class Finding(NamedTuple):
    passed: bool
    text: str


class Inspection(NamedTuple):
    """What was found. Without an `application_id` the token could not be used, and a finding says why."""

    application_id: int | None
    findings: list[Finding]


class _InstallParams(BaseModel):
    scopes: list[str] = []
    permissions: int = 0


class _Integration(BaseModel):
    oauth2_install_params: _InstallParams | None = None


class _Application(BaseModel):
    id: int
    interactions_endpoint_url: str | None = None
    bot_require_code_grant: bool = False
    custom_install_url: str | None = None
    install_params: _InstallParams | None = None
    integration_types_config: dict[str, _Integration | None] | None = None


async def inspect_application(token: str, *, has_run: bool = True) -> Inspection:
    """The commands are looked for only if the bot `has_run`, since running is what registers them."""
    application_id = None
    findings: list[Finding] = []
    http = HTTPClient(asyncio.get_running_loop())
    try:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            user = await http.static_login(token)
            findings.append(Finding(True, f"The token is good: it is that of {user['username']}."))
            application = _Application.model_validate(await http.request(Route("GET", "/applications/@me")))
            findings += [_endpoint(application), *_install(application)]
            application_id = application.id
            if has_run:
                registered = await http.get_global_commands(application.id)
                findings.append(_commands([command["name"] for command in registered]))
    except discord.LoginFailure:
        findings.append(Finding(False, REJECTED_TOKEN))
    except UNREACHABLE as error:
        findings.append(Finding(False, f"{why_unreachable(error)}. Check the network, and try again."))
    except discord.HTTPException as error:
        refusal = f"Discord refused a request (HTTP {error.status}, code {error.code})"
        findings.append(Finding(False, f"{refusal}. Try again in a few minutes."))
    finally:
        await http.close()
    return Inspection(application_id, findings)


def _endpoint(application: _Application) -> Finding:
    if application.interactions_endpoint_url:
        return Finding(
            False,
            "An Interactions Endpoint URL is set, so Discord sends every command and click there, and none "
            "to this bot. In the Developer Portal, under General Information, empty it and save.",
        )
    return Finding(True, "No Interactions Endpoint URL is set, so clicks come to this bot.")


def _install(application: _Application) -> Iterator[Finding]:
    if application.bot_require_code_grant:
        yield Finding(
            False,
            "Requires OAuth2 Code Grant is on, so no invite link adds the bot. In the Developer Portal, "
            "under Bot, switch it off.",
        )
    contexts = application.integration_types_config or {_GUILD_INSTALL: None}
    if _GUILD_INSTALL not in contexts:
        yield Finding(
            False,
            "The application cannot be added to servers. In the Developer Portal, under Installation, "
            "tick Guild Install.",
        )
        return
    params = (contexts[_GUILD_INSTALL] or _Integration()).oauth2_install_params or application.install_params
    if params is None or application.custom_install_url:
        yield Finding(True, "There are no default install settings. Use the link that `run` prints.")
    elif scopes := [scope for scope in SCOPES if scope not in params.scopes]:
        yield Finding(
            False,
            f"The install settings lack the scope {' and '.join(scopes)}, so Discord's own Add App link "
            f"gives a bot that cannot play. {_INSTALL_SETTINGS} add it, and then the permissions "
            f"{_named(PERMISSIONS)}.",
        )
    elif not (granted := discord.Permissions(params.permissions)).administrator and (
        lacking := PERMISSIONS & ~granted
    ):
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
