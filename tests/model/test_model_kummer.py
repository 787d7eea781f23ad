import subprocess
import sys
from dataclasses import replace
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from model_cases import KINDS, large_field, ring, smooth, toy_jacobian

from genus2kit import load, sagemath
from genus2kit.errors import BadInput, CheckFailed
from genus2kit.model import ClassicalKummer, Jacobian, KummerLine, KummerSurface, PlainKummer
from genus2kit.params import Field
from support import arithmetic, paper_curves

VECTORS = arithmetic("kummer_surface") | arithmetic("kummer_line")


def fast(name):
    return (KummerLine if name in arithmetic("kummer_line") else KummerSurface)(load(name))


@pytest.mark.parametrize("name", VECTORS)
def test_vectors(name):
    K = fast(name)
    for case in VECTORS[name]["scalar_mul"]:
        if case["kP"] is None:
            with pytest.raises(BadInput, match=r"not on the surface|are zero"):
                K.point(case["P"])
            continue
        P = K.point(case["P"])
        assert (case["k"] * P).coordinates == case["kP"], case["label"]
        assert P.is_on_twist() == (case["lifts_to"] == "twist"), case["label"]
        assert K.project(K.lift(P)[0]) == P


@pytest.mark.parametrize("name", arithmetic("kummer_surface"))
def test_constants_and_generators_are_the_papers(name):
    curve, published = load(name), paper_curves()[name]["kummer"]
    K = KummerSurface(published["theta_squared"], curve.field)
    assert K.equation == tuple(published[letter] for letter in "EFGH")
    recorded = fast(name)
    assert recorded.project(recorded.jacobian().generator).coordinates == published["generator"]


@cache
def toy(kind, q):
    field, rng = sagemath.GF(q, "a"), Random(q)
    if kind in KINDS:
        return ClassicalKummer(toy_jacobian(q, kind))
    if kind.startswith("plain"):
        return smooth(PlainKummer, field, 2 if kind == "plain line" else 4, rng)
    if kind == "line":
        return smooth(KummerLine, field, 2, rng)
    count = 16 if kind == "Rosenhain" else 4
    return smooth(KummerSurface, field, 4, rng, lambda K: len(K.two_torsion()) == count)


def preimages(K):
    """Every element of the curve's group, and of its twist's."""
    inner = K.dual() if isinstance(K, PlainKummer) else K
    if isinstance(inner, KummerLine):
        return list(inner.curve()), list(inner.curve(inner._field.nonsquare))
    return list(inner.jacobian()), list(inner.jacobian().twist())


TOYS = [
    *((kind, q) for kind in KINDS for q in (3, 5)),
    *(("Rosenhain", q) for q in (11, 19)),
    *(("no Rosenhain", q) for q in (9, 11, 13)),
    *(("line", q) for q in (5, 9, 23)),
    ("plain line", 19),
    ("plain surface", 19),
]


@pytest.mark.parametrize(("kind", "q"), TOYS)
def test_a_toy_variety_is_its_two_groups_modulo_sign(kind, q):
    K, rng = toy(kind, q), Random(0)
    curve, twist = preimages(K)
    points = list(K)
    assert 2 * len(set(points)) == 2 * len(points) == len(curve) + len(twist)
    images = {D: K.project(D) for D in curve}, {D: K.project(D) for D in twist}
    assert {*images[0].values(), *images[1].values()} == set(points)
    assert {P for P in points if not P.is_on_twist()} == set(images[0].values())
    for image in images:
        elements = list(image)
        special = [D for D in elements if not all(image[D].coordinates)]
        for D in [*special[:40], *rng.choices(elements, k=15)]:
            P, E, k = image[D], rng.choice(elements), rng.randrange(-40, 40)
            assert K.point(P.coordinates) == P and P.double() == image[D + D]
            assert k * P == image[k * D]
            assert K.differential_add(P, image[E], image[D - E]) == image[D + E]
            assert set(K.sum_and_difference(P, image[E])) == {image[D + E], image[D - E]}
            assert set(K.lift(P)) == {D, -D} or not 2 * D


