"""The Frobenius polynomial modulo p, from the Cartier-Manin matrix.

The matrix holds the coefficients of x^(ip - j), for i and j in {1, 2}, of f^((p - 1)/2). For a
large p they come from a recurrence, in about √p steps: Bostan, Gaudry and Schost, Linear
recurrences with polynomial coefficients and application to integer factorization and
Cartier-Manin operator.
"""

from itertools import accumulate, count
from typing import Any

_DIRECT = 1 << 16  # Up to here the power itself is computed. Beyond, the field must be prime.


def traces_modulo_p(f: Any) -> tuple[int, int]:
    """(s₁, s₂) mod p, for the polynomial x⁴ - s₁x³ + s₂x² - qs₁x + q² of y² = f(x); q < 2³²."""
    base = f.base_ring()
    p = int(base.characteristic())
    if p < _DIRECT:
        power = f.__pari__() ** (p // 2) if base.degree() == 2 else f ** (p // 2)
        a, b, c, d = (base(power[k]) for k in (p - 1, p - 2, 2 * p - 1, 2 * p - 2))
    else:
        g = _with_constant_term(_with_constant_term(f).reverse(6))  # It has degree 6 too.
        (a, b), (d, c) = (map(base, _coefficients(list(map(int, h)), p)) for h in (g, g.reverse()))
    trace, determinant = a + d, a * d - b * c
    if base.degree() == 2:  # The matrix times its conjugate.
        trace = a ** (p + 1) + d ** (p + 1) + b * c**p + c * b**p
        determinant **= p + 1
    return int(trace), int(determinant)


def _with_constant_term(f: Any) -> Any:
    return f(f.parent().gen() + next(filter(f, count())))


def _coefficients(f: list[int], p: int) -> tuple[int, int]:
    """The coefficients cₖ of x^(p - 1) and x^(p - 2) in h = f^((p - 1)/2).

    From fh' = -f'h/2 follows k·f₀·cₖ = Σ (j/2 - k)·fⱼ·cₖ₋ⱼ. So the vector (cₖ, ..., cₖ₋₅) is
    M(k)/(kf₀) times the one before, with M linear in k. The denominators multiply to -1.
    """
    import numpy

    half = (p + 1) // 2
    constant, slope = numpy.zeros((2, 6, 6), dtype=numpy.uint64)
    constant[0] = [j * half * f[j] % p for j in range(1, 7)]
    slope[0] = [-f[j] % p for j in range(1, 7)]
    for j in range(1, 6):
        slope[j, j - 1] = f[0]
    vector = [pow(f[0], p // 2, p), 0, 0, 0, 0, 0]
    done = 0
    while done < p - 1:
        span = 1 << ((p - 1 - done).bit_length() - 1) // 2
        blocks = min(4 * span, (p - 1 - done) // span)
        start = (constant + slope * (done + 1) % p) % p
        for matrix in _block_products(start, slope, span, blocks, p).tolist():
            vector = [sum(m * v for m, v in zip(row, vector, strict=True)) % p for row in matrix]
        done += span * blocks
    return -vector[0] % p, -vector[1] % p


def _block_products(constant: Any, slope: Any, span: int, blocks: int, p: int) -> Any:
    """M(k + span - 1)···M(k + 1)M(k) for k = 0, span, 2·span, ..., where M(k) = constant + k·slope.

    The product P(t) of d factors from k = t·span is a polynomial of degree d in t, and is held as
    its values at t = 0, ..., d. Then d is doubled, by P(t + d/span)·P(t).
    """
    import numpy

    values: Any = numpy.stack([constant, (constant + slope * span % p) % p])
    d = 1
    while d < span:
        later = _shifted(values, d * pow(span, -1, p) % p, 2 * d + 1, p)
        earlier = numpy.concatenate([values, _shifted(values, d + 1, d, p)])
        values = sum(later[:, :, k, None] * earlier[:, None, k, :] % p for k in range(6)) % p
        d *= 2
    if blocks > d + 1:
        values = numpy.concatenate([values, _shifted(values, d + 1, blocks - d - 1, p)])
    return values[:blocks]


def _shifted(values: Any, start: int, count: int, p: int) -> Any:
    """From a polynomial's values at 0, ..., d, those at start, start + 1, ..., `count` of them.

    Lagrange's formula is a convolution with the 1/(start - d + j), none of which may divide by 0.
    """
    import numpy

    from .._flint import nmod_poly

    def times(a: int, b: int) -> int:
        return a * b % p

    d = len(values) - 1
    nodes = range(start - d, start + count)
    factorials = list(accumulate(range(1, d + 1), times, initial=1))
    weights = [
        (-1) ** (d - j) * pow(factorials[j] * factorials[d - j], -1, p) for j in range(d + 1)
    ]
    inverses = [pow(node, -1, p) for node in nodes]
    scales = [*accumulate(nodes[: d + 1], times)][-1:]
    for j in range(1, count):
        scales.append(scales[-1] * nodes[d + j] * inverses[j - 1] % p)
    kernel = nmod_poly(inverses, p)
    weighted = values.reshape(d + 1, -1).T * (numpy.array(weights) % p).astype(numpy.uint64) % p
    sums = numpy.zeros((len(weighted), count), dtype=numpy.uint64)
    for row, entries in zip(sums, weighted.tolist(), strict=True):
        middle = (nmod_poly(entries, p) * kernel).truncate(d + count).right_shift(d).coeffs()
        row[: len(middle)] = list(map(int, middle))
    return (sums * numpy.array(scales, dtype=numpy.uint64) % p).T.reshape(count, 6, 6)
