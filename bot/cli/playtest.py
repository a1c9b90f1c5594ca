"""`cyclemental playtest`: a game's balance, from computer games or from real ones."""

import argparse
import asyncio
import json
import shlex
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Never

from tqdm import tqdm

from bot.report.archive import read_only_store, warn
from bot.report.page import page
from bot.report.summary import summary
from data.errors import Refusal
from data.naming import table_name
from data.store.playtests import Playtests
from engine.core.game import PLAYERS, Game
from engine.games import GAMES, find_game
from engine.playtest.counting.matches import STRENGTHS, read_level
from engine.playtest.counting.pool import MAX_JOBS, cores
from engine.playtest.counting.real_games import RealGames
from engine.playtest.lab import Plan, Report, report_on
from engine.playtest.sweeps import read_sweep
from engine.records import load_record
from engine.rules_files import Preset, load_rules

MAX_GAMES = 1_000_000
MAX_RULES = 8

_PLAYERS, _GAMES, _LEVELS, _SEED = 4, 1000, "normal", 0
_ONLY_FOR_COMPUTERS = ("games", "levels", "seed", "jobs", "sweep")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help=" or ".join(GAMES))
    add("--players", metavar="N", type=_number(PLAYERS[0], PLAYERS[-1]), help=f"seats (default {_PLAYERS})")
    add("--rules", metavar="FILE_OR_PRESET", action="append", default=[], help="repeat it to compare")
    add("--json", action="store_true", help="print every figure as JSON instead of the summary")
    add("--html", metavar="FILE", type=Path, help="also write the full report as one web page")

    add = parser.add_argument_group("computer games").add_argument
    add("--games", metavar="N", type=_number(1, MAX_GAMES), help=f"for each set of rules (default {_GAMES})")
    add(
        "--levels",
        metavar="A,B",
        help=f"{', '.join(STRENGTHS)}; they fill the seats in turn (default {_LEVELS})",
    )
    add(
        "--sweep",
        metavar="NAME=A..B",
        action="append",
        help="try each value of one number, on top of --rules; or NAME=A,B,C",
    )
    add("--seed", metavar="N", type=int, help=f"the same seed gives the same figures (default {_SEED})")
    add("--jobs", metavar="N", type=_number(1, MAX_JOBS), help="processes (default: one a core)")

    add = parser.add_argument_group(
        "real games", "With these, --players and --rules pick games out."
    ).add_argument
    add(
        "--records", metavar="PATH", type=Path, nargs="+", action="extend", help="records, or folders of them"
    )
    add(
        "--database",
        metavar="PATH",
        nargs="?",
        const="",
        help="an SQLite file; with no PATH, the bot's own database",
    )
    add(
        "--people-apart",
        action="store_true",
        help="count games in which a computer moved apart from the rest",
    )


def _number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            if low <= (number := int(text)) <= high:
                return number
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"give a whole number from {low} to {high:,}")

    return read


def execute(args: argparse.Namespace) -> int:
    game = find_game(args.game)
    if len(args.rules) > MAX_RULES:
        raise Refusal(f"At most {MAX_RULES} sets of rules can be compared at once.")
    presets = [load_rules(name, game) for name in args.rules]
    for preset in presets:
        for warning in game.unplayable(preset.rules).values():
            warn(f"{preset.name}: {warning}")
    if args.html:
        _check_page(args.html)
    real = args.records or args.database is not None
    report = _read(args, game, presets) if real else _play(args, game, presets)
    # The page is written first, so that a closed pipe cannot lose it. The figures are always printed.
    try:
        if args.html:
            _write_page(args.html, page(report, "" if real else _command(args, report)))
    finally:
        print(json.dumps(report.as_json()) if args.json else summary(report), flush=True)
    if args.html:
        print(f"The full report is in {args.html}", file=sys.stderr)
    if not args.json:
        _save_examples(report)
    return 0


def _save_examples(report: Report) -> None:
    """The game in which each judged card mattered. A new temporary folder overwrites nobody's files."""
    examples = {
        f"{verdict.card}{f'-{place}' * (len(report.variants) > 1)}.json": verdict.example.record
        for place, verdicts in enumerate(report.verdicts, 1)
        for verdict in verdicts
        if verdict.example
    }
    if not examples:
        return
    print("To replay a game in which a new card mattered:", file=sys.stderr)
    try:
        folder = Path(tempfile.mkdtemp(prefix="cyclemental-"))
        for name, record in examples.items():
            (folder / name).write_text(json.dumps(record), encoding="utf-8")
            print(f"  cyclemental replay {shlex.quote(str(folder / name))}", file=sys.stderr)
    except OSError as error:
        raise Refusal(f"The records cannot be written: {error.strerror}. --json holds them too.") from None


