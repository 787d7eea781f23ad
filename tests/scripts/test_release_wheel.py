"""scripts/wheel, and its wheel in a new environment. It takes minutes, and pip needs its index."""

import subprocess
import sys
from pathlib import Path

import pytest

from genus2kit import catalogue
from support import ROOT


@pytest.mark.slow
def test_the_catalogue_works_without_sage_and_without_a_compiler(tmp_path):
    subprocess.run([ROOT / "scripts" / "wheel", "dist"], cwd=tmp_path, check=True)
    wheel, sdist = sorted((tmp_path / "dist").iterdir())
    assert sdist.name.endswith(".tar.gz")
    platform = "manylinux" if sys.platform == "linux" else "macosx"
    assert f"-py3-none-{platform}" in wheel.name

    python, home = tmp_path / "venv" / "bin" / "python", tmp_path / "home"
    home.mkdir()
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    pip = [sys.executable, "-m", "pip", "--python", python]
    subprocess.run([*pip, "install", "--no-compile", wheel], check=True)
    printed = subprocess.check_output(
        [python, "-I", Path(__file__).with_name("without_a_compiler.py")],
        cwd=tmp_path,
        env={"HOME": str(home), "PATH": str(home)},
        text=True,
    )
    assert printed == f"{len(catalogue())} curves\n"
    assert not list(home.iterdir())  # Nothing was cached.
