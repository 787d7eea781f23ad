"""The examples in the pages and the docstrings run. CONTRIBUTING.md has the conventions."""

import doctest
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from unittest import mock

import pytest
from pages import PAGES, Block, blocks, name

from support import ROOT

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
RUN = ("python", "pycon", "sh", "console")
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(ROOT.glob("genus2kit/**/*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """With this environment's commands on the PATH. Whatever an example sets there is undone."""
    monkeypatch.chdir(tmp_path)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    with mock.patch.dict(os.environ, PATH=path):
        yield


def run_doctest(test):
    report = []
    result = doctest.DocTestRunner(verbose=False, optionflags=FLAGS).run(
        test, out=report.append, clear_globs=False
    )
    assert result.attempted and not result.failed, "".join(report)


def shell(script, place):
    done = subprocess.run(["sh", "-ec", script], capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, f"{place}\n{script}\n{done.stdout}{done.stderr}"
    return done.stdout


def run_block(block, namespace, page):
    place = f"{page}:{block.line}"
    if block.comment.startswith("file "):
        Path(block.comment.removeprefix("file ")).write_text(block.text, encoding="utf-8")
    elif block.language in ("python", "pycon") and block.text.startswith(">>>"):
        test = doctest.DocTestParser().get_doctest(block.text, namespace, page, page, block.line)
        run_doctest(test)
        namespace.update(test.globs)
    elif block.language == "python":
        exec(compile("\n" * block.line + block.text, str(ROOT / page), "exec"), namespace)
    elif block.language == "sh":
        shell(block.text, place)
    elif block.language in RUN:
        steps = re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.text)
        assert steps, f"{place} has no prompt"
        for command, wanted in steps:
            got = shell(command, place)
            assert doctest.OutputChecker().check_output(wanted, got, FLAGS), f"{place}\n{got}"


def cases():
    """A page without its slow blocks, and then, if it has any, the whole page."""
    for page in PAGES:
        every = [b for b in blocks(page) if b.language in RUN or b.comment.startswith("file ")]
        quick = [block for block in every if block.comment != "slow"]
        if quick:
            yield pytest.param(name(page), quick, id=name(page))
        if quick != every:
            yield pytest.param(name(page), every, id=f"{name(page)}-whole", marks=pytest.mark.slow)


@pytest.mark.parametrize(("page", "examples"), list(cases()))
def test_a_page(page, examples):
    namespace = {"__name__": "__main__"}
    for block in examples:
        run_block(block, namespace, page)


@pytest.mark.parametrize("module", MODULES)
def test_docstrings(module):
    """Each starts from an empty namespace, as a reader who pastes it does."""
    tests = doctest.DocTestFinder().find(import_module(module), globs={"__name__": "__main__"})
    with_examples = [test for test in tests if test.examples]
    assert with_examples
    for test in with_examples:
        run_doctest(test)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", "assert 1 == 2\n"),
        ("pycon", ">>> 1 + 1\n3\n"),
        ("sh", "false\ntrue\n"),
        ("console", "$ echo 1\n1\n$ echo 2\n3\n"),
    ],
)
def test_a_wrong_example_fails(language, text):
    with pytest.raises(AssertionError):
        run_block(Block(language, text, 1, ""), {}, "wrong.md")
