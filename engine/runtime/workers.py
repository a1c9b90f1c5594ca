"""Process pools whose workers leave Ctrl-C to their parent, and never outlive it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager


def worker_pool(workers: int, gives_way: bool = False) -> ProcessPoolExecutor:
    """Workers that give way leave a busy core to the bot's event loop."""
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker, (gives_way,))


@contextmanager
def ctrl_c_held() -> Iterator[None]:
    """A worker spawned in here inherits the block, so Ctrl-C cannot hit it before it ignores that."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(gives_way: bool) -> None:
    if gives_way and sys.platform != "win32":
        os.nice(10)
    # Ctrl-C reaches the whole process group, and it is for the parent to stop its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
