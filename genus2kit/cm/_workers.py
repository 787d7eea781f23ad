"""Independent calls spread over local processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it ends, however it does."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def spread(
    function: Callable[[_Task], _Result], tasks: Sequence[_Task], jobs: int
) -> Generator[_Result, None, None]:
    """`map` on up to `jobs` processes. If a worker is lost, this process does the rest."""
    done = 0
    jobs = min(jobs, len(tasks))
    if jobs > 1 and not multiprocessing.current_process().daemon:
        others = set(multiprocessing.active_children())
        # Forked workers need no imports, and no guard in the caller's script.
        pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"), _serve_parent)
        try:
            for result in pool.map(function, tasks):
                done += 1
                yield result
        except BrokenProcessPool:
            pass
        finally:
            if done < len(tasks):  # After Ctrl-C, do not wait for the calls under way.
                for worker in set(multiprocessing.active_children()) - others:
                    worker.kill()
            pool.shutdown(cancel_futures=True)
    yield from map(function, tasks[done:])
