"""A bot in a process of its own, talking to the loopback Discord."""

import asyncio
import atexit
import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Self

import psutil

from .server import Loopback

_LAUNCHER = Path(__file__).resolve().with_name("launcher.py")
# Nothing else is inherited, so that a developer's own token or database cannot reach a test.
_INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "SYSTEMROOT", "TEMP", "TMP", "TMPDIR")
_numbers = count(1)

# The settings that go with `Config.unlimited`.
HURRIED = {"COMPUTER_DELAY": "0", "MERGE_DELAY": "0.1", "REQUESTS_PER_SECOND": "10000", "ICONS": "false"}


class BotProcess:
    """`async with` starts it, and kills what is left of it at the end.

    `entry` names a function that takes `args` as a list and returns an exit status. Without a
    `directory`, it works in a scratch one that lasts as long as the block, across restarts.
    `env` may be changed between starts; it is given `DISCORD_TOKEN` unless it has its own.
    """

    def __init__(
        self,
        discord: Loopback,
        env: Mapping[str, str] | None = None,
        *,
        directory: Path | None = None,
        entry: str = "bot.cli:main",
        args: Sequence[str] = ("run",),
    ) -> None:
        # Simulated people click faster than a thumb can, and never twice by mistake.
        self.env = {"DISCORD_TOKEN": discord.config.token, "DOUBLE_TAP_SECONDS": "0", **(env or {})}
        self._scratch = None
        if directory is None:
            self._scratch = tempfile.TemporaryDirectory(prefix="loopback-", ignore_cleanup_errors=True)
            directory = Path(self._scratch.name)
        self.directory = directory.resolve()
        self.log = self.directory / f"bot-{os.getpid()}-{next(_numbers)}.log"
        self._marker = self.log.with_suffix(".ready")
        self._discord, self._entry = discord, (entry, *args)
        self._child: subprocess.Popen[bytes] | None = None
        self._status: int | None = None
        self._last_output = ""

    async def __aenter__(self) -> Self:
        self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._end()
        if self._scratch:
            self._last_output = self.output()
            self._scratch.cleanup()

    @property
    def pid(self) -> int:
        if self._child is None:
            raise RuntimeError("The bot is not running")
        return self._child.pid

    @property
    def returncode(self) -> int | None:
        """None while it runs."""
        if self._child and self._child.poll() is not None:
            self._end()
        return self._status

    def output(self) -> str:
        """All that it has printed, over all its starts."""
        return self.log.read_text("utf-8", errors="replace") if self.log.exists() else self._last_output

    def start(self) -> None:
        if self.returncode is None and self._child:
            raise RuntimeError("The bot is running already")
        self.directory.mkdir(parents=True, exist_ok=True)
        self._marker.unlink(missing_ok=True)
        env = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        env |= {"PYTHONPATH": str(_LAUNCHER.parents[2]), "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"}
        with self.log.open("ab") as log:
            self._child = subprocess.Popen(
                [sys.executable, "-P", _LAUNCHER, self._discord.url, self._marker, *self._entry],
                cwd=self.directory,
                env=env | self.env,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        self._status = None
        atexit.register(self._end)

    async def wait_ready(self, seconds: float = 60.0) -> None:
        """Returns once discord.py is ready on all shards. The bot's `on_ready` may still be at work."""
        await self._until(lambda: self.returncode is not None or self._marker.exists(), seconds, "ready")
        if self.returncode is not None:
            raise RuntimeError(f"The bot exited with {self.returncode}:\n{self.output()[-4000:]}")

    async def wait(self, seconds: float = 30.0) -> int:
        """Its exit status, once it ends by itself."""
        await self._until(lambda: self.returncode is not None, seconds, "done")
        assert self._status is not None
        return self._status

    async def kill(self) -> None:
        """SIGKILL, to its workers too. Nothing happens if it has ended already."""
        self._end()

    async def terminate(self, seconds: float = 30.0) -> int:
        """SIGTERM, and its exit status. If it has not ended in time, it is killed and this raises."""
        if self.returncode is None and self._child:
            self._child.terminate()
        try:
            return await self.wait(seconds)
        finally:
            self._end()

    async def restart(self, seconds: float = 60.0) -> None:
        """Kills it if it runs, starts it, and waits until it is ready."""
        self._end()
        self.start()
        await self.wait_ready(seconds)

    def cpu_seconds(self, *, workers: bool = True) -> float:
        """User and system time since the last start."""
        if workers:
            return self._total(lambda process: sum(process.cpu_times()[:4]), workers)
        return self._total(lambda process: sum(process.cpu_times()[:2]), workers)

    def rss_mb(self, *, workers: bool = True) -> float:
        return self._total(lambda process: process.memory_info().rss / 1e6, workers)

    def _total(self, measure: Callable[[psutil.Process], float], workers: bool) -> float:
        process = psutil.Process(self.pid)
        total = measure(process)
        for worker in process.children(recursive=True) if workers else ():
            with contextlib.suppress(psutil.NoSuchProcess):
                total += measure(worker)
        return total

    async def _until(self, condition: Callable[[], bool], seconds: float, what: str) -> None:
        deadline = time.monotonic() + seconds
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"The bot is not {what} after {seconds} s:\n{self.output()[-4000:]}")
            await asyncio.sleep(0.01)

    def _end(self) -> None:
        child, self._child = self._child, None
        if child is None:
            return
        atexit.unregister(self._end)
        if sys.platform == "win32":
            with contextlib.suppress(psutil.NoSuchProcess):
                for worker in psutil.Process(child.pid).children(recursive=True):
                    worker.kill()
            child.kill()
        else:
            # The group is the child's own, and holds its workers even after it has died.
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
        self._status = child.wait()
        if child.stdin:
            child.stdin.close()