@pytest.mark.parametrize(("kind", "q"), [("Rosenhain", 19), ("no Rosenhain", 13), ("line", 23)])
def test_forms_translations_ladders_and_recovery(kind, q):
    K, rng = toy(kind, q), Random(0)
    curve = preimages(K)[0]
    torsion = {K.project(T): T for T in curve if not 2 * T}
    assert set(K.two_torsion()) == set(torsion)
    for _ in range(25):
        D, E, k = rng.choice(curve), rng.choice(curve), rng.randrange(-9, 9)
        P = K.project(D)
        s, d = (sagemath.matrix(K.project(x).coordinates) for x in (D + E, D - E))
        forms = sagemath.matrix(K.biquadratic_forms(P, K.project(E)))
        assert sagemath.matrix([forms.list(), (s.T * d + d.T * s).list()]).rank() == 1 and forms
        assert all(K.translate(P, T) == K.project(D + torsion[T]) for T in torsion)
        assert K.ladder(k, P) == (K.project(k * D), K.project((k + 1) * D))
        assert K.recover(D, *K.ladder(k, P)) == k * D


@pytest.mark.parametrize(("kind", "q"), [("Rosenhain", 11), ("Rosenhain", 19), ("line", 23)])
def test_some_translate_has_no_zero_coordinate(kind, q):
    K = toy(kind, q)
    matrices = [sagemath.matrix(K.translation_matrix(T)) for T in K.two_torsion()]
    for P in K:
        assert any(all(sagemath.vector(P.coordinates) * matrix) for matrix in matrices)


@pytest.mark.parametrize(("kind", "q"), [("Rosenhain", 11), ("no Rosenhain", 13)])
def test_the_linear_map_to_the_classical_surface(kind, q):
    K = toy(kind, q)
    assert {K.to_classical(P) for P in K} == set(K.classical())
    assert all(K.from_classical(K.to_classical(P)) == P for P in K)
    M, L = map(sagemath.matrix, K.classical_matrices())
    assert M * L == 1


@pytest.mark.parametrize(("kind", "q"), [("plain line", 19), ("plain surface", 19)])
def test_squaring_is_an_isogeny_whose_dual_completes_doubling(kind, q):
    K, rng = toy(kind, q), Random(0)
    assert K.squared().plain().squared() == K.squared()
    for P in (K.random_element(rng) for _ in range(20)):
        Q = K.to_squared(P)
        assert K.squared().point(Q.coordinates) == Q and K.to_squared(7 * P) == 7 * Q
        assert K.from_squared(Q) == 2 * P and K.to_squared(K.from_squared(Q)) == 2 * Q
        assert set(K.square_roots(Q)) == {R for R in points_of(K) if K.to_squared(R) == Q}
        assert K.from_dual(7 * K.to_dual(P)) == 7 * P


@cache
def points_of(K):
    return list(K)


def test_random_points_reach_everything():
    K, rng = toy("split", 3), Random(0)
    assert {K.random_element(rng) for _ in range(400)} == set(K)
    assert fast("kummer127").random_element(1) == fast("kummer127").random_element(1)


@pytest.mark.parametrize("mobius", [(2, 3, 5, 7), (0, 1, 1, 9), (3, 1, 0, 1)])
@pytest.mark.parametrize("twist", [1, -1])
def test_a_record_with_another_model_of_the_curve(mobius, twist):
    record = load("kummer127").parameters
    field = sagemath.GF(record.field.p)
    a, b, c, d = mobius
    x = ring(field).gen()
    f = twist * sum(n * (a * x + b) ** i * (c * x + d) ** (6 - i) for i, n in enumerate(record.f))
    surface = replace(
        record.kummer, to_rosenhain=(*mobius, 1), rosenhain_twist=twist % record.field.p
    )
    K = KummerSurface(replace(record, f=tuple(map(int, f)), kummer=surface, generator=None))
    D = K.jacobian().random_element(1)
    P = K.point(K.project(D).coordinates)
    assert K.project(12345 * D) == 12345 * P and D in K.lift(P)
    assert not (record.order if twist == 1 else record.twist_order) * P
    # The same divisor, moved to the Rosenhain model by hand.
    u = ring(field)(list(D.mumford[0]))
    moved = sum(n * (d * x - b) ** i * (a - c * x) ** (2 - i) for i, n in enumerate(u)).monic()
    assert KummerSurface(record).lift(P.coordinates)[0].mumford[0] == tuple(moved)


