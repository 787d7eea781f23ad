"""The biquadratic forms of the classical Kummer surface of a monic quintic.

They are guessed here by interpolation modulo a prime. test_kummer_identities.py proves the guess.
"""

from functools import cache
from itertools import combinations_with_replacement
from math import prod
from random import Random

from flint import nmod, nmod_mat
from general_divisors import classical_point, sum_and_difference

PRIME = 2**61 - 1
PAIRS = list(combinations_with_replacement(range(4), 2))


def sample(*parameters):
    """f, the images k and l of two divisors, and the values that the forms should take there."""
    p = parameters[:4]
    f, *others = sum_and_difference(p, *parameters[4:])
    k, l, s, d = (classical_point(divisor, f) for divisor in (p, *others))
    root = k[0] * l[3] - k[3] * l[0] + k[2] * l[1] - k[1] * l[2]  # Baker's, of the first form.
    return f, k, l, {(i, j): (s[i] * d[j] + s[j] * d[i]) * (root * root / 2) for i, j in PAIRS}


def _monomials(weight):
    """Pairs of indices in k and in l, and indices in f, where k[i] weighs i and f[i] 5 - i."""
    return [
        (a, b, c)
        for a, b in combinations_with_replacement(PAIRS, 2)
        for degree in range(5)
        for c in combinations_with_replacement(range(5), degree)
        if sum(a) + sum(b) + sum(5 - i for i in c) == weight
    ]


def _quadratic(k):
    return {(i, j): k[i] * k[j] for i, j in PAIRS}


def _values(monomials, f, k, l):
    kk, ll = _quadratic(k), _quadratic(l)
    for a, b, c in monomials:
        yield prod(f[i] for i in c) * (kk[a] * ll[b] + (kk[b] * ll[a] if a != b else 0))


@cache
def _coefficients():
    rng, found = Random(1), {}
    points = range(len(_monomials(12)))
    samples = [sample(*(nmod(rng.randrange(PRIME), PRIME) for _ in range(9))) for _ in points]
    for i, j in PAIRS:
        terms = _monomials(6 + i + j)
        rows = [[*_values(terms, f, k, l), b[i, j]] for f, k, l, b in samples[: len(terms)]]
        echelon, _ = nmod_mat(rows, PRIME).rref()
        solution = (int(echelon[n, len(terms)] + 2**32) - 2**32 for n in range(len(terms)))
        found[i, j] = {term: c for term, c in zip(terms, solution, strict=True) if c}
    return found


def classical_forms(f, k, l):
    return {
        pair: sum(c * x for c, x in zip(terms.values(), _values(terms, f, k, l), strict=True))
        for pair, terms in _coefficients().items()
    }
