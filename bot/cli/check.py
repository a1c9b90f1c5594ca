"""`cyclemental check`. It changes nothing, and calls Discord only with `--discord`."""

import argparse
import asyncio
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from bot.process import heartbeat
from bot.process.metrics import MISSING_EXTRA
from bot.settings import NO_TOKEN, Settings, load_settings, token_is_set, unknown_keys
from data.errors import Refusal
from data.store import NoDatabase, Outdated, open_store


def configure(parser: argparse.ArgumentParser) -> None:
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--gateway", action="store_true", help="also require a running bot that is connected")
    mode.add_argument("--discord", action="store_true", help="also ask Discord about the token and the app")
    mode.add_argument("--token", action="store_true", help="only check that a token is set")


def execute(args: argparse.Namespace) -> int:
    if args.token:
        if not token_is_set():
            warn_of_unknown_keys()
            raise Refusal(NO_TOKEN)
        return 0
    warnings = warn_of_unknown_keys()
    settings = load_settings()
    if settings.metrics_port is not None and not find_spec("prometheus_client"):
        raise Refusal(MISSING_EXTRA)
    if not settings.database_url:
        _require_writable(settings.database_path, "DATABASE_PATH")
        if settings.backup_dir:
            _require_writable(settings.backup_dir / settings.database_path.name, "BACKUP_DIR")
    asyncio.run(_check_database(settings, gateway=args.gateway))
    token = settings.require_token()
    if warnings:
        print(f"The settings can be loaded, but see the warning{'' if warnings == 1 else 's'} above.")
    else:
        print("The settings are valid.")
    if args.discord:
        return _check_discord(token)
    print("`cyclemental check --discord` tries the token.")
    return 0


def warn_of_unknown_keys() -> int:
    """Returns how many there are."""
    warnings = unknown_keys()
    for warning in warnings:
        print(f"cyclemental: warning: {warning}", file=sys.stderr)
    return len(warnings)


def _check_discord(token: str) -> int:
    from bot.process.application import inspect_application  # the health check does without discord.py

    findings = asyncio.run(inspect_application(token)).findings
    for finding in findings:
        print(f"{'ok' if finding.passed else 'FAILED':8}{finding.text}")
    if not all(finding.passed for finding in findings):
        return 2
    print("Next, with the bot running, type /referee selftest in a channel where people will play.")
    return 0


def _require_writable(path: Path, setting: str) -> None:
    path = Path(os.path.realpath(path))
    folder = next(parent for parent in (*path.parents, path) if os.path.lexists(parent))
    if not os.access(folder, os.W_OK | os.X_OK) or not folder.is_dir():
        raise Refusal(f"{folder} is not a folder that this user can write to. Change it, or {setting}.")
    if os.path.lexists(path) and not os.access(path, os.R_OK | os.W_OK):
        raise Refusal(f"The database {path} is read-only. Let this user write to it.")


async def _check_database(settings: Settings, *, gateway: bool) -> None:
    try:
        store = await open_store(
            settings.database_path,
            settings.postgres_url,
            exclusive=False,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,
        )
    except (NoDatabase, Outdated) as not_yet:
        if gateway:
            raise Refusal(f"The bot is not running. {not_yet}") from None
        print(not_yet)
        return
    try:
        if not gateway:
            tables = sum(listing.is_open for listing in await store.listings())
            name = (
                "The PostgreSQL database"
                if settings.database_url
                else f"The database {settings.database_path}"
            )
            print(f"{name} is ready, with {tables} open table{'' if tables == 1 else 's'}.")
        elif await heartbeat.is_beating(store, settings):
            print("The bot is connected to Discord.")
        else:
            raise Refusal("The bot is not running, or not connected to Discord. Its log says why.")
    finally:
        await store.close()
