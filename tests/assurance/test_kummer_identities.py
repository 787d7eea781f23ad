"""The Kummer formulas, run on indeterminates, for every surface and every two points.

Cantor's algorithm proves the classical biquadratic forms. A linear change takes those to the forms
in theta coordinates, and the ladder, qDSA's check and the maps of GLV follow from these. Two maps
that agree on general points agree wherever both are defined.
"""

from itertools import combinations, combinations_with_replacement
from math import prod

import pytest
from classical_forms import PAIRS, classical_forms, sample
from rational_functions import indeterminates, proportional, times

from genus2kit.formulas import _qdsa as qdsa
from genus2kit.formulas import biquadratic, classical, line, mukummer, sqrt2, surface, theta


def equation_of(constants):
    return [x / y for x, y in zip(*surface.equation_constants(constants), strict=True)]


def test_qdsas_compression_on_every_surface():
    *constants, a, b, t, e = indeterminates("p q r s a b t e")
    equation, factors = equation_of(constants), qdsa.nodal_factors(constants)

    def quartic(*point):
        return surface.quartic(qdsa.convolve(point, factors), equation)

    unit = quartic(1, 0, 0, 1)
    c = [x / unit for x in qdsa.nodal_coefficients(quartic)]
    k2, k3 = qdsa.conic((a, b, t), c), qdsa.cubic((a, b, t), c)
    k4 = qdsa.conic((b * t, a * t, a * b), c)
    assert k2 * e * e - 2 * k3 * e + k4 == 4 * quartic(a, b, t, e) / unit


def rosenhain_curve(constants, e):
    """The triple, f, the matrix M, and the relation that ties e to the theta constants."""
    a, b, c, d = constants
    triple, f = (a * c / (b * d), c * e / d, a * e / b), [1]
    for root in (0, 1, *triple):
        f = times(f, [-root, 1])
    relation = e * e + 1 - e * equation_of(constants)[3]
    return triple, f, surface.from_general_matrix(constants, triple), relation


def test_rosenhains_triple_and_the_two_matrices():
    *roots, k1, k2, k3, k4 = indeterminates("A B C D k1 k2 k3 k4")
    constants = theta.hadamard([x * x / 4 for x in roots])
    w = roots[0] * roots[1] * roots[2] * roots[3]
    found = tuple(x / y for x, y in zip(*surface.rosenhain(constants, w), strict=True))
    triple, _, matrix, relation = rosenhain_curve(constants, found[1] * constants[3] / constants[2])
    assert found == triple and not relation
    back, k = surface.to_general_matrix(theta.reciprocal(constants), triple), (k1, k2, k3, k4)
    assert proportional(surface.transform(surface.transform(k, matrix), back), k)


def transformed(matrix, linear_map):
    """The symmetric matrix of S·D, after a linear map of both S and D."""
    return [linear_map(column) for column in zip(*map(linear_map, matrix), strict=True)]


def in_constant_ratio(pairs, unknowns, relation):
    """Whether x/y is the same for all pairs, and free of the unknowns, given the relation."""
    terms = [(x.coefficients(unknowns), y.coefficients(unknowns)) for x, y in pairs]
    rows = [(x.get(key, 0), y.get(key, 0)) for x, y in terms for key in sorted({*x, *y})]
    u, v = next((x, y) for x, y in rows if y and not y.is_multiple_of(relation))
    return not u.is_multiple_of(relation) and all(
        (x * v - y * u).is_multiple_of(relation) for x, y in rows
    )


def form_constants(constants):
    dual = theta.hadamard(constants)
    return dual, [1 / x for x in dual], [1 / x for x in biquadratic.denominators(constants)]


def test_the_classical_forms_on_the_general_quintic():
    f, k, l, expected = sample(*indeterminates("u1 u0 v1 v0 w1 w0 s1 s0 f4"))
    assert classical_forms(f, k, l) == expected
    assert not classical.quartic(k, [*f, 0])


def test_the_forms_in_theta_coordinates_are_the_classical_ones():
    e, a, b, c, *points = indeterminates("e a b c k1 k2 k3 k4 l1 l2 l3 l4")
    constants, k, l = (a, b, c, a / a), points[:4], points[4:]
    _, f, matrix, relation = rosenhain_curve(constants, e)
    p, q = (surface.transform(point, matrix) for point in (k, l))
    ours = transformed(biquadratic.forms(p, q, *form_constants(constants)), theta.hadamard)
    form = classical_forms(f, k, l)
    square = [[form[min(i, j), max(i, j)] for j in range(4)] for i in range(4)]
    theirs = transformed(square, lambda row: surface.transform(row, matrix))
    assert in_constant_ratio([(ours[i][j], theirs[i][j]) for i, j in PAIRS], points, relation)
    quartics = surface.quartic(p, equation_of(constants)), classical.quartic(k, [*f, 0])
    assert in_constant_ratio([quartics], points, relation)


