"""The bot as the child of a process that has only imported it, and forks it anew whenever it is killed.

Imports are most of a start's cost, and hold no state, so this makes many kills quick.
"""

import os
import signal
from collections.abc import Sequence
from importlib import import_module

_MODULES = ("bot.client", "bot.process.runner", "cogs.games", "cogs.clicks", "cogs.referee")


def main(arguments: Sequence[str]) -> int:
    from bot.cli import main as run

    for module in _MODULES:
        import_module(module)
    while child := os.fork():
        signal.signal(signal.SIGTERM, lambda *_: os.kill(child, signal.SIGTERM))
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        if status != -signal.SIGKILL:
            return status
    return run(arguments)
