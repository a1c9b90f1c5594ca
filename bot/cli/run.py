"""`cyclemental run`."""

import argparse
import asyncio
import gc
import logging
import sys

from bot.process.signals import StopSignal
from data.errors import Refusal

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Settings come from the environment or from .env; .env.example lists them."


def execute(args: argparse.Namespace) -> int:
    # The imports take about a second, and a signal during them is a clean stop too.
    signal = StopSignal()
    from bot.cli.check import warn_of_unknown_keys
    from bot.process.logs import set_up_logging
    from bot.settings import load_settings

    warn_of_unknown_keys()
    settings = load_settings()
    settings.require_token()
    set_up_logging(settings)

    from bot.client import create_bot
    from bot.process.runner import serve

    # A collection holds up every click while it combs through the loaded tables, and finds next to nothing,
    # since tables form no cycles. So it waits for more objects than a busy bot holds.
    gc.freeze()
    gc.set_threshold(1_000_000, 0, 0)
    # The database's threads need the GIL several times for each statement, and by default wait 5 ms for it.
    sys.setswitchinterval(0.0002)

    async def serve_until_signalled() -> None:
        await serve(create_bot, settings, signal.event())

    try:
        asyncio.run(serve_until_signalled())
    except Refusal:
        raise
    except Exception:
        # Through the log, which hides tokens, and not as a bare traceback.
        log.exception("The bot stopped on an unexpected error. Every accepted move is saved.")
        return 1
    finally:
        signal.ignore()
    log.info("Stopped.")
    return 0
