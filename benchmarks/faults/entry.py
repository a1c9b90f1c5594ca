"""How the fault run starts the bot. Three environment variables change it from `cyclemental run`.

FORKING    The bot is the child of a process that has only imported it, and is forked anew whenever it is
           killed. Imports are most of a start's cost and hold no state, so this makes many kills quick.
SKIPPING   Its clock can be put forward; see skipping.py.
PLANTED    The names of faults to plant in it, with spaces between; see planted.py.
"""

import os
import signal
from collections.abc import Sequence
from importlib import import_module

from . import planted, skipping

ENTRY = f"{__name__}:main"
_MODULES = ("bot.client", "bot.process.runner", "cogs.games", "cogs.clicks", "cogs.referee")


def main(arguments: Sequence[str]) -> int:
    from bot.cli import main as run

    for module in _MODULES:
        import_module(module)
    for name in os.environ.get("PLANTED", "").split():
        planted.FAULTS[name]()
    if os.environ.get("SKIPPING"):
        skipping.install()
    while os.environ.get("FORKING") and (child := os.fork()):
        signal.signal(signal.SIGTERM, lambda *_: os.kill(child, signal.SIGTERM))
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        if status != -signal.SIGKILL:
            return status
    return run(arguments)
