"""Add today's new promises to the records: `python tests/compatibility/record.py`.

It never removes a line. What it adds must keep working in every later release, so read the diff.
"""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    from promises import RECORDS, SURFACES, recorded

    for surface, promises in SURFACES.items():
        old = recorded(surface)
        new = set(promises()) - old
        lines = (f"{line}\n" for line in sorted(old | new))
        (RECORDS / f"{surface}.txt").write_text("".join(lines), encoding="utf-8")
        print(f"{surface}: {len(new)} added")