@pytest.mark.parametrize("size", [2, 4])
def test_the_ladder_step(size):
    """The transform of the forms on both sides has (P + Q)[i]·(P - Q)[i] on its diagonal."""
    names = indeterminates(" ".join(f"{x}{i}" for x in "pqdt" for i in range(size)))
    p, q, difference, constants = (names[n * size : (n + 1) * size] for n in range(4))
    inverses = theta.reciprocal(constants), theta.reciprocal(theta.hadamard(constants))

    def products(p, q):
        matrix = transformed(biquadratic.forms(p, q, *form_constants(constants)), theta.hadamard)
        return [matrix[i][i] for i in range(size)]

    doubled, added = theta.ladder_step(p, q, theta.reciprocal(difference), *inverses)
    assert proportional(theta.scale(added, difference), products(p, q))
    assert proportional(theta.scale(doubled, constants), products(p, p))
    assert doubled == theta.double(p, *inverses)
    assert added == theta.differential_add(p, q, theta.reciprocal(difference), inverses[1])
    # The test of the maps of GLV proves that half a doubling is √2.
    half = sqrt2.half_double(p, inverses[1])
    assert sqrt2.chain_step(p, q, theta.reciprocal(difference), inverses[1]) == (half, added)
    if size == 4:
        assert mukummer.xadd(p, q, difference, inverses[1]) == added


@pytest.mark.parametrize(("size", "index"), [(2, 1), (4, 1), (4, 2), (4, 3)])
def test_the_exchange_is_a_translation_of_order_two(size, index):
    """For its image T of the identity, the forms say that P + T and P - T are its image of P."""
    names = indeterminates(" ".join(f"{x}{i}" for x in "pr" for i in range(size)))
    p, roots = names[:size], names[size:]
    dual = [x * x for x in roots]
    constants = theta.hadamard(dual)

    def exchange(point):
        if size == 2:
            return line.exchange(point, dual)
        return surface.exchange(point, dual, prod(roots), index)

    forms = biquadratic.forms(p, exchange(constants), *form_constants(constants))
    matrix, image = transformed(forms, theta.hadamard), exchange(p)
    assert proportional(exchange(image), p) and not proportional(image, p)
    assert proportional([x for row in matrix for x in row], [x * y for x in image for y in image])


@pytest.mark.parametrize("size", [2, 4])
def test_qdsas_check_of_a_sum(size, monkeypatch):
    """Each defect is a minor of (R, S) times the same of (R, D), in dual coordinates.

    So both S and D pass. If neither has a zero, "the minor vanishes" is an equivalence of indices
    for each. Of two equivalences that cover all pairs one is total, so R is S or D.
    """
    names = indeterminates(" ".join(f"{x}{i}" for x in "rsd" for i in range(size)))
    r, s, d = names[:size], names[size:-size], names[-size:]
    b = [[(s[i] * d[j] + s[j] * d[i]) / 2 for j in range(size)] for i in range(size)]
    monkeypatch.setattr(qdsa, "forms", lambda p, q: b)
    x = theta.hadamard(r)
    assert qdsa.sum_defects(None, None, r) == tuple(
        (x[i] * s[j] - x[j] * s[i]) * (x[i] * d[j] - x[j] * d[i])
        for i, j in combinations(range(size), 2)
    )
    for pivot in range(size):
        assert proportional(biquadratic.other_sum(b, d, pivot), s)


def test_the_maps_of_glv_on_every_surface_that_has_them():
    """A matrix of rank 1 whose symmetric part is the forms of P and φP holds φP + P and φP - P."""
    *p, b, c = indeterminates("x y z t b c")
    constants = b + c + 1, b, c, b / b
    inverse, quartic = [1 / x for x in constants], surface.quartic(p, equation_of(constants))
    half = sqrt2.half_double(p, inverse)
    assert proportional(sqrt2.half_double(half, inverse), theta.double(p, inverse, inverse))
    forms = biquadratic.forms(p, half, *form_constants(constants))
    skew = sqrt2.skew_forms(p, half, constants, inverse)
    top, bottom = sqrt2.root_squared(constants)
    # The matrix is σ·B + V. Its minors have a part that is even in σ, and a part that is odd.
    B = [[4 * x for x in row] for row in forms]
    V = sqrt2.products([[0 * b] * 4] * 4, skew)
    assert not B[0][0].is_multiple_of(quartic)
    assert surface.quartic(half, equation_of(constants)).is_multiple_of(quartic)
    for i, j in combinations_with_replacement(range(1, 4), 2):
        even = (B[i][j] * B[0][0] - B[i][0] * B[0][j]) * (top / bottom) - V[i][0] * V[0][j]
        odd = V[i][j] * B[0][0] - V[i][0] * B[0][j] - B[i][0] * V[0][j]
        assert even.is_multiple_of(quartic) and odd.is_multiple_of(quartic)
