"""Numbers, primes, fields and equations, from text as people type it or from Python values."""

import operator
import re
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt, lcm
from typing import Any, overload

from ..errors import BadInput
from ._expressions import MAX_DEGREE, Terms, Value, read_sides
from ._field import FieldElement, FiniteField
from ._record import Element, Elements, Field
from ._residues import require_odd_prime
from ._tokens import MAX_INTEGER_BITS, quoted, unreadable

MAX_PRIME_BITS = 1024

_THOUSANDS = re.compile(r"(?<![0-9,^])[0-9]{1,3}(?:,[0-9]{3})+(?![0-9,])")
_VARIABLE = re.compile(r"(?<![A-Za-z\\])[A-HJ-Za-hj-z]\s*(?:\^|\*\*|[²³⁴⁵⁶])")  # Seen by a power.
_LIST = re.compile(r"(?<!\\)\[|\A\s*\([^()]*\)\s*\Z")
_LABEL = re.compile(r"\A[\s$]*[A-Za-z](?:\([A-Za-z]\))?\s*:?=")  # As in p = or f(x) :=
_CURVE_NAME = re.compile(  # As in C_1: y^2 =, or f(x) =
    r"\A[\s$]*(?:[A-Za-z](?:_?[0-9]|_\{\w+\})?\s*:(?!=)|[fF](?:\([A-Za-z]\))?\s*:?=)"
)


@dataclass(frozen=True)
class PrimeShape:
    """An integer polynomial in c, such as 2^128 - c, or one number."""

    text: str
    coefficients: tuple[int, ...]  # From the constant term up.

    @property
    def is_constant(self) -> bool:
        """Whether the shape is one number, with no c."""
        return len(self.coefficients) <= 1

    def at(self, c: int) -> int:
        """The value at c."""
        value = 0
        for coefficient in reversed(self.coefficients):
            value = value * c + coefficient
        return value

    def text_at(self, c: int) -> str:
        """The value at c ≥ 0 in the shape's own spelling, such as 2^128-34827."""
        spelled = re.sub(r"(?<![\\A-Za-z])[cC](?![A-Za-z])", str(c), self.text)
        with suppress(BadInput):  # A juxtaposed c, as in 2c, does not survive the substitution.
            if parse_integer(spelled) == self.at(c):
                return spelled
        return str(self.at(c))

    def __str__(self) -> str:
        return self.text


def parse_integer(value: Any) -> int:
    """An integer, from a Python or Sage integer or from text such as '2^127 - 1' or '0x7f'."""
    if isinstance(value, str):
        if value.isascii() and value.isdigit() and len(value) < 2000:
            return int(value)
        return _integer(_single(_without_thousands(value)), value)
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise BadInput(f"An integer is needed here; this is a {type(value).__name__}.")
    try:
        number = operator.index(value)
    except (TypeError, ValueError):  # Sage's rationals have an __index__ that may refuse.
        raise BadInput(f"{quoted(value)} is not an integer; give a whole number.") from None
    if number.bit_length() > MAX_INTEGER_BITS:
        raise BadInput(f"A number is past the limit of {MAX_INTEGER_BITS} bits; check it.")
    return number


def require_prime_size(p: int) -> None:
    """Refuse a p past the stated limit."""
    if p.bit_length() > MAX_PRIME_BITS:
        raise BadInput(
            f"p has {p.bit_length()} bits, past the limit of {MAX_PRIME_BITS}; give a smaller one."
        )


def parse_prime(value: Any) -> int:
    """An odd probable prime, in any form that `parse_integer` reads."""
    p = parse_integer(value)
    require_prime_size(p)
    require_odd_prime(p)
    return p


def parse_shape(value: Any) -> PrimeShape:
    """A shape in c such as '(2^63-c)*2^64+1', or one odd prime."""
    if isinstance(value, PrimeShape):
        return value
    if not isinstance(value, str):
        p = parse_prime(value)
        return PrimeShape(str(p), (p,))
    terms = _single(_without_thousands(value))
    if isinstance(terms, list) or _variables(terms) - {"c"}:
        raise unreadable(value, "it is no prime and no shape in c; write it as in 2^128-c")
    coefficients = tuple(_integer({"": a}, value) for a in _dense(terms, "c", Fraction(0)))
    shape = PrimeShape(" ".join(value.split()), coefficients)
    require_prime_size(max(abs(a) for a in (1, *coefficients)) - 1)  # So 2^1024 - c passes.
    if shape.is_constant:
        parse_prime(shape.at(0))
    return shape


