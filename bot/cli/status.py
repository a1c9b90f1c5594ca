"""`cyclemental status`. It changes nothing and never calls Discord."""

import argparse
import asyncio
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pydantic import BaseModel

from bot.process.metrics import RECENT_HOURS
from bot.process.status import BotStatus
from bot.settings import Settings, load_settings
from data.naming import table_name
from data.store import Backups, NoDatabase, open_store
from data.store.queries.overview import Overview, overview


class _SetAside(BaseModel):
    table: str
    id: int
    game: str
    # Discord's ids are text in JSON, as some readers round numbers this large.
    guild_id: str
    channel_id: str


class _Backup(BaseModel):
    path: Path
    at: datetime


class _Report(BaseModel):
    """Its fields are the keys of `--json`, which are public."""

    running: bool
    connected: bool
    uptime_seconds: int | None
    last_seen: datetime | None
    open_tables: int
    games_today: int
    set_aside: list[_SetAside]
    recent_errors: dict[str, int]
    hard_moves: int
    hard_moves_searched: int
    searched_share: float | None
    last_backup: _Backup | None


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print it as JSON")
    parser.epilog = "It exits 0 whether or not the bot is running. For a health check, use `check --gateway`."


def execute(args: argparse.Namespace) -> int:
    settings = load_settings()
    report = _report(settings, *asyncio.run(_read(settings)))
    if args.json:
        print(report.model_dump_json(indent=2))
    else:
        print(*(f"{label:15}{text}" for label, text in _lines(report, settings)), sep="\n")
    return 0


async def _read(settings: Settings) -> tuple[BotStatus | None, Overview]:
    try:
        store = await open_store(settings.database_path, settings.postgres_url, exclusive=False)
    except NoDatabase:
        return None, Overview(0, 0, [])
    try:
        midnight = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        return await BotStatus.load(store, settings), await store.read(overview, midnight.timestamp())
    finally:
        await store.close()


def _report(settings: Settings, status: BotStatus | None, stored: Overview) -> _Report:
    running = status if status and status.is_running else None
    made, searched = (status.hard_moves, status.hard_moves_searched) if status else (0, 0)
    backup = None if settings.database_url else Backups(settings.database_path, settings.backup_dir).latest()
    return _Report(
        running=bool(running),
        connected=bool(running and running.connected),
        uptime_seconds=max(round(time.time() - running.started_at), 0) if running else None,
        last_seen=_moment(status.noted_at) if status else None,
        open_tables=stored.open_tables,
        games_today=stored.games_finished,
        set_aside=[
            _SetAside(
                table=table_name(table),
                id=table,
                game=str(game),
                guild_id=str(guild),
                channel_id=str(channel),
            )
            for table, game, guild, channel in stored.set_aside
        ],
        recent_errors=status.errors if status else {},
        hard_moves=made,
        hard_moves_searched=searched,
        searched_share=round(searched / made, 3) if made else None,
        last_backup=_Backup(path=backup, at=_moment(backup.stat().st_mtime)) if backup else None,
    )


def _moment(timestamp: float) -> datetime:
    return datetime.fromtimestamp(int(timestamp), UTC)


def _lines(report: _Report, settings: Settings) -> Iterator[tuple[str, str]]:
    if report.uptime_seconds is not None:
        yield "Bot", "connected to Discord" if report.connected else "running, but not connected; see its log"
        yield "Uptime", str(timedelta(seconds=report.uptime_seconds))
    elif report.last_seen:
        yield "Bot", f"not running; last seen {report.last_seen:%Y-%m-%d %H:%M} UTC"
    else:
        yield "Bot", "not running, and never seen with these settings"
    yield "Open tables", str(report.open_tables)
    yield "Games today", f"{report.games_today} finished since 00:00 UTC"
    if report.hard_moves:
        share = report.hard_moves_searched / report.hard_moves
        yield "Hard moves", f"{share:.1%} of {report.hard_moves} searched"
    errors = ", ".join(f"{kind} {count}" for kind, count in report.recent_errors.items())
    yield "Errors", f"{errors} (since the start, over {RECENT_HOURS} h at most)" if errors else "none"
    if "ban" in report.recent_errors:
        yield "", "A ban is Discord blocking this machine's address for a while. The log says for how long."
    if report.last_backup:
        yield "Last backup", f"{report.last_backup.at:%Y-%m-%d %H:%M} UTC, {report.last_backup.path}"
    else:
        yield "Last backup", "none: use pg_dump for PostgreSQL" if settings.database_url else "none"
    yield "Set aside", f"{len(report.set_aside)}, tried again at each start" if report.set_aside else "none"
    for game in report.set_aside:
        yield "", f"table {game.table}: {game.game}, server {game.guild_id}, channel {game.channel_id}"