def test_a_record_whose_surface_is_not_its_curves():
    record = load("kummer127").parameters
    for change in (
        {"rosenhain": (2, 3, 4)},
        {"to_rosenhain": (1, 1, 0, 1, 1)},
        {"to_rosenhain": (0,) * 5},
    ):
        K = KummerSurface(replace(record, kummer=replace(record.kummer, **change)))
        with pytest.raises(CheckFailed, match="run verify"):
            K.jacobian()


@cache
def large(name, kind, size):
    K = smooth(kind, large_field(name), size, Random(2))
    return K, K.lift(K.random_element(0))[0]


@pytest.mark.parametrize("name", ["quadratic", "quartic"])
@pytest.mark.parametrize(("kind", "size"), [(KummerSurface, 4), (KummerLine, 2)])
@given(k=st.integers(-(2**12), 2**12))
def test_projection_commutes_with_multiplication_over_large_fields(name, kind, size, k):
    K, D = large(name, kind, size)
    assert K.project(k * D) == k * K.project(D)


def test_over_the_rationals():
    K = KummerSurface([4, 9, 25, 1]).plain().dual()  # Its dual constants are squares.
    J = K.jacobian()
    x = ring(sagemath.QQ).gen()
    value = x.parent()(list(J.f))(2)
    D = J.twist(value).from_points((2, value))
    P = K.project(D)
    assert P.is_on_twist() and K.project(6 * D) == 6 * P and K.project(K.lift(P)[0]) == P
    line = KummerLine([81, 20])
    Q = line.lift(line.point([64, 1]))[0]
    assert line.project(9 * Q) == 9 * line.point([64, 1])


def test_an_indeterminate_line():
    a, b, x = sagemath.PolynomialRing(sagemath.QQ, "a,b,x").gens()
    K = KummerLine([a, b])
    P = K.point([x, 1])
    assert K.mu == a**2 / (a**2 - b**2)
    assert K.differential_add(2 * P, P, P) == 3 * P == K.project(3 * K.lift(P)[0])
    assert 2 * K.point([b, a]) == K.identity == 4 * K.point([0, 1])


def test_an_indeterminate_surface():
    a, b, c, d = sagemath.PolynomialRing(sagemath.QQ, "a,b,c,d").gens()
    K = KummerSurface([a, b, c, d])
    assert K.equation[1] == (a**2 - b**2 - c**2 + d**2) / (a * d - b * c)
    S, T = K.point([b, a, d, c]), K.point([c, d, a, b])
    assert K.identity == 2 * S and 5 * S == S
    assert K.sum_and_difference(S, T)[0] == K.translate(S, T) == K.point([d, c, b, a])


def test_points_pass_between_implementations():
    K, record = fast("kummer61e2"), load("kummer61e2")
    sage = KummerSurface(K.theta_squared, record.to_sage().base_ring())
    assert K(5 * sage(K.generator)) == 5 * K.generator
    assert K(SimpleNamespace(coordinates=K.generator.coordinates)) == K.generator
    assert K.generator.order() == record.r


