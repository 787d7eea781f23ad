"""The command line: argument parsing and printing only."""

import io
import sys


def main() -> None:
    """Run the command in `sys.argv`, and exit with its status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # For terminals without Unicode.
    try:
        from ._app import application

        application()(prog_name="genus2kit")
    except KeyboardInterrupt:  # During start-up. `_app` handles it once a command runs.
        sys.exit(130)
