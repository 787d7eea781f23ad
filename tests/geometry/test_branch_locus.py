"""Against a trial of every Möbius map of a tiny field."""

from itertools import product

from genus2kit.geometry._branch_locus import same_up_to_quadratic_twist
from genus2kit.geometry._forms import substitute
from genus2kit.params._descent import descending_points
from jacobians import bare_record
from toys import random_curves, variable


def models(f):
    for a, b, c, d in product(f.base_ring(), repeat=4):
        if (c or d) == 1 and a * d != b * c:
            yield substitute(f, (a, b, c, d)).monic()


def test_descending_points_are_the_most_that_a_model_shares_with_its_conjugate():
    seen = set()
    x = variable(3, 2)
    i = x.base_ring().gen()
    disguised = substitute((x - i) * x * (x**4 + x + 2), (i, 1, 1, 0))
    for f in disguised, *random_curves(3, 2, count=8):
        shared = {g.gcd(g.parent()([c**3 for c in g])).degree() + 6 - g.degree() for g in models(f)}
        expected = max(shared & {4, 5}, default=0)
        assert descending_points(bare_record(3, list(f), 2)) == expected
        seen.add(expected)
    assert seen == {0, 4, 5}


def test_curves_are_the_same_just_when_a_map_takes_one_to_the_other():
    curves = random_curves(5, count=6)
    x = curves[0].parent().gen()
    curves += [x**5 - x, x**5 + x, x**5 + 2 * x, substitute(x**5 + x, (1, 2, 3, 4))]
    for f in curves:
        known = set(models(f))
        for g in curves:
            assert same_up_to_quadratic_twist(f, g) == (g.monic() in known)
