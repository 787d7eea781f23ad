"""The native Kummer groups as users meet them."""

import copy
import threading
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import genus2kit as g2
from builds import VARIANTS, kummer, surface_record
from genus2kit import model, params, sagemath
from genus2kit.native import _library

K127 = "kummer127"
scalars = st.integers(-(2**600), 2**600)


def toy_surface():
    rng, field = Random(1), params.Field(19)
    while True:
        try:
            return surface_record(field, tuple(rng.randrange(1, 19) for _ in range(4)))
        except g2.BadInput:
            continue


@pytest.mark.parametrize("variant", VARIANTS[4:])
def test_every_point_of_a_toy_surface_against_cantor(variant):
    record = toy_surface()
    K, reference = kummer(record, variant), model.KummerSurface(record)
    with_a_zero = 0
    for point in reference:
        P, (D, _) = K(point), reference.lift(point)
        with_a_zero += not all(P.coordinates)
        for k in (0, 1, 2, 7, 1001):
            assert (k * P).coordinates == reference.project(k * D).coordinates
    assert with_a_zero > 50


@pytest.mark.parametrize("name", [K127, "kummer63e2", "kl2663"])
@settings(max_examples=10)
@given(seed=st.integers(0, 2**32), a=scalars, b=scalars)
def test_multiples_compose(name, seed, a, b):
    P = g2.load(name).kummer().random_element(seed)
    assert a * (b * P) == (a * b) * P


@pytest.mark.parametrize("name", [K127, "wamelen127", "kummer61e2", "kl2519"])
@settings(max_examples=4)
@given(seed=st.integers(0, 2**32), k=st.integers(0, 2**300))
def test_lifting_and_projecting_commute_with_multiples(name, seed, k):
    K = g2.load(name).kummer()
    P = K.random_element(seed)
    D, E = K.lift(P)
    assert D == -E
    assert K.project(k * D) == k * P


def test_orders_of_curve_and_twist():
    curve = g2.load(K127)
    K = curve.kummer()
    assert curve.r * K.generator == K.identity != K.generator
    points = [K.random_element(seed) for seed in range(12)]
    assert {P.is_on_twist() for P in points} == {False, True}
    for P in points:
        assert not (curve.twist_order if P.is_on_twist() else curve.order) * P


def test_the_raw_ladder_is_the_multiple_of_a_wrapped_point():
    K = g2.load(K127).kummer()
    scalar = Random(2).randbytes(32)
    expected = (int.from_bytes(scalar, "little") % 2**251 * K.generator).wrapped()
    point = K.generator.wrapped()
    assert K.scalarmult(scalar, point) == K.scalarmult_base(scalar) == expected
    assert K.scalarmult(bytearray(scalar), np.frombuffer(point, np.uint8)) == expected
    assert K.unwrap(point) == K.generator


def test_a_zero_ratio_gives_zeros_for_every_scalar_but_zero():
    K = g2.load(K127).kummer()
    point = bytes(16) + K.generator.wrapped()[16:]
    results = [K.scalarmult(k.to_bytes(32, "little"), point) for k in (0, 1, 2, 2**250, 2**251 - 1)]
    assert results == [K.identity.wrapped(), *[bytes(48)] * 4]


def test_scalars_and_coordinates_from_sage_and_numpy():
    K = g2.load(K127).kummer()
    P, field = K.generator, sagemath.GF(2**127 - 1)
    assert sagemath.ZZ(5) * P == np.int64(5) * P == P * sagemath.ZZ(5) == 5 * P
    assert K.point([3 * field(x) for x in P.coordinates]) == P
    assert {P, copy.deepcopy(P), -P, kummer(K127, "portable")(P)} == {P}
    assert g2.load("kummer128").kummer().generator != P


def test_threads_do_not_share_results():
    K = g2.load(K127).kummer()
    point, keys = K.generator.wrapped(), [bytes([i + 1]) * 32 for i in range(4)]
    expected, seen = [{K.scalarmult(key, point)} for key in keys], [set() for _ in keys]
    threads = [
        threading.Thread(
            target=lambda i=i: seen[i].update(K.scalarmult(keys[i], point) for _ in range(1000))
        )
        for i in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert seen == expected


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda K: K.point([1, 2, 3, 4]), "not on the surface"),
        (lambda K: K.point([0, 0, 0, 0]), "zero"),
        (lambda K: K.point([1, 2, 3]), "4"),
        (lambda K: K.scalarmult(bytes(31), bytes(48)), "31 bytes; give exactly 32"),
        (lambda K: K.scalarmult(bytes(32), bytes(49)), "49 bytes; give exactly 48"),
        (lambda K: K.scalarmult("0" * 32, bytes(48)), "is a str"),
        (lambda K: K.scalarmult(np.zeros(4, np.uint64), bytes(48)), "items of 8 bytes"),
        (lambda K: K.unwrap(bytes(48)), "zero"),
        (lambda K: K.clamp(bytes(32)), "line"),
        (lambda K: 2.0 * K.generator, "integer"),
        (lambda K: 2 ** (2**20) * K.generator, "reduce it"),
        (lambda K: K.generator + K.generator, "up to sign"),
        (lambda K: g2.load(K127).kummer("neon"), "no backend"),
        (lambda K: g2.load("bk127").kummer(), "no fast Kummer"),
    ],
)
def test_mistakes_are_named(mistake, cause):
    with pytest.raises(g2.BadInput, match=cause):
        mistake(g2.load(K127).kummer())


def test_a_backend_that_the_cpu_lacks_is_refused(monkeypatch):
    monkeypatch.setattr(_library, "_available", lambda: ("portable", "x64"))
    assert g2.load(K127).backends == ("x64", "portable")
    with pytest.raises(g2.BadInput, match=r"needs AVX-512 IFMA.*choose from x64, portable"):
        g2.load(K127).kummer("ifma")