def parse_cm_field(value: Any) -> tuple[int, int]:
    """(A, B) such that x⁴ + Ax² + B defines the field, from A,B or [D,A,B] or a quartic.

    `genus2kit.cm.CMField` judges whether that is a primitive CM field.
    """
    if hasattr(value, "A") and hasattr(value, "B"):  # A CMField.
        return value.A, value.B
    if isinstance(value, tuple | list):
        numbers = [parse_integer(number) for number in value]
    elif not isinstance(value, str):
        return _even_quartic(parse_polynomial(value), value)
    elif isinstance(read := _single(_written_out(value)), list):
        numbers = [_integer(item, value) for item in read]
    else:
        return _even_quartic(parse_polynomial(value), value)
    if len(numbers) not in (2, 3):
        raise _no_cm_field(value)
    a, b = numbers[-2:]
    product = numbers[0] * (a * a - 4 * b)
    if len(numbers) == 3 and (product <= 0 or isqrt(product) ** 2 != product):
        raise BadInput(f"In {quoted(value)}, A² - 4B is not D times a square; check [D,A,B].")
    return a, b


def _no_cm_field(value: Any) -> BadInput:
    return BadInput(
        f"{quoted(value)} is no quartic CM field; write A,B or [D,A,B] or x^4 + A*x^2 + B."
    )


def _even_quartic(quartic: tuple[Fraction, ...], value: Any) -> tuple[int, int]:
    if len(quartic) != 5:
        raise _no_cm_field(value)
    monic = [coefficient / quartic[4] for coefficient in quartic[:4]]
    scale = lcm(*(coefficient.denominator for coefficient in monic))
    d, c, b, a = (int(coefficient * scale ** (4 - k)) for k, coefficient in enumerate(monic))
    if a == c == 0:
        return b, d
    from .._flint import fmpz_poly

    # With roots α, ᾱ, β, β̄, the largest root of the resolvent is n = αᾱ + ββ̄, which is rational
    # in a CM field. The result is the polynomial of α - ᾱ.
    resolvent = fmpz_poly([4 * b * d - a * a * d - c * c, a * c - 4 * d, -b, 1])
    if not (roots := [int(root) for root, _ in resolvent.roots()]):
        raise _no_cm_field(value)
    n = max(roots)
    return 2 * (b + n) - a * a, (b - n) ** 2 - 4 * (a * c - (b - n) * n) + 16 * d


def parse_elements(value: Any, field: Field | FiniteField) -> Elements:
    """Field elements, from a sequence or from text such as '11, -22, 3/2, 1 + 2i, (1, 2)'."""
    ring = FiniteField.of(field)
    items = _single(value, ring) if isinstance(value, str) else value
    if not isinstance(items, tuple | list):
        items = [items]
    return tuple(_element(item, ring, value).plain for item in items)


def parse_element(value: Any, field: Field | FiniteField) -> Element:
    """One field element, from anything that the field converts or from text such as '1 + 2i'."""
    ring = FiniteField.of(field)
    return _element(value, ring, value).plain


@overload
def parse_polynomial(value: Any, field: None = None) -> tuple[Fraction, ...]: ...
@overload
def parse_polynomial(value: Any, field: Field | FiniteField) -> Elements: ...
def parse_polynomial(value: Any, field: Field | FiniteField | None = None) -> tuple[Any, ...]:
    """Coefficients from the constant term up, without trailing zeros; over Q without a field.

    The value is text in one variable, a list of coefficients in that order, or a Sage polynomial.
    """
    ring = None if field is None else FiniteField.of(field)
    read = _single(_written_out(value), ring) if isinstance(value, str) else value
    return tuple(a.plain if ring else a for a in _polynomial(read, ring, value))


def parse_equation(value: Any, field: Field | FiniteField) -> tuple[Elements, Elements]:
    """(f, h) for the curve y² + hy = f, from its equation, from f alone, or from [[f], [h]]."""
    ring = FiniteField.of(field)
    read = value
    if isinstance(value, str):
        sides = read_sides(_written_out(_CURVE_NAME.sub("", value)), ring)
        read = sides[0] if len(sides) == 1 else _solve(sides, ring, value)
    is_pair = isinstance(read, tuple | list) and len(read) == 2
    f = _polynomial(read[0] if is_pair else read, ring, value)
    h = _polynomial(read[1], ring, value) if is_pair else []
    return tuple(a.plain for a in f), tuple(a.plain for a in h)


