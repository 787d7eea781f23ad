"""The Markdown pages, and the blocks of code in them."""

from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from support import ROOT

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


class Block(NamedTuple):
    language: str
    text: str
    line: int
    comment: str  # The text of an HTML comment just before it.


def name(page: Path) -> str:
    return page.relative_to(ROOT).as_posix()


def tokens(page: Path):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def blocks(page: Path) -> list[Block]:
    """An indented block has no language."""
    found, comment = [], ""
    for token in tokens(page):
        if token.type in ("fence", "code_block"):
            found.append(Block(token.info.strip(), token.content, token.map[0] + 1, comment))
        is_comment = token.type == "html_block" and token.content.startswith("<!--")
        comment = token.content.strip()[4:-3].strip() if is_comment else ""
    return found


def links(page: Path) -> list[tuple[str, str]]:
    """Each link's target, and its text if that is one piece of code."""
    found = []
    for token in tokens(page):
        children = token.children or []
        for opening, first, second in zip(children, children[1:], children[2:], strict=False):
            if opening.type == "link_open":
                is_code = (first.type, second.type) == ("code_inline", "link_close")
                found.append((opening.attrs["href"], first.content if is_code else ""))
    return found
