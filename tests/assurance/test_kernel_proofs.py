"""The field kernels are right for every input: proofs by z3, from the text that is compiled."""

import re
import shutil

import pytest
from kernel_semantics import OPERANDS, X64, Portable, portable_bodies, x64_bodies
from word_prover import BASE, Refuted, number, on_every_path

from genus2kit.emit._prime import PrimePlan
from genus2kit.emit._x64 import x64_kernels
from primes import random_prime
from support import unavailable

SHAPES = {
    "Mersenne, one word": 2**61 - 1,
    "Mersenne": 2**127 - 1,
    "Mersenne, with a short top word": 2**89 - 1,
    "folding, one word": 2**64 - 189,
    "folding": 2**128 - 34827,
    "friendly": 2**64 * (2**63 - 27443) + 1,
    "any, one word": random_prime("any", 64),
}
PRIMES = [
    *(pytest.param(p, id=shape) for shape, p in SHAPES.items()),
    pytest.param(random_prime("any", 128), id="any", marks=pytest.mark.slow),
]


def largest_element(plan, machine):
    """The ranges that cext/field/words.h promises."""
    if not plan.folds:
        return plan.p - 1
    if machine is X64:
        return plan.p if plan.is_mersenne else BASE ** plan.words() - plan.fold(64) - 1
    return BASE ** plan.words() - 1


def prove(plan, machine, kernel, body):
    length, largest = plan.words(), largest_element(plan, machine)
    tops = dict.fromkeys("abcd", largest) | {"k": 2**32 - 1}
    if kernel == "mul" and not plan.folds:
        tops["b"] = BASE**length - 1  # fp_from_integer relies on this.

    def on_one_path(path):
        x = {v: path.integer(1 if v == "k" else length, tops[v]) for v in OPERANDS[kernel]}
        if kernel in ("add", "sub"):
            expected, radix = number(x["a"]) + number(x["b"]) * (1 if kernel == "add" else -1), 1
        else:
            pairs = {"mul": ["ab"], "sqr": ["aa"], "dot": ["ab", "cd"], "scale": ["ak"]}[kernel]
            expected = sum(path.long_product(x[u], tops[u], x[v], tops[v]) for u, v in pairs)
            radix = min(plan.radix, BASE) if kernel == "scale" else plan.radix
        inputs = {v if v == "k" else f"{v}_{i}": w for v in x for i, w in enumerate(x[v])}
        (run := machine(path, inputs)).run(body)
        result = number(run.words[f"r_{i}"] for i in range(length))
        path.require(result, largest, "the result is out of range")
        path.require_multiple(result * radix - expected, plan.p)

    on_every_path(on_one_path)


@pytest.mark.parametrize("p", PRIMES)
def test_the_x64_kernels(p):
    bodies = x64_bodies(x64_kernels(plan := PrimePlan(p)))
    assert bodies.keys() == OPERANDS.keys()
    for kernel, body in bodies.items():
        prove(plan, X64, kernel, body)


@pytest.mark.slow
def test_the_x64_kernels_on_four_words():
    """`dot` is then a sum of two products, and too much for z3 in one piece."""
    bodies = x64_bodies(x64_kernels(plan := PrimePlan(2**255 - 19)))
    for kernel in OPERANDS.keys() - {"dot"}:
        prove(plan, X64, kernel, bodies[kernel])


@pytest.mark.parametrize("p", PRIMES)
def test_the_portable_kernels(p, tmp_path):
    if not shutil.which("c++"):
        unavailable("no C++ compiler is installed")
    bodies = portable_bodies(plan := PrimePlan(p), tmp_path)
    assert len(bodies) == 4
    for kernel, body in bodies.items():
        prove(plan, Portable, kernel, body)


@pytest.mark.parametrize("shape", ["Mersenne", "folding"])
def test_every_dropped_carry_of_a_product_is_refused(shape):
    plan = PrimePlan(SHAPES[shape])
    body = x64_bodies(x64_kernels(plan))["mul"]
    carries = list(re.finditer("adc|sbb", body))
    assert carries
    for found in carries:
        plain = {"adc": "add", "sbb": "sub"}[found[0]]
        with pytest.raises(Refuted):
            prove(plan, X64, "mul", body[: found.start()] + plain + body[found.end() :])
