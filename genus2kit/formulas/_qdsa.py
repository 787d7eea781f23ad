"""Point compression and the check of Renes and Smith's qDSA, on any fast Kummer surface.

A linear change moves four nodes to the coordinate points, the identity to (0 : 0 : 0 : 1). In the
new coordinates (a : b : t : e) the surface is K2·e² - 2·K3·e + K4 = 0, so a, b, t and one sign
determine a point. Its seven `coefficients` are those that `nodal_coefficients` gives.
"""

from collections.abc import Callable, Sequence
from itertools import combinations

from ._ring import R
from .biquadratic import forms
from .theta import hadamard, scale


def nodal_factors(theta: Sequence[R]) -> tuple[R, ...]:
    """With these, `convolve` leaves the nodal coordinates; with their inverses it enters them."""
    return hadamard(theta[::-1])


def convolve(point: Sequence[R], factors: Sequence[R]) -> tuple[R, ...]:
    """The linear map that the Hadamard transform makes diagonal, with these entries."""
    return hadamard(scale(hadamard(point), factors))


def nodal_coefficients(quartic: Callable[[int, int, int, int], R]) -> tuple[R, ...]:
    """(A, B, C, D, E, F, G) up to scale, read off the surface's equation in nodal coordinates."""
    A, B, C = quartic(1, 0, 0, 1), quartic(0, 1, 0, 1), quartic(0, 0, 1, 1)
    squares = 2 * (A + B + C)
    D, E, F = (
        quartic(*plane, 1) + quartic(*plane, -1) - squares
        for plane in ((1, 1, 0), (1, 0, 1), (0, 1, 1))
    )
    G = 2 * (quartic(1, 1, 1, 1) - squares - 2 * (D + E + F))
    return 4 * A, 4 * B, 4 * C, D, E, F, G


def conic(point: Sequence[R], coefficients: Sequence[R]) -> R:
    """K2 at (a, b, t). At (bt, at, ab) it is K4."""
    (a, b, t), (A, B, C, D, E, F, _) = point, coefficients
    return a * (A * a + (2 * D) * b + (2 * E) * t) + b * (B * b + (2 * F) * t) + C * (t * t)


def cubic(point: Sequence[R], coefficients: Sequence[R]) -> R:
    """K3 at (a, b, t)."""
    (a, b, t), (*_, D, E, F, G) = point, coefficients
    ea, fb = E * a, F * b
    return -(a * b * (ea + fb + G * t) + t * (D * (a * a + b * b) + t * (E * b + F * a)))


def sum_defects(
    p: Sequence[R], q: Sequence[R], r: Sequence[R], *constants: Sequence[R]
) -> tuple[R, ...]:
    """Values that all vanish just when r is P + Q or P - Q: six on a surface, one on a line.

    The constants are those of `biquadratic.forms`.
    """
    b, x = forms(p, q, *constants), hadamard(r)
    return tuple(
        x[i] * (b[j][j] * x[i] - 2 * (b[i][j] * x[j])) + b[i][i] * (x[j] * x[j])
        for i, j in combinations(range(len(r)), 2)
    )
