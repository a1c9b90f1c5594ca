"""The worker processes of one playtest. They never outlive it."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from data.errors import Refusal
from engine.runtime.workers import ctrl_c_held, worker_pool

MAX_JOBS = 61  # the most that Windows allows

Task = TypeVar("Task")
Done = TypeVar("Done")


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(usable, MAX_JOBS)


@dataclass(frozen=True)
class Workers:
    """Runs a playtest's batches of games. With no pool, it runs them in this process."""

    pool: Executor | None = None
    jobs: int = 1

    def run(self, work: Callable[[Task], Done], tasks: Iterable[Task]) -> Iterator[Done]:
        """Each task's result, in any order. Only a few tasks are queued at a time, to keep memory flat."""
        if self.pool is None:
            yield from map(work, tasks)
            return
        waiting, running = iter(tasks), set[Future[Done]]()
        while True:
            with ctrl_c_held():
                running |= {self.pool.submit(work, t) for t in islice(waiting, 2 * self.jobs - len(running))}
            if not running:
                return
            # Windows cannot interrupt an endless wait.
            finished, running = wait(running, 0.5, FIRST_COMPLETED)
            yield from (future.result() for future in finished)


@contextmanager
def start_workers(jobs: int) -> Iterator[Workers]:
    if jobs == 1:
        yield Workers()
        return
    others = set(multiprocessing.active_children())
    pool = worker_pool(jobs)
    try:
        yield Workers(pool, jobs)
    except BaseException as error:
        # The pool itself would wait for the games under way, and one between hard computers takes minutes.
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        if isinstance(error, BrokenExecutor):
            raise Refusal("A worker process was killed, perhaps for memory. Try fewer --jobs.") from None
        raise
    finally:
        pool.shutdown()