def test_records_need_no_sage():
    script = """
import sys, genus2kit
from genus2kit.model import KummerLine, KummerSurface
K = KummerSurface(genus2kit.load("kummer61e2"))
P = K.random_element()
assert K.project(3 * K.lift(P)[0]) == 3 * P
(3 * KummerLine(genus2kit.load("kl2519")).base_point).is_on_twist()
assert "sage" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def surface(p=1009):
    return KummerSurface([-11, 22, 19, 3], Field(p))


def opposite_twists(K):
    points = [K.random_element(seed) for seed in range(20)]
    return [next(P for P in points if P.is_on_twist() == side) for side in (False, True)]


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda: KummerSurface([0, 1, 2, 5]), "degenerate.* a = 0"),
        (lambda: KummerSurface([1, 2, 4, 5]), r"degenerate.* a - b - c \+ d = 0"),
        (lambda: KummerSurface([1, 6, 2, 3]), "degenerate.* ab - cd = 0"),
        (lambda: KummerLine([3, -3]), r"degenerate.* a \+ b = 0"),
        (lambda: PlainKummer([3, -3]), "degenerate.* a - b = 0"),
        (lambda: KummerSurface([1, 2, 3]), "give 4"),
        (lambda: PlainKummer([1, 2, 3]), "give 2 or 4"),
        (lambda: KummerLine([1, 2], sagemath.GF(8, "a")), "characteristic 2"),
        (lambda: KummerLine([sagemath.GF(7)(1), sagemath.GF(11)(2)]), "one field"),
        (lambda: KummerSurface(load("generic127")), "use ClassicalKummer"),
        (lambda: KummerSurface(load("kl2519")), "use KummerLine"),
        (lambda: surface().point([1, 2, 3, 4]), "not on the surface"),
        (lambda: surface().point([0, 0, 0, 0]), "are zero"),
        (lambda: surface().identity + surface().identity, "up to sign"),
        (lambda: 0.5 * surface().identity, "give an integer"),
        (lambda: surface().lift(surface(1013).identity), "two fields"),
        (lambda: surface().project(surface(1013).jacobian().identity), "two fields"),
        (lambda: surface().lift(surface().classical().identity), "two Kummer"),
        (
            lambda: surface().project(Jacobian([1, 0, 0, 0, 0, 1], field=Field(1009)).identity),
            "another",
        ),
        (lambda: surface().sum_and_difference(*opposite_twists(surface())), "different twists"),
        (lambda: (K := surface().classical()).sum_and_difference(*opposite_twists(K)), "different"),
        (lambda: surface().differential_add(*map(surface().random_element, (1, 2, 3))), "neither"),
        (lambda: surface().translate(*map(surface().random_element, (1, 2))), "order 1 or 2"),
        (lambda: KummerSurface([-11, 22, 19, 3]).jacobian(), "ABCD is not a square"),
        (lambda: KummerSurface([-11, 22, 19, 3]).plain(), "only their squares"),
        (lambda: KummerLine([81, 20]).project((2, 3)), "not on the Legendre"),
        (lambda: KummerLine([81, 20]).project(sagemath.EllipticCurve([0, 1])(0)), "another curve"),
        (lambda: iter(fast("kl2519")), "too large"),
    ],
)
def test_bad_input_names_its_cause(action, cause):
    with pytest.raises(BadInput, match=cause):
        action()


def test_over_a_tower_of_finite_fields():
    below = sagemath.GF(11**2, "i")
    field = below.extension(ring(below).gen() ** 2 - below.multiplicative_generator(), "j")
    K = KummerSurface([field.gen() + 3, 2, 7, 1])
    P = K.random_element(1)
    D = K.lift(P)[0]
    assert K.project(11 * D) == 11 * P and not D.group.order() * P


def test_adjoining_the_root_that_an_indeterminate_surface_lacks():
    below = sagemath.PolynomialRing(sagemath.QQ, "a,b,c,d").fraction_field()
    a, b, c, d = below.gens()
    A, B, C, D = KummerSurface([a, b, c, d]).dual_theta_squared
    K = KummerSurface([a, b, c, d], ring(below).quotient(ring(below)([-A * B * C * D, 0, 1]), "w"))
    lam, mu, nu = K.rosenhain
    assert lam == a * c / (b * d) and mu * a * d == nu * b * c
    s = (mu * d - c) / (mu * d + c)
    assert s * s == C * D / (A * B)
    w = K.field.gen()
    assert K._field.sqrt((a + w) ** 2) in (a + w, -a - w) and K._field.sqrt(w) is None


def test_recovery_on_a_line_takes_coordinates_and_refuses_the_twist():
    K = toy("line", 23)
    curve, twist = preimages(K)
    base = max(curve, key=lambda point: point.order())
    assert K.recover(base.xy(), *K.ladder(3, K.project(base))) == 3 * base
    with pytest.raises(BadInput, match="another curve"):
        K.recover(twist[1], K.identity, K.identity)
