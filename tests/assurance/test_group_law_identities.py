"""The formulas, run on indeterminates, against Cantor's algorithm.

An identity of rational functions over Q holds in any field of odd characteristic, wherever the
denominators do not vanish. The tests on whole groups cover the places where they do.
"""

import inspect

from rational_functions import divide, indeterminates, plus, proportional, reduce, times

from genus2kit.formulas import _complete as complete
from genus2kit.formulas import _qdsa as qdsa
from genus2kit.formulas import _stahlke as stahlke
from genus2kit.formulas import classical, jacobian, surface, theta


def u_of(p):
    return [p[1], p[0], 1]


def meeting(p, u, slope, f4=0):
    """The general curve on which v + slope·u passes through P, and through a Q with this u.

    Every pair of divisors with such a slope arises so. Gives f, the v of Q, and P + Q.
    """
    through, both = plus([p[3], p[2]], times(slope, u_of(p))), times(u_of(p), u)
    top = [0, 0, 0, 0, f4, 1]
    f = plus(top, divide(plus(times(through, through), top, -1), both)[1])
    return f, divide(through, u)[1], reduce(both, through, f)


def projective(p, z, y):
    return *jacobian.rescale(p, z, y), z, y, y * y / (z * z * z)


def affine(p):
    assert p[5] * p[5] == p[6] * p[4] * p[4] * p[4]
    return jacobian.to_affine(p, 1 / (p[4] * p[5]))


def doubles(formula):
    *p, s1, s0, z, y = indeterminates("u1 u0 v1 v0 s1 s0 z y")
    f, _, expected = meeting(p, u_of(p), [s0, s1])
    return affine(formula(projective(p, z, y), f[2], f[3])) == expected


def test_doubling_in_jacobian_coordinates():
    assert doubles(jacobian.double)


def test_a_wrong_doubling_is_refused():
    """It would pass every numerical test on the curves with f2 = 0."""
    source, names = inspect.getsource(jacobian.double), dict(vars(jacobian))
    assert source.count("-f2") == 1
    exec(source.replace("-f2", "f2"), names)
    assert not doubles(names["double"])


def test_addition_in_jacobian_coordinates():
    *p, w1, w0, s1, s0, z, y = indeterminates("u1 u0 v1 v0 w1 w0 s1 s0 z y")
    _, v, expected = meeting(p, [w0, w1, 1], [s0, s1])
    assert affine(jacobian.mixed_add(projective(p, z, y), (w1, w0, *v[::-1]))) == expected
    _, v, expected = meeting(p, [w0, w1, 1], [s0])
    point, _ = jacobian.last_add(projective(p, z, y), (w1, w0, *v[::-1]))
    assert jacobian.to_affine(point, 1 / (point[4] * point[5])) == expected


def test_the_pieces_of_the_complete_addition():
    *p, w1, w0, s1, s0, f4 = indeterminates("u1 u0 v1 v0 w1 w0 s1 s0 f4")
    for u, fractions in ([w0, w1, 1], (0, 4)), (u_of(p), (4,)):
        f, v, expected = meeting(p, u, [s0, s1], f4)
        q = (u[1], u[0], *v[::-1])
        for start in fractions:
            slope = complete.quotient(complete.slope_fractions(p, q, f)[start : start + 4], q)
            assert complete.general_sum(p, q, slope, (1 / slope[2], 1 / slope[0]), f) == expected
    f, v, expected = meeting(p, [w0, w1, 1], [s0], f4)
    assert complete.constant_slope_sums(p, (w1, w0, *v[::-1]), s0, f)[1] == expected


def test_a_divisor_plus_a_point():
    *p, w, s, f3, f4 = indeterminates("u1 u0 v1 v0 w s f3 f4")
    through, both = plus([p[3], p[2]], times([s], u_of(p))), times(u_of(p), [w, 1])
    top = [0, 0, 0, f3, f4, 1]
    f = plus(top, divide(plus(times(through, through), top, -1), both)[1])
    point = w, 0, 0, divide(through, [w, 1])[1][0]
    assert complete.constant_slope_sums(p, point, s, f)[0] == reduce(both, through, f)


