"""From class polynomials to curves."""

from itertools import product

import pytest

from genus2kit import geometry, sagemath
from genus2kit.cm import (
    ClassPolynomials,
    CMField,
    Frobenius,
    _analytic,
    _roots,
    class_polynomials,
    curves,
    frobenius_polynomials,
    igusa_clebsch_roots,
)
from genus2kit.cm._sources import any_class_polynomials
from genus2kit.errors import BadInput
from genus2kit.geometry._fields import polynomial, sage_field, to_sage
from genus2kit.geometry._forms import branch_points
from support import outside, paper_curves
from toys import cm_fields, pari_frobenius, published
from toys import field as finite_field


def in_normalisation(field, normalisation):
    return ClassPolynomials(field, normalisation, *_analytic.compute(field, normalisation)[0])


@pytest.mark.parametrize(
    "name", ["generic127", "generic128", "kummer128", "wamelen127", "generic61e2", "bk64e2"]
)
def test_the_papers_curves_are_among_the_results(name):
    entry, (base, f) = paper_curves()[name], published(name)
    field = CMField(5, 5) if "bk" in name else CMField.parse(entry["cm_field"]["polynomial"])
    found = curves(field, Frobenius(base.order, **entry["frobenius"]), base)
    theirs = geometry.igusa_clebsch(f)
    assert any(
        geometry.same_moduli(geometry.igusa_clebsch(polynomial(base, g)), theirs) for g in found
    )


@pytest.mark.parametrize(("p", "degree"), [(7, 1), (11, 1), (29, 1), (43, 1), (7, 2)])
def test_small_curves_have_the_frobenius_that_pari_counts(p, degree):
    base, count = finite_field(p, degree), 0
    for field in cm_fields(16 if degree == 1 else 11):
        for frobenius in frobenius_polynomials(field, p, degree):
            found = [polynomial(base, f) for f in curves(field, frobenius, base)]
            for f in found:
                assert pari_frobenius(f).Vecrev() == list(frobenius.coefficients)
                assert frobenius.has_rational_two_torsion == (len(branch_points(f)) == 6)
                assert frobenius.has_rational_thetas == bool(geometry.theta_constants(f))
                assert frobenius.allows_quintic_model or not branch_points(f)
                assert frobenius.s1 % 2 == 0 or branch_points(f)
            if frobenius.is_ordinary:  # No point of the CM type is lost, even where roots collide.
                assert len(found) == field.degree // (1 if field.is_cyclic else 2), field
            count += len(found)
    assert count > 5


@pytest.mark.parametrize("pair", [(7, 11), (25, 155), (10, 20), (15, 45)])
def test_every_normalisation_has_the_same_roots(pair):
    triples = [in_normalisation(CMField(*pair), n) for n in ("streng", "echidna", "absolute")]
    for p, degree in product((7, 11, 13, 19, 31, 37, 41), (1, 2)):
        first, *others = (igusa_clebsch_roots(t, finite_field(p, degree)) for t in triples)
        assert others == [first, first], (p, degree)


def test_lifting_agrees_with_reduction_where_both_apply():
    polynomials = class_polynomials(CMField(34, 29))
    for base in (finite_field(2**61 - 1, 2), finite_field(1009, 2)):
        direct = _roots.roots_if_simple(polynomials, base)
        lifted = _roots._by_lifting(polynomials, base, 8)
        assert len(direct) == len(lifted) > 0
        assert all(any(geometry.same_moduli(x, y) for x in direct) for y in lifted)


def test_echidnas_example_keeps_its_curve_with_i2_zero():
    example = outside("class_polynomials")["echidna_example"]
    polynomials = any_class_polynomials(CMField(*example["field"][1:]))
    assert polynomials.normalisation == "echidna"

    def is_root(base, igusa):
        point = geometry.to_igusa_clebsch(to_sage(base, igusa), "igusa")
        roots = igusa_clebsch_roots(polynomials, base)
        return any(geometry.same_moduli(point, to_sage(base, root)) for root in roots)

    base, extension = finite_field(37), finite_field(37, 2)
    assert all(is_root(base, entry["J"]) for entry in example["igusa_J2_J4_J6_J8_J10"])
    assert not is_root(base, example["non_maximal_order_point"]["J"])
    ring = sagemath.PolynomialRing(sage_field(extension), "x")
    w = ring(example["over_F_p2"]["generator_minpoly"]).any_root()
    for logs in example["over_F_p2"]["logs_of_J4_J6_J8_J10"]:
        assert is_root(extension, [1, *(w**k for k in logs)])


def test_the_table_and_a_computation_give_curves_in_one_order():
    field, base = CMField(25, 155), finite_field(2**128 - 34827)
    shipped = any_class_polynomials(field)
    assert shipped.normalisation == "echidna"
    assert igusa_clebsch_roots(shipped, base) == igusa_clebsch_roots(class_polynomials(field), base)


def test_impossible_requests_are_refused_at_once(tmp_path):
    field = CMField(5, 5)
    with pytest.raises(BadInput, match="Frobenius"):
        curves(field, Frobenius(11, 2, 3), finite_field(11))
    with pytest.raises(BadInput, match="at least 7"):
        curves(field, Frobenius(5, 2, 3), finite_field(5))
    with pytest.raises(BadInput, match="no folder"):
        curves(field, Frobenius(11, 1, 21), finite_field(11), store=tmp_path / "absent")
