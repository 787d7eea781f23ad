"""Random elements of the group of y² = f(x), and what they say about its order."""

from collections.abc import Iterator
from itertools import count, islice
from math import isqrt
from random import Random
from typing import Any

from .. import sagemath
from ..model import Jacobian
from ..model._point_counting import weil_range
from ..params import FiniteField
from ._fields import random_scalars, tools

Orders = tuple[int, int]
"""The orders of a Jacobian and of its quadratic twist."""


def quadratic_twist(f: Any) -> Any:
    """f times the first non-square."""
    return tools(f.base_ring()).nonsquare * f


def elliptic_curve(f: Any) -> Any:
    """Sage's curve for a cubic f. The point (x, y) is (f₃x, f₃y) on it."""
    return sagemath.EllipticCurve([0, f[2], 0, f[1] * f[3], f[0] * f[3] ** 2])


def random_elements(f: Any) -> Iterator[Any]:
    """Elements of the Jacobian, in genus 1 or 2, that look random and never vary."""
    base, rng = f.base_ring(), Random(0)
    if f.degree() == 3:
        curve, abscissas = elliptic_curve(f), random_scalars(base)
        points = (curve.lift_x(x, all=True) for x in abscissas)
        # A toy curve may have no point but the identity.
        return (next(filter(None, islice(points, 128)), [curve(0)])[0] for _ in count())
    field = FiniteField(int(base.characteristic()), int(base.degree()))
    jacobian = Jacobian([field(c).plain for c in f], field=field.record)
    return (jacobian.random_element(rng) for _ in count())


def weil_interval(q: int, genus: int) -> range:
    """The integers from (√q - 1)^2g to (√q + 1)^2g."""
    middle, square = (q + 1, 4 * q) if genus == 1 else (q * q + 6 * q + 1, 16 * q * (q + 1) ** 2)
    return range(middle - isqrt(square), middle + isqrt(square) + 1)


def weil_polynomial(q: int, orders: Orders, genus: int) -> tuple[int, ...]:
    """The characteristic polynomial of Frobenius, constant first, from its values at ±1."""
    if genus == 1:
        return q, orders[0] - q - 1, 1
    s1, s2 = (orders[1] - orders[0]) // (2 * q + 2), sum(orders) // 2 - q * q - 1
    return q * q, -q * s1, s2, -s1, 1


def compatible_twist_orders(q: int, order: int, genus: int) -> list[int]:
    """The twist orders that the Weil bounds allow beside an order. There are at most nine."""
    if genus == 1:
        return [2 * q + 2 - order] if order in weil_interval(q, 1) else []
    excess = order - q * q - 1  # s₂ - s₁(q + 1), where -2q <= s₂ <= 6q.
    traces = range((-2 * q - excess) // (q + 1), (6 * q - excess) // (q + 1) + 1)
    return [order + 2 * s1 * (q + 1) for s1 in traces if excess + s1 * (q + 1) in weil_range(q, s1)]
