"""Batches against single ladders, which the vectors hold."""

import tracemalloc

import numpy as np
import pytest

import genus2kit as g2
from builds import VARIANTS, kummer

CURVES = ["kummer127", "kummer63e2", "kl2519"]
OTHERS = ["kummer128", "chameleon127", "kummer61e2", "kummer64e2", "kl25519", "kl2663"]


def rows(K, count):
    rng = np.random.default_rng(count)
    return (rng.integers(0, 256, (count, n), np.uint8) for n in (K.scalar_bytes, K.point_bytes))


def singly(K, scalars, points):
    return [K.scalarmult(k, P) for k, P in zip(scalars, points, strict=True)]


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(
    "name", [*CURVES, *(pytest.param(n, marks=pytest.mark.slow) for n in OTHERS)]
)
def test_rows_are_single_ladders_and_degenerate_ones_stay_alone(name, variant):
    K = kummer(name, variant)
    scalars, points = rows(K, 43)
    points[[0, 9, 31, 42]], scalars[5], scalars[6], points[7] = 0, 0, 255, 255
    results = K.scalarmult_batch(scalars, points)
    assert list(map(bytes, results)) == singly(kummer(name, "portable"), scalars, points)
    assert not results[9].any()
    assert results[8].any()


def test_empty_read_only_and_strided_arrays_in_threads():
    K = g2.load("kummer127").kummer()
    scalars, points = rows(K, 2200)
    scalars, points = scalars[::-2], np.asfortranarray(points[::2])
    scalars.flags.writeable = points.flags.writeable = False
    expected = singly(K, scalars, points)
    for threads in (1, 3):
        assert list(map(bytes, K.scalarmult_batch(scalars, points, threads=threads))) == expected
        assert K.scalarmult_batch(scalars[:0], points[:0], threads=threads).shape == (0, 48)


def test_a_strided_array_is_not_copied_whole():
    K = g2.load("kummer127").kummer()
    scalars, points = (np.broadcast_to(a, (20_000, a.shape[1])) for a in rows(K, 1))
    K.scalarmult_batch(scalars[:1], points[:1])
    tracemalloc.start()
    results = K.scalarmult_batch(scalars, points)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak - results.nbytes < 300_000


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda k, P: (k[:, 1:], P), r"shape \(n, 32\)"),
        (lambda k, P: (k, P[0]), r"shape \(n, 48\)"),
        (lambda k, P: (k.astype(int), P), "int64.*uint8"),
        (lambda k, P: (k.tolist(), P), "a list"),
        (lambda k, P: (k, P[1:]), "3 scalars and 2 points"),
    ],
)
def test_wrong_arrays_are_named(change, cause):
    K = g2.load("kummer127").kummer()
    with pytest.raises(g2.BadInput, match=cause):
        K.scalarmult_batch(*change(*rows(K, 3)))


def test_a_batch_needs_a_thread():
    K = g2.load("kummer127").kummer()
    with pytest.raises(g2.BadInput, match="threads"):
        K.scalarmult_batch(*rows(K, 3), threads=0)
