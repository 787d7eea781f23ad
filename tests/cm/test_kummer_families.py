"""Section 8 of Fast Cryptography in Genus 2, from period matrices."""

from functools import cache

import pytest

from genus2kit import geometry, sagemath
from genus2kit.cm import CMField, curves, frobenius_polynomials, kummer_families
from genus2kit.errors import BadInput
from genus2kit.geometry._fields import plain, polynomial, roots, to_sage
from genus2kit.model import KummerSurface
from support import paper_curves
from toys import field, pari_frobenius, variable

BK = CMField(5, 5)
TABLE_4 = {
    "E": (1250, -34, 1),
    **dict.fromkeys("FGH", (5, -6, 2)),
    "y0": (-1, 1),
    "z0": (2, -2, 1),
    "t0": (-1, 1),
    "y0'": (25, -6, 1),
    "z0'": (25, 6, 1),
    "t0'": (25, -6, 1),
}
TABLE_6 = {
    "E": (-400, -20, 1),
    **dict.fromkeys("FG", (121, 0, -96, 0, 46, 0, -11, 0, 1)),
    "H": (-1, 1, 1),
    "y0": (1, -1, 1, -1, 1),
    "z0": (1, 0, 1, 0, 6, 0, -4, 0, 1),
    "t0": (1, 0, -1, 0, 1, 0, -1, 0, 1),
    "y0'": (1, -16, 46, -16, 1),
    "z0'": (1, 4, -4, -36, 286, -580, 460, 100, 25),  # The paper prints that of t0' for both.
    "t0'": (1, -4, -4, 36, 286, 580, 460, -100, 25),
}

families = cache(kummer_families)


def published(source, table):
    (family,) = (f for f in families(source) if f.minimal_polynomials == table)
    return family


def test_table_4_is_one_of_the_choices():
    family = published("fkt", TABLE_4)
    values = [17 + 31j, 1.5 + 0.5j, 1.5 + 0.5j, 1.5 + 0.5j, 1, 1 - 1j, 1, 3 + 4j, -3 - 4j, 3 + 4j]
    assert list(family.values.values()) in (values, [x.conjugate() for x in values])
    assert "x^2 - 34*x + 1250" in str(family)
    assert "x<sup>2</sup> − 34&thinsp;x + 1250" in family._repr_html_()


def test_table_6_is_one_of_the_choices():
    family = published(BK, TABLE_6)
    for name, value in family.values.items():
        assert abs(sum(c * value**k for k, c in enumerate(TABLE_6[name]))) < 1e-5


@pytest.mark.parametrize(("source", "p"), [("fkt", 1009), (BK, 1021), (CMField(4, 2), 433)])
def test_reductions_are_all_the_theta_constants_of_the_curve(source, p):
    base, x = field(p), variable(p)
    if source == CMField(4, 2):
        frobenius = next(f for f in frobenius_polynomials(source, p) if f.has_rational_thetas)
        f = polynomial(base, next(curves(source, frobenius, base)))
    else:
        f = x**5 - (x if source == "fkt" else 1)
    expected = {plain(c / theta[0] for c in theta) for theta in geometry.theta_constants(f)}
    assert {theta for family in families(source) for theta in family.reduce(base)} == expected
    assert expected


@pytest.mark.parametrize("name", ["chameleon127", "chameleon128"])
def test_the_papers_chameleons_are_reductions(name):
    entry = paper_curves()[name]
    base = field(entry["p"])
    theta = to_sage(base, entry["kummer"]["theta_squared"])
    a, *others = theta
    likely = [
        family
        for family in families(BK)
        if not any(
            polynomial(base, family.minimal_polynomials[name])(a / other)
            for name, other in zip(("y0", "z0", "t0"), others, strict=True)
        )
    ]
    assert any(plain(c / a for c in theta) in family.reduce(base) for family in likely)


def test_bk_curves_have_no_surface_for_primes_11_modulo_20():
    family = published(BK, TABLE_6)
    for p in (31, 71, 131, 191, 2**61 - 1):
        assert p % 20 == 11 and not roots(polynomial(field(p), TABLE_6["t0"]))
        assert not any(f.reduce(field(p)) for f in families(BK))  # Nor by any other choice.
        assert not any(f.has_rational_thetas for f in frobenius_polynomials(BK, p))
        assert family.reduce(field(p, 2))
    assert all(len(family.reduce(field(p))) == 8 for p in (101, 181, 241, 281))


def test_an_fkt_surface_over_a_prime_field_has_a_jacobian_that_splits():
    family = published("fkt", TABLE_4)
    for p in (13, 17, 29, 37, 41, 73):
        reductions = family.reduce(field(p))
        assert len(reductions) == 2
        for theta in reductions:
            f = polynomial(field(p), KummerSurface(to_sage(field(p), theta)).jacobian().f)
            assert not sagemath.pari.polisirreducible(pari_frobenius(f))
    for p in (19, 23, 2**127 - 1):
        assert not family.reduce(field(p)) and len(family.reduce(field(p, 2))) == 2


def test_other_families_are_refused():
    with pytest.raises(BadInput, match="unknown"):
        kummer_families("bk?")
    with pytest.raises(BadInput, match="past the limit"):
        kummer_families("25,155")


def test_a_prime_or_sages_field_names_the_base():
    family = published(BK, TABLE_6)
    assert family.reduce(101) == family.reduce(sagemath.GF(101)) == family.reduce(field(101)) != []
    for base in (100, "101", sagemath.QQ, None):
        with pytest.raises(BadInput):
            family.reduce(base)
