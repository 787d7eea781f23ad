"""Progress of long work: the callback's type, and the bar that a Jupyter notebook gets unasked."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from html import escape
from typing import Any, ParamSpec, TypeAlias, TypeVar

Progress: TypeAlias = Callable[[int, int | None, str], None]
"""Called with the work done, the work in all (None or 0 if unknown), and the name of the stage."""

P = ParamSpec("P")
T = TypeVar("T")

_SECONDS_BETWEEN_DRAWINGS = 0.25


def count_text(done: int, total: int | None) -> str:
    """How far the work is, such as 1,200/5,000."""
    if total:
        return f"{done:,}/{total:,}"
    return f"{done:,}" if done else ""


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class _Bar:
    """A display that is redrawn in place. It needs no widgets, and no thread: the work may fork."""

    def __init__(self) -> None:
        self._handle: Any = None
        self._start = self._drawn = time.monotonic()

    def __call__(self, done: int, total: int | None, label: str) -> None:
        now = time.monotonic()
        # Quick work draws nothing. A stage with no count reports only once, so it cannot wait.
        is_single_report = not done and (total is None or (not total and self._handle is not None))
        if now - self._drawn < _SECONDS_BETWEEN_DRAWINGS and not is_single_report:
            return
        self._drawn = now
        extent = f' value="{done}" max="{total}"' if total else ""
        text = f"{label} {count_text(done, total)}".rstrip() + f", {now - self._start:.0f} s"
        html = f'<div class="mathjax_ignore"><progress{extent}></progress> {escape(text)}</div>'
        content = {"text/html": html, "text/plain": text}
        if self._handle is None:
            self._handle = sys.modules["IPython"].display.display(
                content, raw=True, display_id=True
            )
        else:
            self._handle.update(content, raw=True)

    def remove(self) -> None:
        if self._handle is not None:
            self._handle.update({"text/html": "", "text/plain": ""}, raw=True)


@contextmanager
def notebook_progress() -> Iterator[Progress]:
    """A callback that draws a bar until the block ends. Outside a notebook it does nothing."""
    if not _in_notebook():
        yield lambda done, total, label: None
        return
    bar = _Bar()
    try:
        yield bar
    finally:
        bar.remove()


def shows_progress(function: Callable[P, T]) -> Callable[P, T]:
    """In a notebook, give a bar to a function whose keyword `progress` is left at None."""

    @wraps(function)
    def with_bar(*arguments: P.args, **keywords: P.kwargs) -> T:
        if keywords.get("progress") is not None or not _in_notebook():
            return function(*arguments, **keywords)
        with notebook_progress() as bar:
            keywords["progress"] = bar
            return function(*arguments, **keywords)

    return with_bar
