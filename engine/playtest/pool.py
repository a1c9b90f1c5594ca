"""Work shared among processes that never outlive the run."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, wait
from itertools import islice
from typing import TypeVar

from data.errors import Refusal
from engine.workers import ctrl_c_held, worker_pool

MAX_JOBS = 61  # the most that Windows allows

Task = TypeVar("Task")
Done = TypeVar("Done")


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(usable, MAX_JOBS)


def run_in_workers(
    work: Callable[[Task], Done], tasks: Iterator[Task], collect: Callable[[Done], None], jobs: int
) -> None:
    """Run `work` on each task in `jobs` processes, and pass the results to `collect` in any order."""
    if jobs == 1:
        for task in tasks:
            collect(work(task))
        return
    others = set(multiprocessing.active_children())
    pool = worker_pool(jobs)
    try:
        with ctrl_c_held():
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
