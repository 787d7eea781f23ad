"""Make .venv: an editable install with every extra. Standard input is the stamp to leave in it."""

import fcntl
import os
import shutil
import subprocess
import sys
import sysconfig
import time
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
STAMP = VENV / "installed"
UNFINISHED = VENV / "installing"  # If it is found, any file in .venv may be half written.


def say(message):
    print(f"genus2kit: {message}", file=sys.stderr, flush=True)


def succeeds(lock, *command, **options):
    # The child holds the lock too, so a pip that outlives us still keeps the next run waiting.
    return subprocess.run(command, pass_fds=[lock.fileno()], **options).returncode == 0


def is_sound(lock, stamp):
    """Whether .venv can be updated: it is complete, was made in this folder, and still runs."""
    if UNFINISHED.exists() or not PYTHON.exists():
        return False
    if STAMP.exists() and STAMP.read_bytes().split(b"\n")[0] != stamp.split(b"\n")[0]:
        return False
    return succeeds(lock, PYTHON, "-c", "import pip", capture_output=True)


def require_headers():
    """From Python 3.13 on, SageMath's memory_allocator has no wheel, and pip compiles it."""
    if sys.version_info >= (3, 13) and not Path(sysconfig.get_path("include"), "Python.h").exists():
        sys.exit(
            "genus2kit: With Python 3.13 or later, SageMath needs Python's headers; "
            "on Debian, install python3-dev."
        )


def create(lock):
    require_headers()
    VENV.mkdir(exist_ok=True)
    if any(VENV.iterdir()):
        say("The .venv is unfinished, moved or broken; making it again.")
    say("Setting up takes a few minutes and, with SageMath's wheels, about 2.7 GB, once.")
    UNFINISHED.touch()
    for entry in set(VENV.iterdir()) - {UNFINISHED}:
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        else:
            entry.unlink()
    venv.create(VENV, symlinks=True)
    if not succeeds(lock, PYTHON, "-m", "ensurepip", stdout=subprocess.DEVNULL):
        sys.exit(
            "genus2kit: This Python has no pip to install with; on Debian, install python3-venv."
        )


def install(lock):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = ",".join(project["optional-dependencies"])
    say(f"Installing genus2kit[{extras}] into {VENV}.")
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary"]
    pip += ["--no-compile", "--editable", f".[{extras}]"]
    if succeeds(lock, *pip, "--constraint", "scripts/constraints.txt", cwd=ROOT):
        return True
    say("The tested versions could not be installed; trying the newest that fit this system.")
    return succeeds(lock, *pip, cwd=ROOT)


def compile_bytecode(lock):
    """On every core, where pip uses one. A file that fails to compile only loads more slowly."""
    succeeds(lock, PYTHON, "-m", "compileall", "-qq", "-j0", VENV / "lib", capture_output=True)


def main():
    stamp = sys.stdin.buffer.read()
    with open(ROOT / ".venv.lock", "w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say("Waiting for another process to finish setting up .venv.")
            fcntl.flock(lock, fcntl.LOCK_EX)
        start, sound = time.monotonic(), is_sound(lock, stamp)
        if sound and STAMP.exists() and STAMP.read_bytes() == stamp:
            return
        if not sound:
            create(lock)
        UNFINISHED.touch()
        STAMP.unlink(missing_ok=True)
        if not install(lock):
            if sound:  # A lost connection is no reason to throw a working environment away.
                UNFINISHED.unlink()
            sys.exit("genus2kit: pip failed as it says above; mend that and run this again.")
        compile_bytecode(lock)
        UNFINISHED.write_bytes(stamp)
        os.replace(UNFINISHED, STAMP)
        say(f"Set up in {time.monotonic() - start:.0f} s.")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        say("Interrupted; run the command again to finish setting up.")
        sys.exit(130)
    except OSError as error:
        sys.exit(f"genus2kit: Cannot set up .venv ({error}); check the disk and the permissions.")
