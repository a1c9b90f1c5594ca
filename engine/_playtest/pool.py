"""Work shared among processes that never outlive the run."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, ProcessPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from data._errors import Refusal

MAX_JOBS = 61  # the most that Windows allows

Task = TypeVar("Task")
Done = TypeVar("Done")


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(usable, MAX_JOBS)


def spread_out(
    work: Callable[[Task], Done], tasks: Iterator[Task], collect: Callable[[Done], None], jobs: int
) -> None:
    """Collect each task's result, in any order. Only a few tasks exist at a time."""
    if jobs == 1:
        for task in tasks:
            collect(work(task))
        return
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _enlist)
    try:
        with _deaf_to_ctrl_c():
            running = {pool.submit(work, task) for task in islice(tasks, 2 * jobs)}
        while running:
            # Windows cannot interrupt an endless wait.
            finished, running = wait(running, 0.5, FIRST_COMPLETED)
            running |= {pool.submit(work, task) for task in islice(tasks, len(finished))}
            for future in finished:
                collect(future.result())
    except BaseException as error:
        # The pool itself would wait for the games under way, and a hard one takes minutes.
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        if isinstance(error, BrokenExecutor):
            raise Refusal("A worker process was killed, perhaps for memory. Try fewer --jobs.") from None
        raise
    finally:
        pool.shutdown()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers inherit this, which covers them while they start."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _enlist() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
