"""Stahlke's compression of a divisor (x² + u1·x + u0, v1·x + v0) to u and two signs.

In the algebra of polynomials modulo u, v is a square root of f. Its norm n is a root of the norm
of f, and its trace is a root of Tr(f) + 2n. muKummer records the signs of w = -4n and of v1.
"""

from collections.abc import Sequence

from ._complete import remainder
from ._ring import R


def norm_witness(divisor: Sequence[R]) -> R:
    """w, for the divisor (u1, u0, v1, v0)."""
    u1, u0, v1, v0 = divisor
    return 4 * ((u1 * v0 - u0 * v1) * v1 - v0 * v0)


def invariants(u1: R, u0: R, f: Sequence[R]) -> tuple[R, R, R]:
    """(r1, Tr(f), w²), where f is r1·x + r0 modulo u."""
    r1, r0 = remainder(u1, u0, f)
    conjugate = r0 - u1 * r1
    return r1, r0 + conjugate, 4 * (4 * (r0 * conjugate + u0 * (r1 * r1)))


def from_trace(u1: R, r1: R, trace_squared: R, trace_inverse: R, half: R) -> tuple[R, R]:
    """(v1, v0), given that the trace of v is not zero. Its square is Tr(f) - w/2."""
    return r1 * trace_inverse, (trace_squared + u1 * r1) * trace_inverse * half


def value(x: R, f: Sequence[R]) -> R:
    """f(x), which is y² at a divisor of weight 1."""
    total = f[-1]
    for coefficient in f[-2::-1]:
        total = total * x + coefficient
    return total
