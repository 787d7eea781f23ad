"""Reading the `claims` of a record: the texts that `import` was given."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..errors import BadInput
from ..geometry import NORMALISATIONS, to_igusa_clebsch
from ..geometry._fields import polynomial, to_sage
from ..params import Elements, Field, FiniteField, parse_integer, parse_polynomial
from ..params._format import blaming
from ..params._parse import _element, _polynomial, _single, as_item, parse_elements, parse_equation
from ..params._tokens import quoted

_NAMED = re.compile(r"\s*([A-Za-z][A-Za-z\s_\-–]*[A-Za-z])\s*[:=]?(.*)", re.DOTALL)
_ANGLES = str.maketrans("<>⟨⟩", "()()")  # As in the Mumford pair ⟨u, v⟩.


@dataclass(frozen=True)
class Equation:
    """The curve y² + hy = f, in Sage polynomials."""

    f: Any
    h: Any

    @property
    def completed(self) -> Any:
        """The right side once y + h/2 stands for y."""
        return self.f + self.h**2 / 4


@dataclass(frozen=True)
class Generator:
    """The coordinates of a Kummer point, or else the Mumford polynomials of a divisor."""

    coordinates: Elements = ()
    u: Elements = ()
    v: Elements = ()


@dataclass(frozen=True)
class Claims:
    """Each claim that was made, with field elements as Sage's."""

    curve: Equation | None = None
    rosenhain: tuple[Any, ...] | None = None
    theta: tuple[Any, ...] | None = None
    invariants: tuple[Any, ...] | None = None  # Igusa-Clebsch.
    weil_polynomial: tuple[int, ...] | None = None  # Constant first.
    line: tuple[Any, ...] | None = None
    surface: tuple[Any, ...] | None = None
    eigenvalue: int | None = None
    generator: Generator | None = None


def read_claims(texts: Mapping[str, Any], field: Field) -> Claims:
    """The claims, whose form alone is judged here."""
    read: dict[str, Any] = {}
    for key in texts:
        if key not in Claims.__dataclass_fields__:
            raise BadInput(f"The claim {quoted(key)} is unknown; remove it.")
    for key in Claims.__dataclass_fields__:
        if texts.get(key) is not None:
            with blaming(f"--{key.replace('_', '-')}"):
                read[key] = _read(key, _as_text(texts[key]), field, Claims(**read))
    return Claims(**read)


def _as_text(value: Any) -> str:
    """A file may have a JSON number or list in place of the text."""
    if isinstance(value, list):
        return f"[{', '.join(as_item(_as_text(item)) for item in value)}]"
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise BadInput("It is no text, integer or list; write it as `import` takes it.")
    return str(value)


def _read(key: str, text: str, field: Field, earlier: Claims) -> Any:
    if key == "curve":
        return _equation(text, field)
    if key == "invariants":
        return _invariants(text, field)
    if key == "weil_polynomial":
        return _weil_polynomial(text)
    if key == "eigenvalue":
        return parse_integer(text)
    if key == "generator":
        elliptic = earlier.curve.completed.degree() == 3 if earlier.curve else bool(earlier.line)
        affine = elliptic and not earlier.line and text == _with_commas(text)
        return _generator(text, field, elliptic and not affine)
    count = {"rosenhain": 3, "theta": 4, "line": 2, "surface": 4}[key]
    values = parse_elements(_with_commas(text), field)
    if len(values) != count:
        raise BadInput(f"There are {len(values)} values; give {count}, separated by commas.")
    return to_sage(field, values)


def _with_commas(text: str) -> str:
    """Projective coordinates are often written with colons."""
    return re.sub(":(?!=)", ",", text)


def _equation(text: str, field: Field) -> Equation:
    equation = Equation(*(polynomial(field, part) for part in parse_equation(text, field)))
    completed = equation.completed
    if completed.degree() not in (3, 5, 6) or equation.h.degree() > 3:
        exchanged = Equation(equation.h, equation.f)
        if exchanged.h.degree() <= 3 and exchanged.completed.degree() in (5, 6):
            remedy = "exchange f and h, which gives genus 2"
        else:
            remedy = "give degree 5 or 6, or 3 for a Kummer line"
        if completed.degree() in (3, 5, 6):
            raise BadInput("In genus 2, h has degree at most 3; subtract its higher terms from y.")
        raise BadInput(
            f"In y² + hy = f, the degree of 4f + h² is {max(completed.degree(), 0)}, "
            f"which is the wrong genus; {remedy}."
        )
    if completed.gcd(completed.derivative()).degree():
        raise BadInput(
            "The curve is singular over this field, as 4f + h² has a repeated root; "
            "check the equation and the prime."
        )
    return equation


def _invariants(text: str, field: Field) -> tuple[Any, ...]:
    named = _NAMED.fullmatch(text)
    name = re.sub(r"[\s_\-–]+", "-", named[1].lower()) if named else ""
    if not named or name not in NORMALISATIONS:
        raise BadInput(
            f"The normalisation is missing or unknown; name one of {', '.join(NORMALISATIONS)}, "
            "as in 'igusa-clebsch: 0, 306, 728, 264'."
        )
    return to_igusa_clebsch(to_sage(field, parse_elements(_with_commas(named[2]), field)), name)


def _weil_polynomial(text: str) -> tuple[int, ...]:
    coefficients = parse_polynomial(text)
    if coefficients and coefficients[-1] != 1:  # A list may start at either end, as q² is not 1.
        coefficients = coefficients[::-1]
    if len(coefficients) not in (3, 5) or coefficients[-1] != 1:
        raise BadInput("It is not monic of degree 4; write it as in x^4 - 5x^3 - ... + 3481.")
    if any(c.denominator != 1 for c in coefficients):
        raise BadInput("It has a fraction; give whole coefficients.")
    return tuple(map(int, coefficients))


def _generator(text: str, field: Field, on_line: bool) -> Generator:
    ring = FiniteField.of(field)
    items = _single(_with_commas(text).translate(_ANGLES), ring)
    if isinstance(items, list) and len(items) == (2 if on_line else 4):
        return Generator(tuple(_element(item, ring, text).plain for item in items))
    if on_line:
        raise BadInput("It is no point of a Kummer line; write its two coordinates, as in 64:1.")
    if not isinstance(items, list) or len(items) != 2:
        raise BadInput(
            "It is no divisor and no Kummer point; write (u, v) as in (x^2 + 3x + 1, 5x + 2), "
            "or four coordinates."
        )
    u, v = (_polynomial(item, ring, text) for item in items)
    if len(u) <= 1 and len(v) <= 1 and not isinstance(items[0], list):  # The point (x, y).
        u = [-sum(u, ring.zero), ring.one]
    return Generator((), tuple(c.plain for c in u), tuple(c.plain for c in v))