def _play(args: argparse.Namespace, game: Game, presets: list[Preset]) -> Report:
    names = (_LEVELS if args.levels is None else args.levels).replace(",", " ").split()
    if not names:
        raise Refusal(f"--levels needs one or more of: {', '.join(STRENGTHS)}.")
    levels = [read_level(name) for name in names]
    presets = presets or [load_rules("standard", game)]
    players, sweep = args.players or _PLAYERS, None
    if args.people_apart:
        raise Refusal("--people-apart is for real games, so it needs --records or --database.")
    if args.sweep:
        if len(args.sweep) > 1 or len(presets) > 1:
            raise Refusal(
                "A sweep changes one number of one set of rules: give --sweep and --rules once each."
            )
        sweep, presets = read_sweep(args.sweep[0], game, presets[0], players)
    plan = Plan(game, presets, players, levels, args.games or _GAMES, args.seed or _SEED, sweep)
    with _progress(plan.games) as bar:
        return plan.play(args.jobs or cores(), bar.update)


def _progress(total: int | None) -> "tqdm[Never]":
    return tqdm(total=total, unit=" games", leave=False, smoothing=0.05, disable=not sys.stderr.isatty())


def _read(args: argparse.Namespace, game: Game, presets: list[Preset]) -> Report:
    for option in _ONLY_FOR_COMPUTERS:
        if getattr(args, option) is not None:
            raise Refusal(f"--{option} is for computer games, so it cannot go with --records or --database.")
    real_games = RealGames(game, args.players, [preset.rules for preset in presets], args.people_apart)
    with _progress(None) as bar:
        # The database first: a game counts once, and its record lacks the minutes and the feedback.
        if args.database is not None:
            asyncio.run(
                _read_database(real_games, Path(args.database) if args.database else None, bar.update)
            )
        for path, named in _record_files(args.records or []):
            try:
                real_games.add(load_record(path))
            except Refusal as refusal:
                if named:
                    raise Refusal(f"{path}: {refusal}") from None
                _skip_unreadable(real_games, f"{path}: {refusal}")
            bar.update()
    return report_on(real_games, presets)


def _record_files(paths: list[Path]) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether it was named itself. One stray file should not spoil a whole folder."""
    for path in paths:
        try:
            if path.is_dir():
                found = (
                    file for file in path.rglob("*") if file.suffix.lower() == ".json" and file.is_file()
                )
                yield from ((file, False) for file in sorted(found))
            else:
                yield path, True
        except OSError as error:
            raise Refusal(f"{path} cannot be read: {error.strerror}.") from None


async def _read_database(real_games: RealGames, path: Path | None, progress: Callable[[], object]) -> None:
    async with read_only_store(path) as store:
        async for stored in store.finished_games(real_games.game.name):
            feedback = await Playtests(store).feedback_on(stored.table.id)
            try:
                real_games.add_stored(stored, feedback)
            except Refusal as refusal:
                _skip_unreadable(real_games, f"table {table_name(stored.table.id)}: {refusal}")
            progress()


def _skip_unreadable(real_games: RealGames, problem: str) -> None:
    real_games.skipped["unreadable"] += 1
    warn(f"left out {problem}")


def _command(args: argparse.Namespace, report: Report) -> str:
    """What gives the same figures again."""
    first = report.variants[0]
    words = ["cyclemental", "playtest", report.game.name, "--players", first.players, "--games", first.games]
    words += ["--levels", args.levels or _LEVELS, "--seed", report.seed]
    words += [word for rules in args.rules for word in ("--rules", rules)]
    words += ["--sweep", *args.sweep] if args.sweep else []
    return shlex.join(map(str, words))


def _check_page(path: Path) -> None:
    """Check that the page can be written before any game is played, so that a typo wastes no run."""
    try:
        existed = path.exists()
        if path.is_file() and path.stat().st_size and path.suffix.lower() not in (".html", ".htm"):
            raise Refusal(f"{path} exists and is not a web page, so --html will not overwrite it.")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.open("ab").close()
        if not existed:
            path.unlink()
    except OSError as error:
        raise _unwritable(path, error) from None


def _write_page(path: Path, html: str) -> None:
    try:
        path.write_text(html, encoding="utf-8", errors="replace")
    except OSError as error:
        raise _unwritable(path, error) from None


def _unwritable(path: Path, error: OSError) -> Refusal:
    return Refusal(f"The report cannot be written to {path}: {error.strerror}.")
