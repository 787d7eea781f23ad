"""The per-user cache of class polynomials, and of the progress of long computations.

A file is a line with the format's name and version, the SHA-256 of its key and its body, and the
body: integers, each as four bytes of length and that many of two's complement, little-endian.
A file that is damaged, or of another version or key, counts as absent.
"""

import contextlib
import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .._files import cache_folder, write_atomically
from .._flint import fmpq_poly, fmpz_poly
from ..errors import BadInput
from ._fields import CMField
from ._polynomials import ClassPolynomials

_HEADER = b"genus2kit class polynomials 1\n"


def _digest(key: str, body: bytes | memoryview) -> bytes:
    digest = hashlib.sha256(key.encode() + b"\n")
    digest.update(body)
    return digest.digest()


def write_integers(path: Path, key: str, integers: Iterable[Any]) -> None:
    """Keep integers for later. A cache that cannot be written is done without."""
    parts = []
    for n in map(int, integers):
        size = n.bit_length() // 8 + 1
        parts += [size.to_bytes(4, "little"), n.to_bytes(size, "little", signed=True)]
    body = b"".join(parts)
    with contextlib.suppress(OSError, BadInput):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, _HEADER + _digest(key, body) + body)


def read_integers(path: Path, key: str) -> list[int] | None:
    """What `write_integers` kept under this key."""
    try:
        data = memoryview(path.read_bytes() if path.is_file() else b"")
    except OSError:
        return None
    position = len(_HEADER) + 32
    if data[:position] != _HEADER + _digest(key, data[position:]):
        return None
    integers = []
    while position < len(data):
        start = position + 4
        position = start + int.from_bytes(data[position:start], "little")
        integers.append(int.from_bytes(data[start:position], "little", signed=True))
    return integers


def path_of(field: CMField, suffix: str) -> Path:
    """The cache's file or folder of one kind for a field."""
    return cache_folder("class-polynomials") / f"{field.A}.{field.B}.{suffix}"


def save(polynomials: ClassPolynomials) -> None:
    """Keep each polynomial as its denominator and degree + 1 numerators."""
    integers = []
    for f in polynomials._triple:
        numerator = f.numer()
        integers += [f.denom(), *(numerator[k] for k in range(polynomials.degree + 1))]
    path = path_of(polynomials.field, polynomials.normalisation)
    write_integers(path, path.name, integers)


def load(field: CMField, normalisation: str) -> ClassPolynomials | None:
    """What `save` kept."""
    path = path_of(field, normalisation)
    if not (integers := read_integers(path, path.name)):
        return None
    step, excess = divmod(len(integers), 3)
    if excess or step < 3 or integers[0] != integers[step - 1] or not all(integers[::step]):
        return None  # These are not three polynomials, the first of them monic.
    triple = (
        fmpq_poly(fmpz_poly(integers[start + 1 : start + step]), integers[start])
        for start in range(0, len(integers), step)
    )
    return ClassPolynomials(field, normalisation, *triple)
