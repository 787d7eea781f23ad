"""Rational functions over Q, and Cantor's reduction for polynomials with such coefficients."""

from collections import defaultdict
from itertools import zip_longest

from flint import fmpq_mpoly_ctx


class Fraction:
    """A quotient of two of FLINT's polynomials, in lowest terms. Comparing it is a proof."""

    def __init__(self, top, bottom):
        common = top.gcd(bottom) * bottom.leading_coefficient()
        self.top, self.bottom = top / common, bottom / common

    def _like(self, x):
        constant = self.top.context().constant
        return x if isinstance(x, Fraction) else Fraction(constant(x), constant(1))

    def __add__(self, other):
        other = self._like(other)
        common = self.bottom.gcd(other.bottom)
        ours, theirs = other.bottom / common, self.bottom / common
        return Fraction(self.top * ours + other.top * theirs, self.bottom * ours)

    def __mul__(self, other):
        other = self._like(other)
        return Fraction(self.top * other.top, self.bottom * other.bottom)

    def __truediv__(self, other):
        other = self._like(other)
        return Fraction(self.top * other.bottom, self.bottom * other.top)

    __radd__, __rmul__ = __add__, __mul__

    def __rtruediv__(self, other):
        return self._like(other) / self

    def __neg__(self):
        return self * -1

    def __sub__(self, other):
        return self + -other

    def __rsub__(self, other):
        return -self + other

    def __repr__(self):
        return f"({self.top})/({self.bottom})"

    def __bool__(self):
        return not self.top.is_zero()

    def __eq__(self, other):
        return not self - other

    def coefficients(self, unknowns):
        """As a polynomial in some indeterminates, by their exponents."""
        ring, parts = self.top.context(), defaultdict(dict)
        places = [x.top.degrees().index(1) for x in unknowns]
        assert not any(self.bottom.degrees()[i] for i in places)
        for powers, c in self.top.terms():
            rest = tuple(0 if i in places else n for i, n in enumerate(powers))
            parts[tuple(int(powers[i]) for i in places)][rest] = c
        return {key: Fraction(ring.from_dict(part), self.bottom) for key, part in parts.items()}

    def is_multiple_of(self, other):
        """Whether it vanishes where the irreducible numerator of `other` does."""
        return (self.top % other.top).is_zero()

    def modulo(self, relations):
        """The normal form under relations y² = f(x), where each y precedes every x."""
        top, bottom = self.top, self.bottom
        for relation in relations:
            top, bottom = top % relation.top, bottom % relation.top
        return Fraction(top, bottom)


def indeterminates(names):
    ring = fmpq_mpoly_ctx.get(tuple(names.split()), "lex")
    return [Fraction(x, ring.constant(1)) for x in ring.gens()]


def proportional(p, q, relations=()):
    p, q = ([x.modulo(relations) for x in point] for point in (p, q))
    crosses = (x * q[0] - y * p[0] for x, y in zip(p, q, strict=True))
    return bool(p[0] and q[0]) and not any(cross.modulo(relations) for cross in crosses)


# A polynomial in x is a list, from the constant term up.


def plus(a, b, sign=1):
    return [x + sign * y for x, y in zip_longest(a, b, fillvalue=0)]


def times(a, b):
    result = []
    for i, x in enumerate(a):
        result = plus(result, [0] * i + [x * y for y in b])
    return result


def divide(a, monic):
    """The quotient and the remainder."""
    rest, quotient = list(a), []
    while len(rest) >= len(monic):
        quotient.insert(0, rest[-1])
        rest = plus(rest, [0] * (len(rest) - len(monic)) + times([rest[-1]], monic), -1)[:-1]
    return quotient, rest


def reduce(u, v, f):
    """One step of Cantor's reduction of the divisor (u, v) on y² = f, as (u1, u0, v1, v0)."""
    w, _ = divide(plus(f, times(v, v), -1), u)
    w = [x / w[-1] for x in w[:-1]] + [1]
    _, y = divide(plus([], v, -1), w)
    return (w[1], w[0], y[1], y[0]) if len(w) == 3 else (w[0], 0, 0, y[0])
