"""Checks on class polynomials that came from a file. They cost far less than computing them."""

import hashlib
from collections.abc import Sequence
from itertools import count

from .._flint import arb, fmpz
from ..geometry import curve_from_invariants, twist_with_order
from ..params import Field
from ._analytic import real_triple, survey
from ._fields import CMField
from ._periods import precision
from ._polynomials import ClassPolynomials, Triple
from ._roots import roots_if_simple
from ._weil import frobenius_polynomials

_PRIME_BITS = 50


def matches_cm_points(polynomials: ClassPolynomials) -> bool:
    """Whether the leading bits of each coefficient are those that the CM points give.

    This shows that the field, the order and the invariants are the right ones.
    """
    samples = survey(polynomials.field, polynomials.normalisation)
    with precision(256):
        balls = real_triple((sample.point.paired, sample.invariants) for sample in samples)
        for exact, expected in zip(polynomials._triple, balls, strict=True):
            numerator, denominator = exact.numer(), arb(exact.denom())
            for k in range(polynomials.degree + 1):
                if not expected[k].overlaps(arb(numerator[k]) / denominator):
                    return False
    return True


def give_cm_curves(field: CMField, normalisation: str, orbits: Sequence[Triple]) -> bool:
    """Whether, modulo a prime, each orbit gives a curve with an order that the field predicts.

    This finds a wrong digit anywhere. The prime depends on a hash of the polynomials. It splits
    completely and has a Weil number, so half the roots or more are rational, and all are ordinary.
    """
    hashed = hashlib.sha256()
    for f in (f for orbit in orbits for f in orbit):
        hashed.update(str([c % (2**61 - 1) for c in (f.denom(), *f.numer().coeffs())]).encode())
    start = 2**_PRIME_BITS + int.from_bytes(hashed.digest()) % 2**_PRIME_BITS | 1
    p = next(
        p
        for p in count(start, 2)
        if fmpz(p).is_probable_prime()
        and fmpz(field.D).jacobi(p) == 1
        and frobenius_polynomials(field, p)
    )
    return all(_gives_cm_curve(ClassPolynomials(field, normalisation, *t), p) for t in orbits)


def _gives_cm_curve(orbit: ClassPolynomials, p: int) -> bool:
    roots = roots_if_simple(orbit, Field(p))
    if not roots or 2 * len(roots) < orbit.degree:
        return False
    f = curve_from_invariants(roots[0])
    return any(
        twist_with_order(f, frobenius.order, frobenius.twist_order) is not None
        for frobenius in frobenius_polynomials(orbit.field, p)
        if frobenius.s1 >= 0
    )
