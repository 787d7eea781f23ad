"""Field elements as the C core reads and writes them: little-endian, the real part first."""

from collections.abc import Iterable

from ._record import Element, Elements, Field


def component_bytes(field: Field) -> int:
    """The length of an element of F_p."""
    return (field.p.bit_length() + 7) // 8


def element_bytes(field: Field) -> int:
    """The length of an element of the field."""
    return field.degree * component_bytes(field)


def divisor_bytes(field: Field) -> int:
    """The length of what `encode_divisor` writes."""
    return 4 * element_bytes(field) + 1


def encode(field: Field, elements: Iterable[Element]) -> bytes:
    size = component_bytes(field)
    parts = (part for x in elements for part in (x if isinstance(x, tuple) else (x,)))
    return b"".join(part.to_bytes(size, "little") for part in parts)


def decode(field: Field, data: bytes) -> Elements:
    """The integers as they are written: the caller judges whether they are below p."""
    size = component_bytes(field)
    parts = [int.from_bytes(data[i : i + size], "little") for i in range(0, len(data), size)]
    return tuple(parts if field.degree == 1 else zip(parts[::2], parts[1::2], strict=True))


def encode_divisor(field: Field, mumford: tuple[Elements, Elements]) -> bytes:
    """(u1, u0, v1, v0) and the weight. A point (x, y) is (-x, 0, 0, y), and zero is all zeros."""
    (u, v), zero = mumford, 0 if field.degree == 1 else (0, 0)
    u1, u0 = (*u[-2::-1], zero, zero)[:2]
    v0, v1 = (*v, zero, zero)[:2]
    return encode(field, (u1, u0, v1, v0)) + bytes([len(u) - 1])


def decode_divisor(field: Field, data: bytes) -> tuple[Elements, Elements]:
    """The Mumford polynomials of a valid encoding."""
    zero, one = (0, 1) if field.degree == 1 else ((0, 0), (1, 0))
    u1, u0, v1, v0 = decode(field, data[:-1])
    return (u0, u1, one)[2 - data[-1] :], (v0, v1)[: 2 if v1 != zero else int(v0 != zero)]
