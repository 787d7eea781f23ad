"""The Jacobian's formulas, run on indeterminates, against Cantor's algorithm.

An identity of rational functions over Q holds in any field of odd characteristic, wherever the
denominators do not vanish. The tests on whole groups cover the places where they do.
"""

import inspect

from general_divisors import classical_point, meeting, sum_and_difference, u_of
from rational_functions import divide, indeterminates, plus, reduce, times

from genus2kit.emit._recovery import _products_of_v
from genus2kit.formulas import _affine, classical, jacobian
from genus2kit.formulas import _complete as complete
from genus2kit.formulas import _stahlke as stahlke


def projective(p, z, y):
    return *jacobian.rescale(p, z, y), z, y, y * y / (z * z * z)


def affine(p):
    assert p[5] * p[5] == p[6] * p[4] * p[4] * p[4]
    return jacobian.to_affine(p, 1 / (p[4] * p[5]))


def point_on(v, w):
    """The point of y = v(x) at the root of x + w."""
    return w, 0, 0, divide(v, [w, 1])[1][0]


def curve_through(u, v, cofactor):
    """Every curve that has the divisor (u, v) arises so."""
    return plus(times(v, v), times(u, cofactor))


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


def test_chord_and_tangent_on_the_general_sextic():
    """No denominator has the factor f6, so this holds for every quintic too."""
    *p, w1, w0, s1, s0, f4, f5, f6 = indeterminates("u1 u0 v1 v0 w1 w0 s1 s0 f4 f5 f6")
    for u in [w0, w1, 1], u_of(p):
        f, v, expected = meeting(p, u, [s0, s1], f4, (f5, f6))
        q = (u[1], u[0], *v[::-1])
        t1, t0, r = _affine.tangent_slope(p, f) if u == u_of(p) else _affine.slope(p, q)
        assert (t1 / r, t0 / r) == (s1, s0)
        assert _affine.chord(p, q, s1, s0, 1 / (s1 * s1 - f6), f) == expected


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
    total, _ = complete.constant_slope_sums(p, point_on(through, w), s, f)
    assert total == reduce(both, through, f)


def test_a_divisor_splits_into_its_points_and_is_their_sum():
    a, b, v1, v0 = indeterminates("a b v1 v0")
    u0, u1, _ = times([a, 1], [b, 1])
    p, A, B = (u1, u0, v1, v0), point_on([v0, v1], a), point_on([v0, v1], b)
    assert complete.other_point(p, a) == B
    assert complete.other_point(A, 0 * a) == A  # A point is padded with the root 0.
    assert complete.join(A, B, (B[3] - A[3]) / (a - b)) == p


def test_twice_a_point():
    """Twice a point with y ≠ 0 is the (u, v) through it for which u = (x + w)² divides f - v²."""
    *cofactor, w, v1, v0 = indeterminates("k0 k1 k2 k3 w v1 v0")
    u, v = times([w, 1], [w, 1]), [v0, v1]
    f, A = curve_through(u, v, cofactor), point_on(v, w)
    slope = complete.tangent_numerator(A, f) / (2 * A[3])
    assert complete.join(A, A, slope) == (u[1], u[0], v1, v0)


def test_recovery_on_the_general_quintic():
    p, rest = (names := indeterminates("u1 u0 v1 v0 w1 w0 s1 s0 f4"))[:4], names[4:]
    f, q, total, difference = sum_and_difference(p, *rest)
    points = [classical_point(d, f) for d in (p, q)] + [
        (1, -d[0], d[1]) for d in (total, difference)
    ]
    *found, z = classical.recover(p[2:], *points, f)
    assert tuple(x / z for x in found) == q


def test_the_lift_of_a_kummer_point():
    """The core's recovery takes a root of v1², or of v0² if v1 is 0 or the weight is 1."""
    u1, u0, v1, v0, scale, *cofactor = indeterminates("u1 u0 v1 v0 scale k0 k1 k2 k3 k4")
    f = curve_through([u0, u1, 1], [v0, v1], cofactor[:4])
    k = [scale * x for x in classical_point((u1, u0, v1, v0), f)]
    assert [x / k[0] for x in k[1:3]] == [-u1, u0]
    assert classical.twist_character(k, f) == k[0] * k[0] * k[0] * k[0] * v1 * v1
    assert _products_of_v((u1, u0), v1 * v1, f)[:2] == (2 * v1 * v0, v0 * v0)

    f, zero = curve_through([u1, 1], [v0], cofactor), 0 * u1
    k = classical.general_coordinates((u1, zero + 1, zero), zero, f)
    assert not k[0] and k[2] / k[1] == -u1
    assert _products_of_v((u1, zero), scale, f)[2] == v0 * v0


def test_decompression_where_the_trace_is_zero():
    """Then v = v1·(x + u1/2). With t = 2·Tr(f), a root of t·d is v1·d for the discriminant d."""
    u1, u0, v1, *cofactor = indeterminates("u1 u0 v1 k0 k1 k2 k3")
    v0, d = v1 * u1 / 2, u1 * u1 - 4 * u0
    t = 2 * stahlke.invariants(u1, u0, curve_through([u0, u1, 1], [v0, v1], cofactor))[1]
    assert t * d == (v1 * d) * (v1 * d)
    assert stahlke.from_trace(u1, t, 0, 1 / (v1 * d), u1 / (2 * u1)) == (v1, v0)


def test_stahlkes_compression():
    *p, k0, k1, k2, k3 = indeterminates("u1 u0 v1 v0 k0 k1 k2 k3")
    u1, u0, v1, v0 = p
    f = curve_through(u_of(p), [v0, v1], [k0, k1, k2, k3])
    w, trace = stahlke.norm_witness(p), 2 * v0 - u1 * v1
    r1, trace_of_f, square = stahlke.invariants(u1, u0, f)
    assert square == w * w and trace_of_f - w / 2 == trace * trace
    assert stahlke.from_trace(u1, r1, trace * trace, 1 / trace, u1 / (2 * u1)) == (v1, v0)


def test_the_map_of_real_multiplication():
    """On y² = x⁵ + f3·x³ + (f3²/5)·x + f0, with τ² + τ = 1. P fixes v0 and f0."""
    tau, u1, u0, v1, f3 = indeterminates("tau u1 u0 v1 f3")
    relations, u = [tau * tau + tau - 1], [u0, u1, 1]
    f, c = [0, f3 * f3 / 5, 0, f3, 0, 1], (4 - tau * tau) * f3 / 5
    r0, r1 = divide(f, u)[1]
    v0 = (r1 + u1 * v1 * v1) / (2 * v1)
    f[0] = v0 * v0 - u0 * v1 * v1 - r0
    # Modulo u(x), X² - τxX + x² + c is N - Lx. So the images have x = N/L and y = v(x).
    N, L = [c - u0, 0, 1], [u1, tau]
    U = plus(times(N, plus(N, times([u1], L))), times([u0], times(L, L)))
    quotient, [rest] = divide(U, [u1 / tau, 1])
    V = plus([v0], divide(times([-v1 / (tau * rest)], times(N, quotient)), U)[1])
    assert not any(x.modulo(relations) for x in divide(plus(f, times(V, V), -1), U)[1])
    image = affine(jacobian.real_multiplication((u1, u0, v1, v0), tau, c))
    assert not any((x - y).modulo(relations) for x, y in zip(image, reduce(U, V, f), strict=True))
