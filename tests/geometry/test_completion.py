from dataclasses import replace

import pytest

from genus2kit import geometry, params
from genus2kit.errors import BadInput, CheckFailed
from genus2kit.formulas.theta import hadamard
from genus2kit.geometry._fields import plain, to_sage
from genus2kit.geometry._forms import substitute
from genus2kit.geometry._theta import rosenhain_polynomial
from genus2kit.model import Jacobian, KummerSurface
from support import paper_curves
from toys import field, pari_orders, published, random_curves, variable


@pytest.mark.parametrize("name", paper_curves())
def test_the_catalogue_agrees_with_the_papers(name):
    entry, record = paper_curves()[name], params.load(name)
    for key in "order", "r", "cofactor", "twist_order", "twist_r", "twist_cofactor":
        assert getattr(record, key) == entry.get(key, getattr(record, key))
    if surface := entry.get("kummer"):
        assert record.kummer.equation == tuple(surface[key] for key in "EFGH")
        for key in "theta_squared", "rosenhain", "rosenhain_twist", "generator":
            assert getattr(record.kummer, key) == surface[key]
    if printed := entry.get("endomorphism"):
        for key in "x_multiplier", "y_multiplier", "conjugates", "minimal_polynomial", "eigenvalue":
            assert getattr(record.endomorphisms[0], key) == printed[key]
    assert bool(record.endomorphisms) == bool(printed)


def test_small_theta_constants_are_found_in_any_model():
    f = published("kummer127")[1]
    thetas = geometry.theta_constants(substitute(f, (3, 1, 4, 15)) * 3)
    p = paper_curves()["kummer127"]["p"]
    best = [min(x, p - x) for x in plain(thetas[0])]
    dual = [min(x, p - x) for x in plain(hadamard(thetas[0]))]
    assert (sorted(best), sorted(dual)) == ([3, 11, 19, 22], [11, 17, 33, 49])
    assert thetas == geometry.theta_constants(f)


@pytest.mark.parametrize("name", ["kummer128", "kummer64e2"])
def test_published_constants_are_among_those_found(name):
    base, f = published(name)
    assert to_sage(base, paper_curves()[name]["kummer"]["theta_squared"]) in (
        geometry.theta_constants(f)
    )


def test_buhler_koblitz_curves_have_theta_constants_only_for_p_1_mod_20():
    # Fast Cryptography in Genus 2, section 8.3.
    found = {p: bool(geometry.theta_constants(variable(p) ** 5 - 1)) for p in (31, 41, 61, 71)}
    assert found == {31: False, 41: True, 61: True, 71: False}


@pytest.mark.parametrize(("p", "degree"), [(101, 1), (103, 1), (13, 2)])
def test_the_surface_follows_the_jacobian_from_any_model_and_twist(p, degree):
    base, seen = field(p, degree), set()
    for f in random_curves(p, degree, count=4, degrees=(6,)):
        if len({0, 1, *f[:3].padded_list(3)}) < 5 or f[3] * f[6] == f[4] * f[5]:
            continue
        g = substitute(rosenhain_polynomial(f.list()[:3]), f.list()[3:])
        for model in geometry.twists(g)[:2]:
            record = geometry.complete(base, model, name="toy", order=pari_orders(model)[0])
            if record.kummer:
                seen.add(record.kummer.rosenhain_twist)
                kummer, divisor = KummerSurface(record), Jacobian(record).random_element(1)
                assert kummer.project(5 * divisor) == 5 * kummer.project(divisor)
                *moebius, e = to_sage(base, record.kummer.to_rosenhain)
                *triple, w = to_sage(
                    base, (*record.kummer.rosenhain, record.kummer.rosenhain_twist)
                )
                assert w * substitute(rosenhain_polynomial(triple), moebius) == e**2 * model
    assert len(seen) == 2


@pytest.mark.parametrize(("p", "degree"), [(3, 1), (5, 1), (61, 1), (7, 2)])
def test_models_keep_the_twist(p, degree):
    for f in random_curves(p, degree, count=12):
        cheapest, quintic = geometry.cheapest_model(f), geometry.quintic_model(f)
        assert pari_orders(cheapest) == pari_orders(f)
        assert (quintic is None) == (f.degree() == 6 and not f.roots())
        if quintic:
            assert quintic.degree() == cheapest.degree() == 5
            assert cheapest.is_monic() and (p == 5 or not cheapest[4])


def test_the_cheapest_model_undoes_a_change_of_variables():
    f = published("generic127")[1]
    cheapest = geometry.cheapest_model(substitute(f, (2, 7, 1, 8)) * 25)
    assert cheapest == geometry.cheapest_model(f) and cheapest[3] in (1, -1)
    bk = geometry.cheapest_model(substitute(published("bk127")[1], (2, 7, 1, 8)))
    assert bk.number_of_terms() == 2 and min(int(bk[0]), int(-bk[0])) <= 17


def test_the_generator_follows_its_rule():
    (base, f), record = published("fkt127"), params.load("fkt127")
    ring = params.FiniteField.of(base)
    points = [(x, ring(f(x)).sqrt()) for x in range(1, 20) if f(x).is_square()]
    jacobian = Jacobian(record)
    assert jacobian.generator == 2 * (
        jacobian.from_points(points[0]) + jacobian.from_points(points[1])
    )


@pytest.mark.parametrize(("p", "degree"), [(3, 1), (7, 1), (31, 1), (3, 2)])
def test_toy_curves_are_completed(p, degree):
    for f in random_curves(p, degree, count=8):
        order, twist_order = pari_orders(f)
        record = geometry.complete(field(p, degree), f, name="toy", order=order)
        assert record.twist_order == twist_order
        if record.generator:
            generator = Jacobian(record).generator
            assert generator and not record.r * generator
        assert params.loads(params.dumps(record)) == record


@pytest.mark.parametrize(
    ("choice", "error", "cause"),
    [
        ({"order": 1905}, CheckFailed, "order"),
        ({"twist_order": 1904}, CheckFailed, "order"),
        ({"r": 19}, CheckFailed, "not a prime factor"),
        ({"theta_squared": (1, 2, 3, 5)}, CheckFailed, "theta constants"),
        ({"theta_squared": (1, 2)}, BadInput, "4 theta"),
        ({"rosenhain": (2, 3, 4)}, CheckFailed, "Rosenhain"),
        ({"generator": params.Mumford((0, 1), ())}, CheckFailed, "order r"),
        ({"generator": params.Mumford((0, 1), (1,))}, CheckFailed, "not on the curve"),
        ({"eigenvalue": 3}, CheckFailed, "eigenvalue"),
    ],
)
def test_false_choices_are_refused(choice, error, cause):
    with pytest.raises(error, match=cause):
        geometry.complete(field(37), [0, 33, 15, 13, 12, 1], name="", **{"order": 1904} | choice)


def test_a_line_gets_the_papers_least_base_point():
    record = params.load("kl2663")
    built = geometry.complete_line(record.field, (260, 139), name="kl2663", order=record.order)
    assert built == replace(record, source="", recipe=None)
    twisted = geometry.complete_line(record.field, (260, 139), name="", order=record.twist_order)
    assert twisted.f[3] != 1 and twisted.r == record.twist_r