def test_recovery_on_the_general_quintic():
    *p, w1, w0, s1, s0, f4 = indeterminates("u1 u0 v1 v0 w1 w0 s1 s0 f4")
    f, v, total = meeting(p, u := [w0, w1, 1], [s0, s1], f4)
    q = w1, w0, *v[::-1]
    minus_q = w1, w0, -q[2], -q[3]
    t1, t0, r = complete.quotient(complete.slope_fractions(p, minus_q, f)[:4], minus_q)
    through = plus([p[3], p[2]], times([t0 / r, t1 / r], u_of(p)))
    assert divide(through, u)[1] == [-x for x in v]
    difference = reduce(times(u_of(p), u), through, f)
    points = [classical_point(d, f) for d in (p, q)] + [
        (1, -d[0], d[1]) for d in (total, difference)
    ]
    *found, z = classical.recover(p[2:], *points, f)
    assert tuple(x / z for x in found) == q


def test_stahlkes_compression():
    *p, k0, k1, k2, k3 = indeterminates("u1 u0 v1 v0 k0 k1 k2 k3")
    u1, u0, v1, v0 = p
    f = plus(times([v0, v1], [v0, v1]), times(u_of(p), [k0, k1, k2, k3]))
    w, trace = stahlke.norm_witness(p), 2 * v0 - u1 * v1
    r1, trace_of_f, square = stahlke.invariants(u1, u0, f)
    assert square == w * w and trace_of_f - w / 2 == trace * trace
    assert stahlke.from_trace(u1, r1, trace * trace, 1 / trace, u1 / (2 * u1)) == (v1, v0)


def classical_point(p, f):
    return classical.general_coordinates((p[1], p[0], p[0] / p[0]), p[2] * p[2], f)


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


def rosenhain_curve(roots):
    """The theta constants whose duals are the squares of `roots`, their f, and the matrix M."""
    constants = [x / 4 for x in theta.hadamard(theta.square(roots))]
    w = roots[0] * roots[1] * roots[2] * roots[3]
    triple = [x / y for x, y in zip(*surface.rosenhain(constants, w), strict=True)]
    f = [1]
    for root in (0, 1, *triple):
        f = times(f, [-root, 1])
    return constants, triple, f, surface.from_general_matrix(constants, triple)


def test_the_two_matrices_are_inverse_on_every_surface():
    *roots, k1, k2, k3, k4 = indeterminates("A B C D k1 k2 k3 k4")
    constants, triple, _, matrix = rosenhain_curve(roots)
    back = surface.to_general_matrix(theta.reciprocal(constants), triple)
    k = k1, k2, k3, k4
    assert proportional(surface.transform(surface.transform(k, matrix), back), k)


def test_the_ladder_step_on_one_surface():
    """P is the general divisor and Q the general point of the curve."""
    y1, y2, y3, x1, x2, x3 = indeterminates("y1 y2 y3 x1 x2 x3")
    constants, _, f, matrix = rosenhain_curve([n * x1 / x1 for n in (2, 3, 5, 11)])
    relations = [y * y - stahlke.value(x, f) for x, y in ((x1, y1), (x2, y2), (x3, y3))]
    slope = (y1 - y2) / (x1 - x2)
    p, u = (-x1 - x2, x1 * x2, slope, y1 - slope * x1), [x1 * x2, -x1 - x2, 1]
    inverse, dual_inverse = theta.reciprocal(constants), theta.reciprocal(theta.hadamard(constants))

    def fast(k):
        return [x.modulo(relations) for x in surface.transform(k, matrix)]

    def plus_point(y):
        s = (y - p[2] * x3 - p[3]) / stahlke.value(x3, u)
        total = reduce(times(u, [-x3, 1]), plus([p[3], p[2]], times([s], u)), f)
        return fast(classical_point([x.modulo(relations) for x in total], f))

    P = fast(classical_point(p, f))
    Q = fast(classical.general_coordinates((-x3, 1, 0), 0, f))
    assert not surface.quartic(P, equation_of(constants)).modulo(relations)
    doubled, added = theta.ladder_step(Q, P, (1,) * 4, inverse, dual_inverse)
    assert proportional(added, theta.scale(plus_point(y3), plus_point(-y3)), relations)
    tangent = complete.tangent_numerator((-x3,), f) / (2 * y3)
    twice = classical.general_coordinates((x3 * x3, -2 * x3, 1), tangent * tangent, f)
    assert proportional(doubled, fast(twice), relations)
    assert doubled == theta.double(Q, inverse, dual_inverse)
