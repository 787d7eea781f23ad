"""Compute data/class-polynomials: the papers' fields, and those that searches reach first.

Usage: .venv/bin/python scripts/class_polynomial_table.py [FOLDER]

It takes about a minute. Files that exist are computed again, and come out the same.
"""

import sys
from collections.abc import Iterator
from itertools import starmap
from math import isqrt
from pathlib import Path

from genus2kit import sagemath
from genus2kit._arguments import job_count
from genus2kit.cm import CMField
from genus2kit.cm._sources import TABLE, add_to_store

# Fast Cryptography in Genus 2, and Table 5 and appendix A of the GLV/GLS paper.
PAPERS = [
    (5, 5), (4, 2), (137, 4429), (41, 389), (50, 61), (25, 155), (34, 29), (18, 60), (110, 2497),
    (50, 541), (37, 5), (62, 689), (57, 189), (369, 59), (97, 1901), (32, 67),
]  # fmt: skip
SIZE = 12_000  # Searches take fields by increasing discriminant over D, which is D·B or less.
SKEW = 32  # The bound on √(A² - 4B)/√B. Fields that need more have a large real unit.


def small_fields() -> Iterator[CMField]:
    """The fields Q(√-d) of size below SIZE, for d = (A + m√D)/2 of norm B."""
    for D in filter(lambda D: sagemath.pari(D).isfundamental(), range(5, SIZE // 2)):
        for B in range(2, (SIZE - 1) // D + 1):
            for m in range(1, isqrt(SKEW**2 * B // D) + 1):
                A = isqrt(4 * B + m * m * D)
                if 4 * B + m * m * D != A * A or isqrt(B) ** 2 == B:
                    continue
                if sagemath.pari.Pol([1, 0, A, 0, B]).nfdisc() < SIZE * D:
                    yield CMField(A, B)


def table_fields() -> list[CMField]:
    """The canonical pairs of the table."""
    return sorted({field.canonical() for field in (*starmap(CMField, PAPERS), *small_fields())})


def main() -> None:
    """Write every file."""
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else TABLE
    paths = [add_to_store(folder, field, job_count(None)) for field in table_fields()]
    print(f"{len(paths)} fields, {sum(path.stat().st_size for path in paths):,} bytes in {folder}")


if __name__ == "__main__":
    main()
