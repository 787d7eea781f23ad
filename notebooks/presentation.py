"""The look of these notebooks' tables and plots. There is no mathematics here."""

from collections.abc import Iterable, Sequence
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import Markdown, Math

__all__ = ["plt", "table", "typeset"]

plt.rcParams.update(
    {
        "figure.figsize": (7.5, 3.4),
        "figure.constrained_layout.use": True,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlesize": "medium",
        "axes.prop_cycle": plt.cycler(color=["#0072b2", "#d55e00", "#009e73", "#cc79a7", "gray"]),
        "legend.frameon": False,
        "mathtext.fontset": "cm",
    }
)


def _cell(value: object) -> str:
    return "yes" if value is True else "no" if value is False else str(value)


def table(heading: Sequence[str], rows: Iterable[Iterable[object]]) -> Markdown:
    """A table whose cells may hold $LaTeX$. All but the first column are set flush right."""
    lines = [heading, [":--", *["--:"] * (len(heading) - 1)], *rows]
    return Markdown("\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines))


def typeset(element: Any) -> Math:
    """One of Sage's objects, in any kernel. Those of genus2kit typeset themselves."""
    return Math(element._latex_())
