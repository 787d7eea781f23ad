"""Sage's preparser makes each literal an Integer or a RealNumber. They do what Python's do."""

import numpy as np
import pytest

import genus2kit as g2
from genus2kit import audit, cm, geometry, model, sagemath
from genus2kit.params import Decomposition, Field, FiniteField
from genus2kit.protocols import Subgroup
from genus2kit.search import find_curves, find_orders
from genus2kit.workflows import bench, import_curve


def batch(n):
    K = g2.load("kummer127").kummer()
    points = np.frombuffer(K.generator.wrapped() * 2, np.uint8).reshape(2, -1)
    return K.scalarmult_batch(np.ones((2, 32), np.uint8), points, threads=n(2)).tobytes()


def scalars(n):
    group = Subgroup(g2.load("kummer127").jacobian())
    k, D = group.scalar(n(6)), group.generator
    results = n(2) * k, k * n(2), n(2) + k, n(2) - k, n(12) / k, k / n(3)
    return list(map(int, results)), k == n(6), n(6) == k, k != n(6), sum([D, D], n(0)), n(3) * D


def decomposition(n):
    curve = g2.load("bk127")
    split = Decomposition(curve.parameters.endomorphisms[0], n(curve.r))
    return split.decompose(n(3**150)), split.recombine([n(1), n(2)]), split.bounds


def frobenius(n):
    chi = cm.Frobenius(n(31), n(-13), n(97))
    return chi.coefficients, chi.is_ordinary, chi.has_rational_thetas


CALLS = {
    "batch": batch,
    "scalars": scalars,
    "decomposition": decomposition,
    "frobenius": frobenius,
    "field": lambda n: (Field(n(31), n(2), n(-1)), FiniteField(n(31), n(2))((n(1), n(2)))),
    "record": lambda n: g2.load(
        geometry.complete(
            Field(n(31)), [*map(n, (2, 0, 0, 0, 0, 1))], name="toy", order=n(1405), r=n(281),
            cm_field=(n(5), n(5)),
        )
    ).to_json(),
    "import": lambda n: import_curve(
        [*map(n, (2, 0, 0, 0, 0, 1))], prime=n(31), degree=n(1), order=n(1405), field=(n(5), n(5))
    ).to_json(),
    "class polynomials": lambda n: cm.class_polynomials((n(25), n(155)), jobs=n(1)).to_json(),
    "orders": lambda n: [
        hit.to_json()
        for hit in find_orders(
            "fkt", "2^64-c", count=n(2), seconds=n(600.5), jobs=n(1), cofactor=(n(2), n(8))
        )
    ],
    "curves": lambda n: find_curves("bk", n(31), degree=n(1), jobs=n(1))[0].curve.to_json(),
    "audit": lambda n: audit.verify("bk127", seconds=n(0.5)).require_bits(n(125.5)),
    "seed": lambda n: model.Jacobian(g2.load("bk127")).random_element(n(7)),
    "counting": lambda n: len(model.CountingField().variables(n(3))),
    "bench": lambda n: len(bench("kummer127", operations=["scalarmult"], rounds=n(1)).rows),
}  # fmt: skip


def literal(value):
    integers = sagemath.ZZ
    from sage.rings.real_mpfr import create_RealNumber

    return integers(value) if isinstance(value, int) else create_RealNumber(str(value))


@pytest.mark.parametrize("name", CALLS)
def test_the_result_is_that_of_pythons_numbers(name):
    ours = CALLS[name](literal)
    expected = CALLS[name](lambda value: value)
    assert ours == expected and repr(ours) == repr(expected)


def test_a_shortfall_is_named_in_sages_numbers_too():
    report = audit.Report("toy", (audit.Check("rho", "security", "pass", "", 110.0),))
    for bits in 120, 120.5:
        with pytest.raises(g2.CheckFailed, match=f"below the {bits} asked"):
            report.require_bits(literal(bits))
