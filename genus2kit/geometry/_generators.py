"""The rules that choose a generator, so that nobody has to."""

from collections.abc import Iterator
from itertools import chain, islice
from random import Random
from typing import Any

from .. import sagemath
from ..formulas.line import to_legendre
from ..model import Divisor, Jacobian, KummerLine, KummerSurface
from ..params import Elements, Parameters
from ._fields import plain, polynomial, small_elements, to_sage, tools

_TRIES = 64  # Only a toy group needs more than one or two.
_BASE_POINTS = 1 << 10


def into_subgroup(element: Any, order: int, r: int) -> Any:
    """A multiple of order r, or the identity: order/r times the element if r² ∤ order."""
    exponent = int(sagemath.ZZ(order).valuation(r))
    element = order // r**exponent * element
    for _ in range(exponent - 1):
        if (multiple := r * element) != 0 * element:
            element = multiple
    return element


def jacobian_generator(parameters: Parameters, order: int, r: int) -> Divisor | None:
    """The first cofactor·(P₀ + Pⱼ) of order r and weight 2, with no zero on the Kummer surface.

    P₀, P₁, ... are the points with y ≠ 0 by increasing x, each with its smaller y. A toy group
    may have no such divisor, and then any of order r is taken.
    """
    jacobian, fallback, rng = Jacobian(parameters), None, Random(0)
    kummer = KummerSurface(parameters) if parameters.kummer else None
    seeded = (jacobian.random_element(rng) for _ in range(_TRIES))
    for start in chain(_sums_of_points(parameters, jacobian), seeded):
        divisor: Divisor = into_subgroup(start, order, r)
        if divisor:
            image = to_sage(parameters.field, kummer.project(divisor).coordinates if kummer else ())
            if len(divisor.mumford[0]) == 3 and all(image):
                return divisor
            if fallback is None and divisor.n is None:
                fallback = divisor
    return fallback


def _sums_of_points(parameters: Parameters, jacobian: Jacobian) -> Iterator[Divisor]:
    f = polynomial(parameters.field, parameters.f)
    field = tools(f.base_ring())
    points = ((x, y) for x in small_elements(field.public) if (y := field.sqrt(f(x))))
    for first in islice(points, 1):
        for x, y in islice(points, _TRIES):
            yield jacobian.from_points(plain(first), plain((x, -y)))


def line_points(parameters: Parameters, theta: Elements) -> Iterator[Any]:
    """The points [x : 1] of a Kummer line that lie on the curve, not its twist, by increasing x."""
    f, line = polynomial(parameters.field, parameters.f), KummerLine(parameters)
    constants = to_sage(parameters.field, theta)
    for x in islice(small_elements(f.base_ring()), _BASE_POINTS):
        top, bottom = to_legendre((x, 1), constants)
        if x and bottom and (y_squared := f(top / bottom)) and y_squared.is_square():
            yield line.point([sagemath.from_element(x), 1])
