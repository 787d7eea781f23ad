"""Plant each fault of faults.py in a copy of the tree, and see that its test catches it.

    python tests/assurance/plant_faults.py [WORD ...]

Words choose the faults whose names hold one. Each test must first pass without its fault, and a
fault that stops the compiler is not caught. One whose test needs another processor is skipped.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from faults import FAULTS

ROOT = Path(__file__).resolve().parents[2]
COPIED = ("cext", "data", "genus2kit", "tests")


def pytest(tree, *tests):
    command = [sys.executable, "-m", "pytest", "-qx", "--tb=short", "-m", "slow or not slow"]
    # Python would take bytecode for fresh if its source changed twice in a second.
    environment = {"PYTHONPATH": str(tree), "PYTHONDONTWRITEBYTECODE": "1", "CI": "true"}
    return subprocess.run(
        [*command, *(f"tests/{test}" for test in tests)],
        cwd=tree, env=os.environ | environment, capture_output=True, text=True,
    )  # fmt: skip


def outcome(tree, fault):
    """The verdict, and what the test said."""
    file = tree / fault.file
    if fault.old not in (original := file.read_text(encoding="utf-8")):
        return "OUTDATED", ""
    file.write_text(original.replace(fault.old, fault.new, 1), encoding="utf-8")
    done = pytest(tree, fault.test)
    file.write_text(original, encoding="utf-8")
    if done.returncode > 1 or "BuildError" in done.stdout or "CalledProcessError" in done.stdout:
        return "BROKEN", done.stdout[-2000:]
    if done.returncode:
        return "caught", "".join(re.findall(r"(?m)^(?:E +|g2k_)(.{1,90})", done.stdout)[:1])
    return "skipped" if " skipped" in done.stdout else "SURVIVED", ""


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("words", nargs="*", default=[""])
    words = parser.parse_args().words
    if not (faults := [fault for fault in FAULTS if any(word in fault.name for word in words)]):
        parser.error("no fault has such a name")
    with tempfile.TemporaryDirectory() as name:
        tree = Path(name)
        for folder in COPIED:
            shutil.copytree(ROOT / folder, tree / folder)
        shutil.copy(ROOT / "pyproject.toml", tree)
        if (sound := pytest(tree, *sorted({fault.test for fault in faults}))).returncode:
            sys.exit(f"A test fails without any fault:\n{sound.stdout}{sound.stderr}")
        verdicts = []
        for fault in faults:
            verdict, reason = outcome(tree, fault)
            print(f"{verdict:9} {fault.name:55} {reason}", flush=True)
            verdicts.append(verdict)
    print(f"{verdicts.count('caught')} of {len(faults)} faults were caught.")
    sys.exit(bool(set(verdicts) - {"caught", "skipped"}))


if __name__ == "__main__":
    main()
