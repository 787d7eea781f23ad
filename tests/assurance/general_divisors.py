"""General divisors on general curves, and their sums by Cantor's algorithm."""

from rational_functions import divide, plus, reduce, times

from genus2kit.formulas import _complete as complete
from genus2kit.formulas import classical


def u_of(p):
    return [p[1], p[0], 1]


def meeting(p, u, slope, f4=0, leading=(1,)):
    """The general curve on which v + slope·u passes through P, and through a Q with this u.

    Every pair of divisors with such a slope arises so. `leading` is f5, or f5 and f6.
    Gives f, the v of Q, and P + Q.
    """
    through, both = plus([p[3], p[2]], times(slope, u_of(p))), times(u_of(p), u)
    top = [0, 0, 0, 0, f4, *leading]
    f = plus(top, divide(plus(times(through, through), top, -1), both)[1])
    return f, divide(through, u)[1], reduce(both, through, f)


def sum_and_difference(p, w1, w0, s1, s0, f4):
    """The curve of `meeting`, Q, P + Q and P - Q. The slope of P - Q is checked before its use."""
    f, v, total = meeting(p, u := [w0, w1, 1], [s0, s1], f4)
    minus_q = w1, w0, -v[1], -v[0]
    t1, t0, r = complete.quotient(complete.slope_fractions(p, minus_q, f)[:4], minus_q)
    through = plus([p[3], p[2]], times([t0 / r, t1 / r], u_of(p)))
    assert divide(through, u)[1] == [-x for x in v]
    return f, (w1, w0, *v[::-1]), total, reduce(times(u_of(p), u), through, f)


def classical_point(p, f):
    return classical.general_coordinates((p[1], p[0], p[0] / p[0]), p[2] * p[2], f)
