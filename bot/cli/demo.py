"""`cyclemental demo`."""

import argparse
import asyncio
import importlib.util
import logging
import webbrowser

from bot.process.signals import StopSignal
from data.errors import Refusal
from engine.core.rules import Rules, standard_rules
from engine.games import GAMES, find_game
from engine.rules_files import load_rules

_PORTS = range(65536)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--port", type=int, metavar="N", help="serve on this port of 127.0.0.1; default: any")
    parser.add_argument("--game", help=f"{' or '.join(GAMES)}; default: the rules file's, or the first")
    parser.add_argument("--rules", metavar="FILE_OR_PRESET", help="house rules for the table")
    parser.add_argument(
        "--computers", type=int, choices=range(1, 6), default=2, metavar="N", help="1 to 5; default: 2"
    )


def execute(args: argparse.Namespace) -> int:
    if args.port is not None and args.port not in _PORTS:
        raise Refusal(f"--port must be from 0 to {_PORTS[-1]}.")
    game = find_game(args.game) if args.game else None
    rules = (
        load_rules(args.rules, game).rules
        if args.rules
        else standard_rules(game.name if game else next(iter(GAMES)))
    )
    if not all(map(importlib.util.find_spec, ("simcord", "markdown_it"))):
        raise Refusal('The demo needs the `demo` extra. In a clone, run: pip install ".[demo]"')
    signal = StopSignal()
    logging.basicConfig(level=logging.ERROR, format="%(levelname)s %(message)s")
    try:
        asyncio.run(_serve(args, rules, signal))
    finally:
        signal.ignore()
    return 0


async def _serve(args: argparse.Namespace, rules: Rules, signal: StopSignal) -> None:
    from bot.demo import demo
    from bot.settings import load_settings

    stop = signal.event()
    async with demo(rules, args.computers, args.port, load_settings().computer_delay) as preview:
        print(f"Play at {preview.url}\nPress Start on that page. Ctrl-C here stops the demo.", flush=True)
        if not args.no_browser:
            # Off the loop, since some browsers do not return until they are closed.
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, preview.url)
        endings = [asyncio.create_task(preview.wait_closed()), asyncio.create_task(stop.wait())]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        for ending in endings:
            ending.cancel()