def _solve(sides: list[Value], ring: FiniteField, text: str) -> list[Terms]:
    """[f, h], given the two sides of an equation."""
    left, right = sides[0], sides[-1]
    if len(sides) == 2 and isinstance(left, dict) and isinstance(right, dict):
        terms = {m: left.get(m, ring.zero) - right.get(m, ring.zero) for m in {*left, *right}}
        leading = terms.pop("yy", None)
        terms = {monomial: a for monomial, a in terms.items() if a}
        if any("i" in monomial for monomial in terms):
            raise unreadable(text, "i exists only over F_p²; give the degree 2")
        if leading and all(re.fullmatch("x*y?", monomial) for monomial in terms):
            return [
                {m: -a / leading for m, a in terms.items() if "y" not in m},
                {m[:-1]: a / leading for m, a in terms.items() if "y" in m},
            ]
    raise unreadable(text, "it is no equation of a curve; write it as y^2 + h(x)*y = f(x)")


def _without_thousands(text: str) -> str:
    return _THOUSANDS.sub(lambda match: match[0].replace(",", ""), text)


def _written_out(text: str) -> str:
    """In a polynomial that has its variable and is in no list, 1,234 is one number."""
    is_polynomial = _VARIABLE.search(text) and not _LIST.search(text)
    return _without_thousands(text) if is_polynomial else text


def as_item(text: str) -> str:
    """Text that stays one item when it is put into a list."""
    return f"({text})" if "," in text and not text.startswith(("[", "(")) else text


def _single(text: str, ring: FiniteField | None = None) -> Value:
    sides = read_sides(_LABEL.sub("", text), ring)
    if len(sides) > 1:
        raise unreadable(text, "an equation stands where a value should; remove the =")
    return sides[0]


def _variables(terms: Terms) -> set[str]:
    return set("".join(terms))


def _dense(terms: Terms, variable: str, zero: Any) -> list[Any]:
    length = max((len(monomial) + 1 for monomial in terms), default=0)
    return [terms.get(variable * k, zero) for k in range(length)]


def _constant(value: Value, zero: Any, source: Any) -> Any:
    if isinstance(value, list):
        raise unreadable(source, "a list stands where a number should; check the commas")
    if variables := _variables(value):
        letter = min(variables)
        remedy = "i exists only over F_p²" if letter == "i" else "write a number"
        raise unreadable(source, f"{letter!r} stands where a number should; {remedy}")
    return value.get("", zero)


def _integer(value: Value, source: str) -> int:
    number = _constant(value, Fraction(0), source)
    if number.denominator != 1:
        raise unreadable(source, "it has a fraction; write whole numbers")
    return int(number)


def _element(item: Any, ring: FiniteField, source: Any) -> FieldElement:
    if isinstance(item, str):
        item = _single(item, ring)
    if isinstance(item, dict):
        return ring(_constant(item, 0, source))
    if isinstance(item, tuple | list) and len(item) == 2:
        return ring([_element(part, ring, source) for part in item])
    return ring(item)


def _rational(item: Any, source: Any) -> Fraction:
    if isinstance(item, Fraction):
        return item
    if not isinstance(item, dict | list):
        item = _single(str(item))  # Integers and Sage's rationals print as we read them.
    return Fraction(_constant(item, 0, source))


def _polynomial(value: Any, ring: FiniteField | None, source: Any) -> list[Any]:
    if isinstance(value, str):
        value = _single(value, ring)
    if isinstance(value, dict):
        variables = _variables(value)
        if "i" in variables:
            raise unreadable(source, "i exists only over F_p²; give the degree 2")
        if len(variables) > 1:
            letters = ", ".join(sorted(variables))
            raise unreadable(source, f"it has the variables {letters}; use one")
        return _dense(value, "".join(variables), ring.zero if ring else Fraction(0))
    if hasattr(value, "is_monic"):  # A Sage polynomial.
        value = value.list()
    items = value if isinstance(value, tuple | list) else [value]
    if len(items) > MAX_DEGREE + 1:
        raise BadInput(f"The degree is past the limit of {MAX_DEGREE}; check the coefficients.")
    coefficients = [_element(a, ring, source) if ring else _rational(a, source) for a in items]
    while coefficients and not coefficients[-1]:
        coefficients.pop()
    return coefficients
