"""`cyclemental demo`."""

import argparse
import asyncio
import importlib.util
import logging
import webbrowser

from bot.cli.languages import add_language
from bot.process.signals import StopSignal
from data.errors import Refusal
from engine.core.game import PLAYERS
from engine.games import GAMES, find_game
from engine.rules.resolved import Rules, standard_rules
from engine.rules_files import load_rules, player_counts

_PORTS = range(65536)
_SEATS = PLAYERS[-1]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--port", type=int, metavar="N", help="serve on this port of 127.0.0.1; default: any")
    parser.add_argument("--game", help=f"{' or '.join(GAMES)}; default: the rules file's, or the first")
    parser.add_argument(
        "--rules", metavar="FILE_OR_PRESET", help="house rules and invented cards for the table"
    )
    parser.add_argument(
        "--people",
        type=int,
        choices=range(1, _SEATS + 1),
        default=1,
        metavar="N",
        help=f"seats that you play from the one browser, 1 to {_SEATS}; default: 1",
    )
    parser.add_argument(
        "--computers",
        type=int,
        choices=range(_SEATS),
        metavar="N",
        help=f"0 to {_SEATS - 1}, as far as seats are left; default: 2, or 0 with several people",
    )
    add_language(parser)


def execute(args: argparse.Namespace) -> int:
    if args.port is not None and args.port not in _PORTS:
        raise Refusal(f"--port must be from 0 to {_PORTS[-1]}.")
    game = find_game(args.game) if args.game else None
    if args.rules:
        from bot.art.artwork import load_artwork  # imports Pillow, which is slow

        preset = load_rules(args.rules, game)
        load_artwork(preset)
        rules = preset.rules
    else:
        rules = standard_rules(game.name if game else next(iter(GAMES)))
    if args.people > (seats := max(player_counts(rules))):
        raise Refusal(f"--people must be at most {seats}, since these rules cannot deal to more.")
    if not all(map(importlib.util.find_spec, ("simcord", "markdown_it"))):
        raise Refusal('The demo needs the `demo` extra. In a clone, run: pip install ".[demo]"')
    wanted = (2 if args.people == 1 else 0) if args.computers is None else args.computers
    signal = StopSignal()
    logging.basicConfig(level=logging.ERROR, format="%(levelname)s %(message)s")
    try:
        asyncio.run(_serve(args, rules, min(wanted, seats - args.people), signal))
    finally:
        signal.ignore()
    return 0


async def _serve(args: argparse.Namespace, rules: Rules, computers: int, signal: StopSignal) -> None:
    from bot.demo.server import Party, demo
    from bot.settings import load_settings

    stop = signal.event()
    party = Party(rules, args.people, computers, args.language)
    async with demo(party, args.port, load_settings().computer_delay) as preview:
        print(f"Play at {preview.url}")
        print("On that page, press Start, or take the three-minute lesson first. Type / for commands.")
        if args.people > 1:
            print("The menu at the top changes which player you are.")
        print("Ctrl-C here stops the demo.", flush=True)
        if not args.no_browser:
            # Off the loop, since some browsers do not return until they are closed.
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, preview.url)
        endings = [asyncio.create_task(preview.wait_closed()), asyncio.create_task(stop.wait())]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        for ending in endings:
            ending.cancel()
