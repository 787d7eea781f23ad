"""Docstrings are plain text with `code` in backticks; autodoc reads reStructuredText."""

import re
from itertools import groupby

from sphinx.application import Sphinx


def _prose(text: str) -> str:
    """Backticks become a link where the name is documented. No other sign is markup."""
    pieces = re.split(r"`([^`]+)`", text)
    for index, piece in enumerate(pieces):
        if index % 2 == 0:
            pieces[index] = re.sub(r"[\\*|_+`]", r"\\\g<0>", piece)
        else:
            role = "py:obj" if re.fullmatch(r"\w[\w.]+", piece) else "code"
            pieces[index] = rf"\ :{role}:`{piece}`\ "
    return "".join(pieces)


def _convert(
    app: Sphinx, what: str, name: str, value: object, options: object, lines: list[str]
) -> None:
    converted = []
    for has_text, group in groupby(lines, key=lambda line: bool(line.strip())):
        paragraph = list(group)
        if not has_text or paragraph[0].startswith(">>>"):
            converted += paragraph
        elif paragraph[0].startswith(" "):  # A displayed formula.
            converted += ["::", "", *paragraph]
        else:
            converted += _prose("\n".join(paragraph)).splitlines()
    lines[:] = converted


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", _convert)
