"""`cyclemental export`: each finished game as a record, with no name or id in it."""

import argparse
import asyncio
from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import Literal

from bot.report.archive import read_only_store, warn
from data.errors import Refusal
from data.naming import table_name
from engine.games import GAMES, find_game
from engine.playtest.figures.english import counted
from engine.records import stored_record, write_record

Outcome = Literal["written", "present", "blocked", "unreadable"]


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="FOLDER", type=Path, nargs="?", default=Path("records"), help="default: records")
    add("--game", metavar="GAME", help=f"only {' or '.join(GAMES)}")
    add("--database", metavar="PATH", type=Path, help="an SQLite file (default: the bot's own database)")


def execute(args: argparse.Namespace) -> int:
    game = None if args.game is None else find_game(args.game).name
    try:
        outcomes = asyncio.run(_export(args.database, game, args.folder))
    except FileExistsError:
        raise Refusal(f"{args.folder} is a file. Name a folder for the records.") from None
    except OSError as error:
        raise Refusal(f"Records cannot be written to {args.folder}: {error.strerror}.") from None
    told = f"Wrote {counted(outcomes['written'], 'record')} to {args.folder}."
    if outcomes["present"]:
        told += f" Already there: {outcomes['present']}."
    print(told if outcomes else "The database holds no finished game to export.")
    if failed := outcomes["blocked"] + outcomes["unreadable"]:
        raise Refusal(f"{counted(failed, 'game')} could not be exported, for the reasons above.")
    return 0


async def _export(database: Path | None, game: str | None, folder: Path) -> Counter[Outcome]:
    outcomes: Counter[Outcome] = Counter()
    async with read_only_store(database) as store:
        folder.mkdir(parents=True, exist_ok=True)  # noqa: ASYNC240 (nothing else runs on this loop)
        async for stored in store.finished_games(game):
            try:
                content = f"{write_record(stored_record(stored))}\n".encode()
            except Refusal as refusal:
                warn(f"left out table {table_name(stored.table.id)}: {refusal}")
                outcomes["unreadable"] += 1
                continue
            # Named by its content, a record gives away no id, and a second export adds only what is new.
            name = f"{stored.table.game}-{sha256(content).hexdigest()[:16]}.json"
            outcomes[_save(folder / name, content)] += 1
    return outcomes


def _save(path: Path, content: bytes) -> Outcome:
    try:
        file = path.open("xb")
    except FileExistsError:
        if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
            return "present"
        warn(f"{path} holds something else and was left alone. Move it, then export again.")
        return "blocked"
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise
    return "written"
