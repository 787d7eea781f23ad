"""The record: everything known about one curve, as plain immutable data.

A record is well formed, which does not make it true: `verify` judges its mathematics.
"""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from .._arguments import integer

Element: TypeAlias = int | tuple[int, int]
"""An element of F_p as an integer in [0, p), or of F_p² as the pair (x, y) for x + y·i."""

Elements: TypeAlias = tuple[Element, ...]
"""Coordinates of a point, or coefficients of a polynomial from the constant term up."""

ENDOMORPHISM_KINDS = ("diagonal", "trace", "real")


@dataclass(frozen=True)
class Field:
    """F_p, or F_p[i]/(i² - nonresidue) when the degree is 2."""

    p: int
    degree: int = 1
    nonresidue: int | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():  # Sage's and numpy's integers become Python's.
            if value is not None:
                object.__setattr__(self, name, integer(value, f"field's {name}"))

    @property
    def order(self) -> int:
        """The number q of elements."""
        return int(self.p**self.degree)


@dataclass(frozen=True)
class Mumford:
    """A divisor class: u with its leading 1, v without trailing zeros."""

    u: Elements
    v: Elements


@dataclass(frozen=True)
class Surface:
    """A fast Kummer surface, in squared theta coordinates.

    With (λ, μ, ν) = `rosenhain`, the curve is isomorphic to
    Y² = `rosenhain_twist` · X(X - 1)(X - λ)(X - μ)(X - ν). Given `to_rosenhain` = (a, b, c, d, e),
    the isomorphism is X = (ax + b)/(cx + d), Y = ey/(cx + d)³.
    """

    theta_squared: Elements
    equation: Elements  # (E, F, G, H): Exyzt = (x²+y²+z²+t² - F(xt+yz) - G(xz+yt) - H(xy+zt))²
    rosenhain: Elements
    rosenhain_twist: Element
    to_rosenhain: Elements
    generator: Elements | None = None  # The image of the Jacobian's generator.
    glv_constant: Element | None = None  # σ of formulas.sqrt2, where a = b + c + d.


@dataclass(frozen=True)
class Line:
    """A Kummer line, in squared theta coordinates [x² : z²]. The identity is `theta_squared`."""

    theta_squared: Elements
    base_point: Elements | None = None  # Small, for fixed-base ladders; of order r or 2r.
    generator: Elements | None = None  # Of order r.


@dataclass(frozen=True)
class Endomorphism:
    """A cheap map of the Jacobian, which multiplies the subgroup of order r by `eigenvalue`.

    Let z = x + f₄/(5f₅), let c be conjugation if `conjugates` and the identity otherwise, and let
    φ(z, y) = (`x_multiplier`·c(z), `y_multiplier`·c(y)). By `kind`, the map is

    - "diagonal": φ;
    - "trace": φ + φ⁻¹;
    - "real": (z, y) ↦ the divisor (Z² - τzZ + z² + (τ² - 4)s, y) on y² = f₅(z⁵ - 5sz³ + 5s²z + t),
      with τ = `x_multiplier`.
    """

    kind: str
    x_multiplier: Element
    y_multiplier: Element
    conjugates: bool
    minimal_polynomial: tuple[int, ...]  # Constant term first.
    eigenvalue: int
    basis: tuple[tuple[int, ...], ...]  # Of the lattice of all a with Σ aⱼ·eigenvalueʲ = 0 mod r.

    @property
    def dimension(self) -> int:
        """The number of mini-scalars in a decomposition."""
        return len(self.basis)


@dataclass(frozen=True)
class Parameters:
    """The curve y² = f(x) over `field`. A value of None is unknown or does not apply."""

    name: str
    field: Field
    f: Elements
    _: dataclasses.KW_ONLY
    order: int | None = None  # Of the Jacobian: cofactor · r.
    r: int | None = None
    cofactor: int | None = None
    twist_order: int | None = None
    twist_r: int | None = None
    twist_cofactor: int | None = None
    generator: Mumford | None = None  # Of order r.
    cm_field: tuple[int, int] | None = None  # (A, B) for x⁴ + Ax² + B.
    kummer: Surface | None = None
    line: Line | None = None
    endomorphisms: tuple[Endomorphism, ...] = ()  # One for each dimension, the highest first.
    source: str = ""
    comment: str = ""
    # JSON values: the inputs and choices that made it.
    recipe: Mapping[str, Any] | None = dataclasses.field(default=None, hash=False)
    # What `import` was told, as typed, whether true or false.
    claims: Mapping[str, Any] | None = dataclasses.field(default=None, hash=False)

    @property
    def genus(self) -> int:
        """1 for the Legendre curve of a Kummer line, otherwise 2."""
        return (len(self.f) - 2) // 2
