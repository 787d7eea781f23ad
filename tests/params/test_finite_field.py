import itertools
import pickle
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from genus2kit import sagemath
from genus2kit.errors import BadInput
from genus2kit.params import FiniteField, is_probable_prime

FIELDS = [FiniteField(p, d) for p in (3, 17, 2**61 - 1, 2**128 - 24935) for d in (1, 2)]
pairs = st.tuples(st.integers(), st.integers())


def element(field, pair):
    return field(pair if field.degree == 2 else pair[0])


@given(st.sampled_from(FIELDS), pairs, pairs, st.integers(-(2**140), 2**140))
def test_arithmetic_is_sages(field, first, second, k):
    theirs = sagemath.finite_field(field.p, field.nonresidue)
    a, b = element(field, first), element(field, second)
    x, y = (sagemath.to_element(theirs, value.plain) for value in (a, b))
    results = [(a + b, x + y), (a - b, x - y), (a * b, x * y), (k - a, k - x), (-a, -x)]
    results += [(k * a, k * x), (a.conjugate(), x**field.p)]
    if b:
        results += [(a / b, x / y), (k / b, k / y), (b**k, y ** sagemath.ZZ(k))]
    for ours, expected in results:
        assert ours.plain == sagemath.from_element(expected)
    assert a.is_square() == x.is_square()


@pytest.mark.parametrize("p", [3, 5, 7, 13, 17])
@pytest.mark.parametrize("degree", [1, 2])
def test_exactly_the_squares_have_roots(p, degree):
    field = FiniteField(p, degree)
    everything = {element(field, pair) for pair in itertools.product(range(p), repeat=2)}
    squares = {a * a for a in everything}
    assert len(squares) == (p**degree + 1) // 2
    for a in squares:
        root = a.sqrt()
        assert root * root == a and (root.x or root.y) < p / 2
    for a in everything - squares:
        with pytest.raises(BadInput, match="no square root"):
            a.sqrt()


def test_the_default_nonresidue():
    assert [FiniteField(p, 2).nonresidue for p in (3, 5, 7, 17, 73)] == [-1, 2, -1, 3, 5]


@pytest.mark.parametrize("p", [3, 5, 1009, 2**61 - 1])
def test_another_modulus_is_converted_by_an_isomorphism(p):
    field, theirs = FiniteField(p, 2), sagemath.GF((p, 2), "g", modulus="random")
    for _ in range(20):
        a, b = theirs.random_element(), theirs.random_element()
        assert field(a * b) == field(a) * field(b) and field(a + b) == field(a) + field(b)
    assert field(theirs.one()) == 1
    assert field(sagemath.finite_field(p, field.nonresidue).gen()).plain == (0, 1)


def test_another_nonresidue_is_converted_by_an_isomorphism():
    assert FiniteField(7, 2)(FiniteField(7, 2, 3)((0, 1))) ** 2 == 3


def test_other_kinds_of_number():
    field = FiniteField(101)
    assert field(sagemath.ZZ(-1)).plain == field(sagemath.GF(101)(100)).plain == 100
    assert field(sagemath.QQ((1, 2))).plain == field(Fraction(1, 2)).plain == 51
    assert sagemath.ZZ(2) * field(3) == sagemath.ZZ(107)
    assert pickle.loads(pickle.dumps(field(5))) == field(5)


def test_what_is_no_element_is_refused():
    ring = sagemath.PolynomialRing(sagemath.GF(101), "x")
    strangers = [1.0, "1", None, (1, 2), Fraction(1, 101), FiniteField(7)(1), ring.gen()]
    strangers += [sagemath.GF(7)(1), sagemath.GF((101, 2), "g").gen(), sagemath.GF(101**3).gen()]
    for value in strangers:
        with pytest.raises(BadInput):
            FiniteField(101)(value)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [((2,), "Characteristic 2"), ((91,), "not prime"), ((7, 3), "degree"), ((7, 2, 2), "square")],
)
def test_what_is_no_field_is_refused(arguments, cause):
    with pytest.raises(BadInput, match=cause):
        FiniteField(*arguments)


def test_probable_primes():
    by_division = [n for n in range(2, 2000) if all(n % d for d in range(2, n))]
    assert [n for n in range(-10, 2000) if is_probable_prime(n)] == by_division
    assert is_probable_prime(2**521 - 1)
    assert not is_probable_prime(399165290221 * 798330580441)  # Fools the bases up to 37.
